"""The buttons that the rules know."""

from enum import StrEnum

from engine.errors import check_choice


class Button(StrEnum):
    """A game ignores the buttons that it has no use for. Replays name these, so none is ever renamed."""

    LEFT = "left"
    RIGHT = "right"
    CW = "cw"
    CCW = "ccw"
    SOFT = "soft"
    HARD = "hard"
    HOLD = "hold"
    POWER = "power"
    RETRACT = "retract"  # takes back the shift or turn just pressed, which turned out to be half a chord
    NEAR = "near"
    FAR = "far"
    TURN_X = "turn_x"
    TURN_Y = "turn_y"
    UNDO = "undo"
    RESTART = "restart"
    HINT = "hint"  # moves nothing; it records that a puzzle's next move was shown
    RESIGN = "resign"  # the seat leaves a match for good, and the match goes on without it
    UP = "up"  # this and the next are for add-ons
    DOWN = "down"


BUTTONS = frozenset(Button)  # a button's name, such as "left", is in it too
FIRST_BUTTONS = tuple(Button)[: tuple(Button).index(Button.RESIGN)]  # those that the first release knows


def check_button(button: Button) -> None:
    """Games call this only for what they have not recognised, so that it costs real presses nothing."""
    if not isinstance(button, str) or button not in BUTTONS:
        check_choice("a button", button, list(Button))
