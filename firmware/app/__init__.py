"""The running program: the loop, the home menu and the list of games, which put all the rest together."""
