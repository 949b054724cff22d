"""Pyturis on the table: its menu, its grid and its mode."""
