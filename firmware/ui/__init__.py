"""The screens that all games share, and what a screen may ask of the table."""
