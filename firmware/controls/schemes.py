"""Playing with eight buttons, four, or one."""

from collections.abc import Mapping
from typing import Protocol

from engine.buttons import Button
from engine.match import TICKS_PER_SECOND, PieceStatus
from firmware.controls.menu import CHORD_TICKS, OPPOSITE
from firmware.settings.handling import HandlingSettings
from hal import Key

TAP_TICKS = 10  # drop released within this is a hard drop
PAUSE_KEYS = (Key.START, Key.BACK)

EIGHT_KEYS: Mapping[Key, Button] = {
    Key.LEFT: Button.LEFT,
    Key.RIGHT: Button.RIGHT,
    Key.SOFT: Button.SOFT,
    Key.HARD: Button.HARD,
    Key.CW: Button.CW,
    Key.UP: Button.CW,
    Key.CCW: Button.CCW,
    Key.HOLD: Button.HOLD,
    Key.POWER: Button.POWER,
}


class Pad(Protocol):
    """The seat in a game that a control scheme presses buttons for."""

    def press(self, button: Button) -> None: ...

    def release(self, button: Button) -> None: ...

    def tap(self, button: Button) -> None: ...

    def falling(self) -> PieceStatus | None: ...

    def pause(self) -> None: ...


class ControlScheme(Protocol):
    """Turns the keys of one rack into the buttons of one seat."""

    def press(self, key: Key) -> None: ...

    def release(self, key: Key) -> None:
        """A release may come without its press, if another screen took that."""

    def tick(self) -> None: ...

    def let_go(self) -> None:
        """Forget every key that is down, with no effect. The seat's buttons are released by the caller."""


def _serial(pad: Pad) -> int | None:
    falling = pad.falling()
    return None if falling is None else falling.serial


class EightButtons:
    """A key for each button. Hold and power wait for a chord's length, since together they pause."""

    def __init__(self, pad: Pad, handling: HandlingSettings, keys: Mapping[Key, Button] = EIGHT_KEYS) -> None:
        self._pad, self._keys = pad, keys
        self.let_go()

    def let_go(self) -> None:
        self._down: set[Key] = set()
        self._unsure: Key | None = None
        self._waited = 0

    def press(self, key: Key) -> None:
        if self._unsure is not None and {key, self._unsure} == {Key.HOLD, Key.POWER}:
            self._unsure = None
            self._pad.pause()
            return
        self._settle()
        self._down.add(key)
        if key in (Key.HOLD, Key.POWER):
            self._unsure, self._waited = key, 0
        elif key in self._keys:
            self._pad.press(self._keys[key])

    def release(self, key: Key) -> None:
        if key is self._unsure:
            self._settle()
        if key in self._down and key in self._keys:
            self._pad.release(self._keys[key])
        self._down.discard(key)

    def tick(self) -> None:
        self._waited += 1
        if self._waited > CHORD_TICKS:
            self._settle()

    def _settle(self) -> None:
        key, self._unsure = self._unsure, None
        if key is not None and key in self._keys:
            self._pad.press(self._keys[key])


class FourButtons:
    """Left, right, cw and drop. A move is made at once, and taken back if it proves to be half a chord.
    A game with other needs overrides `button_for` and the two chords."""

    def __init__(self, pad: Pad, handling: HandlingSettings) -> None:
        self.pad = pad
        self._now = 0
        self.let_go()

    def button_for(self, key: Key) -> Button:
        return EIGHT_KEYS[key]

    def side_chord(self) -> None:
        self.pad.tap(Button.HOLD)

    def turn_chord(self) -> None:
        self.pad.tap(Button.POWER)

    def let_go(self) -> None:
        self._since: dict[Key, int] = {}  # keys that are down and not spent on a chord
        self._pressed: dict[Key, Button] = {}
        self._chord_since: int | None = None
        self._dropping: int | None = None  # the piece that the drop key went down on

    def press(self, key: Key) -> None:
        partner = OPPOSITE.get(key) or {Key.CW: Key.DROP, Key.DROP: Key.CW}.get(key)
        if partner is None:
            return
        if partner in self._since and self._now - self._since[partner] <= CHORD_TICKS:
            del self._since[partner]
            if self._lift(partner):
                self.pad.tap(Button.RETRACT)
            if key in OPPOSITE:
                self._chord_since = self._now
            else:
                self.turn_chord()
            return
        self._since[key] = self._now
        if key is Key.DROP:
            self._dropping = _serial(self.pad)
        else:
            self._hold_down(key, self.button_for(key))

    def release(self, key: Key) -> None:
        since = self._since.pop(key, None)
        if key in OPPOSITE and self._chord_since is not None:
            self._chord_since = None
            self.side_chord()
        tapped = not self._lift(key) and since is not None
        if tapped and key is Key.DROP and self._dropping == _serial(self.pad):
            self.pad.tap(Button.HARD)

    def tick(self) -> None:
        self._now += 1
        if Key.DROP in self._since and self._now - self._since[Key.DROP] == TAP_TICKS + 1:
            self._hold_down(Key.DROP, Button.SOFT)
        if self._chord_since is not None and self._now - self._chord_since >= TICKS_PER_SECOND:
            self._chord_since = None
            self.pad.pause()

    def _hold_down(self, key: Key, button: Button) -> None:
        self._pressed[key] = button
        self.pad.press(button)

    def _lift(self, key: Key) -> bool:
        button = self._pressed.pop(key, None)
        if button is not None:
            self.pad.release(button)
        return button is not None


class OneButton:
    """The piece sweeps by itself. A tap turns it and keeping the button down drops it. The pause menu, which
    has the other moves, opens on four quick taps (a whole turn) or on keeping it down after the drop."""

    DROP_TICKS, MENU_TICKS, QUICK_TICKS = 24, 90, 24

    def __init__(self, pad: Pad, handling: HandlingSettings) -> None:
        self._pad, self._sweep = pad, handling.sweep
        self._direction = Button.RIGHT
        self.let_go()

    def let_go(self) -> None:
        self._held: int | None = None
        self._dropping: int | None = None
        self._rested = self._taps = 0

    def press(self, key: Key) -> None:
        if key is Key.ACTION:
            self._held, self._dropping = 0, _serial(self._pad)

    def release(self, key: Key) -> None:
        if key is not Key.ACTION or self._held is None:
            return
        tapped, self._held, self._rested = self._held < self.DROP_TICKS, None, 0
        self._taps = self._taps + 1 if tapped else 0
        if tapped:
            self._pad.tap(Button.CW)
        if self._taps == 4:
            self._pad.pause()

    def tick(self) -> None:
        if self._held is not None:
            self._held += 1
            if self._held == self.DROP_TICKS and self._dropping == _serial(self._pad):
                self._pad.tap(Button.HARD)
            elif self._held == self.MENU_TICKS:
                self._pad.pause()
            return
        self._rested += 1
        if self._rested > self.QUICK_TICKS:
            self._taps = 0
        if self._rested % self._sweep == 0 and (before := self._pad.falling()):
            self._pad.tap(self._direction)
            if self._pad.falling() == before:  # it rests for a beat at each end, which helps to aim there
                self._direction = Button.LEFT if self._direction is Button.RIGHT else Button.RIGHT
