"""Makes the pictures of the manual from the program itself. Run `python -m docs.pictures`."""
