"""How a bot finds out whether a user's own pieces suit building for big clears."""

from functools import lru_cache

from engine.evaluator import StackEvaluator
from engine.piece import Piece
from engine.placements import placements
from engine.well import Well
from engine.xl.bag import Bag, CustomSet
from engine.xl.kicks import kicks_for

PIECES = 150
BIG_CLEAR = 3  # rows


def saving_for(well: Well, evaluator: StackEvaluator, danger: int) -> int:
    """Return the rows that an ambitious bot saves up for, or 0 while that is unsafe or pointless."""
    return BIG_CLEAR if danger * 3 <= well.height and evaluator.shaft_is_open(well.bits) else 0


@lru_cache(maxsize=8)
def suits_ambition(pieces: CustomSet, width: int, height: int) -> bool:
    """Say whether keeping a column open is safe and brings big clears, or else outlasts plain play. With only
    squares, for one, it leaves a gap that nothing can fill."""
    placed, biggest = _rehearse(pieces, Well(width, height), ambitious=True)
    if placed == PIECES and biggest >= BIG_CLEAR:
        return True
    return placed > _rehearse(pieces, Well(width, height), ambitious=False)[0]


def _rehearse(pieces: CustomSet, well: Well, ambitious: bool) -> tuple[int, int]:
    """Play a short game, and return how many pieces were placed and the most rows cleared at once."""
    bag, evaluator, biggest = Bag(pieces, 0), StackEvaluator(well), 0
    for placed in range(PIECES):
        start = Piece(bag.draw(), well)
        if well.overflows or not start.fits():
            return placed, biggest
        saving = saving_for(well, evaluator, well.top) if ambitious else 0
        places = (place.copy() for place in placements(start, kicks_for(start.shape.side, False)))
        min(places, key=lambda p: evaluator.cost(well.bits, p.mask, 2 * p.y + p.pose.height, saving)).write()
        rows = well.full_rows()
        well.remove(rows)
        biggest = max(biggest, len(rows))
    return PIECES, biggest
