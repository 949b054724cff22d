"""Working a menu with eight buttons, four, or one."""

from enum import Enum, auto

from firmware.settings.handling import HandlingSettings
from hal import Key, RackInfo, RackKind

CHORD_TICKS = 3
_REPEAT_DELAY, _REPEAT_INTERVAL = 24, 8

OPPOSITE = {Key.LEFT: Key.RIGHT, Key.RIGHT: Key.LEFT}


class Nav(Enum):
    """A move in a menu, whichever keys made it."""

    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    OK = auto()
    BACK = auto()
    SCAN = auto()  # a one-button rack has waited long enough: move on by itself

    @property
    def step(self) -> int:
        """Through a list: -1, 1, or 0 for none."""
        return {Nav.LEFT: -1, Nav.UP: -1, Nav.RIGHT: 1, Nav.DOWN: 1, Nav.SCAN: 1}.get(self, 0)


_MEANINGS = {
    Key.LEFT: Nav.LEFT,
    Key.RIGHT: Nav.RIGHT,
    Key.UP: Nav.UP,
    Key.SOFT: Nav.DOWN,
    **dict.fromkeys((Key.CW, Key.HARD, Key.DROP, Key.START, Key.ACTION), Nav.OK),
    **dict.fromkeys((Key.CCW, Key.HOLD, Key.BACK), Nav.BACK),
}


class MenuKeys:
    """One rack's presses as menu moves."""

    def __init__(self, rack: RackInfo, handling: HandlingSettings) -> None:
        self.rack, self.handling = rack, handling
        self._down: dict[Key, int] = {}  # for how many ticks
        self._unsure: Key | None = None  # left or right, which may yet become the chord for back

    @property
    def holds_ok(self) -> bool:
        return any(_MEANINGS[key] is Nav.OK for key in self._down)

    def press(self, key: Key) -> list[Nav]:
        if key not in _MEANINGS:
            return []
        if self._unsure is not None and self._unsure is OPPOSITE.get(key):
            del self._down[self._unsure]
            self._unsure = None
            return [Nav.BACK]
        moves = self._settle()
        self._down[key] = 0
        if self.rack.kind is RackKind.FOUR and key in OPPOSITE:
            self._unsure = key
            return moves
        return [*moves, _MEANINGS[key]]

    def release(self, key: Key) -> list[Nav]:
        self._down.pop(key, None)
        return self._settle() if key is self._unsure else []

    def tick(self) -> list[Nav]:
        moves = []
        for key in self._down:
            held = self._down[key] = self._down[key] + 1
            if key is self._unsure and held > CHORD_TICKS:
                moves += self._settle()
            elif held >= _REPEAT_DELAY and held % _REPEAT_INTERVAL == 0 and _MEANINGS[key].step:
                moves.append(_MEANINGS[key])
        return moves

    def _settle(self) -> list[Nav]:
        key, self._unsure = self._unsure, None
        return [] if key is None else [_MEANINGS[key]]
