"""A playable lesson in the controls, which needs no reading."""
