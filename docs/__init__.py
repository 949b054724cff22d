"""The manual. It is a package only so that `python -m docs.pictures` can be type-checked."""
