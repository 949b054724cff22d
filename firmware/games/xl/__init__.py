"""Tetrix XL on the table."""
