"""Four directions and an action, on a rack of any kind."""

from collections.abc import Collection, Mapping

from engine.buttons import Button
from engine.match import TICKS_PER_SECOND
from firmware.controls.schemes import Pad
from hal import Key, RackKind

# The keys that pause when they are all kept down, and for how many ticks.
PAUSES = {
    RackKind.EIGHT: ((Key.HOLD, Key.POWER), 1),
    RackKind.FOUR: ((Key.LEFT, Key.RIGHT), TICKS_PER_SECOND // 4),
    RackKind.ONE: ((Key.ACTION,), 2 * TICKS_PER_SECOND),
}


def keys_for(buttons: Collection[Button], kind: RackKind) -> dict[Key, Button]:
    """Return the button of each key. On four buttons, the action takes the first key that the game leaves."""
    if kind is RackKind.ONE:
        return {Key.ACTION: Button.HARD}
    sides = {Key.LEFT: Button.LEFT, Key.RIGHT: Button.RIGHT}
    if kind is RackKind.FOUR:
        keys = {**sides, Key.CW: Button.UP, Key.DROP: Button.DOWN}
        if spare := [key for key, button in keys.items() if button not in buttons]:
            keys[spare[-1]] = Button.HARD
    else:
        keys = {**sides, Key.UP: Button.UP, Key.CW: Button.UP, Key.SOFT: Button.DOWN, Key.HARD: Button.HARD}
    return {key: button for key, button in keys.items() if button in buttons}


class PlainButtons:
    """Passes each key on at once, with no chords and no repeats."""

    def __init__(self, pad: Pad, keys: Mapping[Key, Button], kind: RackKind) -> None:
        self._pad, self._keys = pad, keys
        self._pause_keys, self._pause_ticks = PAUSES[kind]
        self.let_go()

    def let_go(self) -> None:
        self._down: set[Key] = set()
        self._kept = 0

    def press(self, key: Key) -> None:
        self._down.add(key)
        if key in self._keys:
            self._pad.press(self._keys[key])

    def release(self, key: Key) -> None:
        if key in self._down and key in self._keys:
            self._pad.release(self._keys[key])
        if key in self._pause_keys:
            self._kept = 0
        self._down.discard(key)

    def tick(self) -> None:
        self._kept += self._down.issuperset(self._pause_keys)
        if self._kept >= self._pause_ticks:
            self._pad.pause()
