"""The 30 power-up tokens, and what a matrix rotation does to a well."""

from collections.abc import Collection
from enum import StrEnum

from engine.rng import Rng
from engine.well import Well
from engine.xl.rules import XlRules


class Token(StrEnum):
    """A power-up that a player wins by clearing a glowing row."""

    WIPE = "line wipe"
    FREEZE = "time freeze"
    ROTATE = "matrix rotation"
    GARBAGE = "garbage attack"


class Deck:
    """The tokens in a seeded order. It is shuffled again when it runs out."""

    def __init__(self, seed: int, rules: XlRules, left_out: Collection[Token] = ()) -> None:
        self._rng = Rng(seed, "tokens")
        kinds = [token for token in Token if token not in left_out]
        counts = dict(zip(Token, rules.token_counts, strict=True))
        self._all = [token for token in kinds for _ in range(counts[token])]
        self._left: list[Token] = []

    def draw(self) -> Token:
        if not self._left:
            self._left = self._rng.shuffled(self._all)
        return self._left.pop()


def rotate(well: Well) -> None:
    """Turn the stack half round within its rows, let each column settle, and drop the full rows."""
    top, marked = well.top, well.marked
    rows = [well.row(y)[::-1] for y in reversed(range(top))]
    well.empty()
    for x, column in enumerate(zip(*rows, strict=True)):
        for y, kind in enumerate(filter(None, column)):
            well.put([(x, y)], 0, 0, kind)
    well.marked = sum(1 << top - 1 - y for y in range(top) if marked >> y & 1) & (1 << well.top) - 1
    well.remove(well.full_rows())
