"""Comparing the words that people type with the ones that are known."""

import re
from collections.abc import Iterable


def normalise_key(key: str) -> str:
    """Return a key or a word as it is compared: letter case, stray spaces and `-` for `_` do not matter."""
    return re.sub(r"[\s_-]+", "_", key.strip().lower())


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return the end of a complaint about a word: the nearest known one, and then all of them."""
    import difflib  # only a mistake needs it

    words = list(known)
    near = difflib.get_close_matches(normalise_key(word[:60]), words, 1)
    return (f"did you mean {near[0]}? Allowed: " if near else "allowed: ") + ", ".join(words)
