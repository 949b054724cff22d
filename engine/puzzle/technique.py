"""The things that a solution may call for. The solver can be told to do without any of them."""

from enum import Flag, auto


class Technique(Flag):
    """The skills that a solution may need. They combine as flags."""

    NONE = 0
    HOLD = auto()
    TUCK = auto()  # a shift after the piece was lowered
    SPIN = auto()  # a turn after the piece was lowered
    KICK = auto()  # such a turn that does not fit in place
    CCW = auto()  # a turn anticlockwise: in a tight spot, three turns the other way are no stand-in
    HOVER = auto()  # a soft drop that stops in mid-air
    DIG = auto()  # a clear before the last piece
    SCAFFOLD = auto()  # a block in a row that has no obstacle
    XL_CLEAR = auto()


# A four-button rack turns one way only, and its soft drop is too quick to stop at a chosen row.
FIDDLY = Technique.CCW | Technique.HOVER
