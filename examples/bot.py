"""A bot that keeps its stack low, flat and free of holes. Try `tetrix-xl sim --bot examples/bot.py`."""

from itertools import pairwise

from engine import Button, Placement, Position


def untidiness(position: Position) -> float:
    heights = position.heights
    steps = sum(abs(left - right) for left, right in pairwise(heights))
    rows = position.picture()
    edges = sum(f"#{row}#".count("#.") for row in rows)
    return 8 * position.holes + steps + 3 * (edges - len(rows))


def choose(position: Position) -> Placement | Button:
    """The table calls this for each piece."""
    if position.tokens:
        return Button.POWER

    def cost(placement: Placement) -> float:
        after = position.after(placement)
        if after.piece is None:  # it would top out
            return float("inf")
        middle = sum(y for _, y in placement.cells) / len(placement.cells)
        return untidiness(after) + 2 * middle - 2 * placement.lines

    return min(position.placements(), key=cost)
