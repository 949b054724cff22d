"""What outlasts a screen: the running game, the seats, the saved game and the preferences."""
