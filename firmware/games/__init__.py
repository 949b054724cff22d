"""The user interface of each game. Each has `modes`, which lists its modes, and `ui`, which builds them."""
