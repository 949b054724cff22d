"""Playing in three dimensions with eight buttons or four."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.buttons import Button
from firmware.controls.schemes import FourButtons, Pad
from firmware.settings.handling import HandlingSettings
from hal import Key, RackInfo, RackKind
from hal.scene import Hint

# The arrows move the piece as the top view shows it. A rack of just eight has no UP, so CCW stands in.
EIGHT_KEYS: Mapping[Key, Button] = {
    Key.LEFT: Button.LEFT,
    Key.RIGHT: Button.RIGHT,
    Key.UP: Button.FAR,
    Key.CCW: Button.FAR,
    Key.SOFT: Button.NEAR,
    Key.CW: Button.CW,
    Key.HOLD: Button.TURN_Y,
    Key.POWER: Button.TURN_X,
    Key.HARD: Button.HARD,
    Key.DROP: Button.SOFT,  # see `key_of`
}

_SIDEWAYS = Hint((Key.LEFT, Key.RIGHT), "move")
_NEAR_AND_TURNS = (
    Hint((Key.SOFT,), "near"),
    Hint((Key.CW,), "roll (z)"),
    Hint((Key.HOLD,), "spin (y)"),
    Hint((Key.POWER,), "tip (x)"),
)
_DROP_AND_PAUSE = Hint((Key.HARD,), "drop"), Hint((Key.START, Key.BACK), "pause")
ARROW_HINTS = (
    _SIDEWAYS,
    Hint((Key.UP,), "far"),
    *_NEAR_AND_TURNS,
    Hint((Key.CCW,), "soft drop"),
    *_DROP_AND_PAUSE,
)
HINTS = {
    RackKind.EIGHT: (_SIDEWAYS, Hint((Key.UP, Key.CCW), "far"), *_NEAR_AND_TURNS, *_DROP_AND_PAUSE),
    RackKind.FOUR: (
        _SIDEWAYS,
        Hint((Key.CW,), "turn"),
        Hint((Key.DROP,), "tap: drop; keep down: soft"),
        Hint((Key.LEFT, Key.RIGHT), "move axis; keep down: pause", chord=True),
        Hint((Key.CW, Key.DROP), "turn axis", chord=True),
    ),
}

_MOVES = {
    "x": {Key.LEFT: Button.LEFT, Key.RIGHT: Button.RIGHT},
    "z": {Key.LEFT: Button.FAR, Key.RIGHT: Button.NEAR},
}
_TURNS = {"x": Button.TURN_X, "y": Button.TURN_Y, "z": Button.CW}
_NEXT_TURN = {"z": "x", "x": "y", "y": "z"}


def key_of(rack: RackInfo, key: Key) -> Key:
    """A rack that has UP does not need CCW for moving away, so there it is the soft drop."""
    return Key.DROP if key is Key.CCW and rack.arrows else key


class Axes(NamedTuple):
    """What left and right move along, and what cw turns about."""

    move: str = "x"
    turn: str = "z"


class AxisButtons(FourButtons):
    """Four buttons, whose two chords choose the axes."""

    def __init__(self, pad: Pad, handling: HandlingSettings) -> None:
        super().__init__(pad, handling)
        self.axes = Axes()

    def button_for(self, key: Key) -> Button:
        return _TURNS[self.axes.turn] if key is Key.CW else _MOVES[self.axes.move][key]

    def side_chord(self) -> None:
        self.axes = self.axes._replace(move="z" if self.axes.move == "x" else "x")

    def turn_chord(self) -> None:
        self.axes = self.axes._replace(turn=_NEXT_TURN[self.axes.turn])
