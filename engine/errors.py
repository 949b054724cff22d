"""The engine's one exception, and the checks that raise it."""

from collections.abc import Collection, Iterable


class RuleError(ValueError):
    """A game was asked for that the rules do not allow. The message says what they do allow."""


def check_range(name: str, value: int, low: int, high: int) -> None:
    try:
        if low <= value <= high:
            return
        given = str(value)
    except TypeError:
        given = f"{value!r:.40}"
    allowed = f"{low}" if low == high else f"from {low:,} to {high:,}"
    raise RuleError(f"{name} must be {allowed}, not {given}")


def check_whole(name: str, value: object) -> None:
    if not hasattr(value, "__index__"):
        raise RuleError(f"{name} must be a whole number, not {value!r:.40}")


def check_count(name: str, value: int, low: int, high: int) -> None:
    """Check a number that counts cells or steps, and so cannot have a fraction."""
    check_range(name, value, low, high)
    check_whole(name, value)


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise RuleError(f"{name} must be of the type {kind.__name__}, not {value!r:.40}")


def checked_texts(name: str, values: Iterable[str], example: str) -> list[str]:
    """Return the texts as a list. A lone text is refused, because it would be read a letter at a time."""
    if isinstance(values, Iterable) and not (isinstance(values, str) and values):
        texts = list(values)
        if all(isinstance(text, str) for text in texts):
            return texts
    raise RuleError(f"{name} must be a list of texts, such as [{example!r}], not {values!r:.40}")


def check_choice(name: str, value: str, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        given = repr(value[:40]) if isinstance(value, str) else f"{value!r:.40}"
        raise RuleError(f"{name} must be one of {', '.join(allowed)}; not {given}")
