"""Reads an analogue stick as four switches."""

from math import atan2, degrees

# Shares of the stick's travel. It presses further out than it lets go, so a trembling thumb presses once.
# Up turns the piece, so it takes a clearer push.
PUSHED, PUSHED_UP, LET_GO = 0.5, 0.8, 0.3
# Degrees off level. A true diagonal, which is all that an arcade stick can give, presses both ways.
STEEP, LEVEL = 44.0, 40.5


def lean(travel: float, before: int) -> int:
    """Which way one axis is pushed: -1, 0 or 1. `before` is the last answer."""
    if travel * before > LET_GO:
        return before
    return (travel > PUSHED) - (travel < -PUSHED)


def vertical_lean(x: float, y: float, before: int) -> int:
    """The same for a stick's Y axis, where -1 is up. A push that is mostly sideways does not count."""
    angle = degrees(atan2(abs(y), abs(x)))
    if y * before > LET_GO and angle > LEVEL:
        return before
    return (y > PUSHED) - (y < -PUSHED_UP) if angle > STEEP else 0
