"""Garbage that waits to rise."""

from typing import NamedTuple

from engine.well import Well


class Attack(NamedTuple):
    """Rows of garbage that wait to rise, all with the same hole."""

    rows: int
    hole: int
    source: int | None = None  # the attacker's seat
    due: int = 0  # an announced wave does not rise before this tick


def rise(waiting: list[Attack], well: Well, now: int) -> None:
    """Raise the attacks that are due, in the order they came."""
    for attack in waiting:
        if attack.due <= now:
            well.raise_garbage(attack.rows, attack.hole)
    waiting[:] = [attack for attack in waiting if attack.due > now]


def cancel_row(waiting: list[Attack]) -> None:
    """Take one row off the attack that would rise first."""
    first = waiting.pop(0)
    if first.rows > 1:
        waiting.insert(0, first._replace(rows=first.rows - 1))
