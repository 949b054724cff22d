"""Backups: all that a table has stored, as one zip file."""
