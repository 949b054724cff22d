"""Playing in three dimensions with eight buttons or four."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.buttons import Button
from firmware.controls.schemes import FourButtons, Pad
from firmware.settings.handling import HandlingSettings
from firmware.ui.hints import button_names
from hal import Key, RackInfo, RackKind
from hal.scene import Hint, Panel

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


def rack_pages(rack: RackInfo) -> tuple[Panel, ...]:
    """Return the pages of help on moving and turning, in the names of this rack's buttons."""
    if rack.kind is RackKind.ONE:
        return ()
    if rack.kind is RackKind.FOUR:
        moving = "Left + Right together switch between moving across (X) and in depth (Z). Kept down: pause."
        turning = "Turn + Drop together choose the axis: Z rolls, X tips, Y spins. Tap Drop to slam."
    elif rack.guest:  # a phone's buttons say what they do in this game
        moving = "Move goes across. Near and Far go through the well. Drop slams it down."
        turning = "Roll turns it as in the flat game. Spin turns it round, and Tip turns it over."
    else:
        name = button_names(rack)
        far = name.get(Key.UP, name[Key.CCW])
        moving = (
            f"{name[Key.LEFT]} and {name[Key.RIGHT]}: across. {name[Key.SOFT]}: near. {far}: far. "
            f"{name[Key.HARD]} slams it down."
        )
        turning = (
            f"{name[Key.CW]} rolls it as in the flat game. {name[Key.HOLD]} spins it round. "
            f"{name[Key.POWER]} tips it over."
        )
    return Panel("Moving", note=moving), Panel("Turning", note=turning)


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
