"""Puzzle Architect on the table."""
