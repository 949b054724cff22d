"""Recognises taps and holds, with which any button can answer before its meaning is known."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.match import TICKS_PER_SECOND
from hal.switches import Input, Signal

HOLD_TICKS = TICKS_PER_SECOND * 4 // 5
LEAVE_TICKS = 5 * TICKS_PER_SECOND


class Gesture(Enum):
    """How long a button was kept down."""

    TAP = auto()
    HOLD = auto()  # given while the button is still down, so that the picture changing says "let go"
    LONG_HOLD = auto()


@dataclass(frozen=True, slots=True)
class Press:
    """A gesture, and the switch that made it. A typed answer has no switch, and nor has a phone's."""

    gesture: Gesture
    port: str = ""
    input: Input = ""
    by_phone: bool = False


class Presses:
    """Turns the switch that went down last into gestures. The release of any other switch is ignored."""

    def __init__(self) -> None:
        self._down: Signal | None = None
        self._ticks = 0

    def progress(self, goal: int = HOLD_TICKS) -> float:
        """Returns how far the press has come towards a hold of `goal` ticks, from 0 to 1."""
        return self._ticks / goal if self._down and self._ticks < goal else 0.0

    def move(self, signal: Signal) -> list[Press]:
        if signal.down:
            self._down, self._ticks = signal, 0
        elif self._down == Signal(signal.port, signal.input, True):
            self._down = None
            if self._ticks < HOLD_TICKS:
                return [Press(Gesture.TAP, signal.port, signal.input)]
        return []

    def tick(self) -> list[Press]:
        self._ticks += 1
        gesture = {HOLD_TICKS: Gesture.HOLD, LEAVE_TICKS: Gesture.LONG_HOLD}.get(self._ticks)
        return [Press(gesture, self._down.port, self._down.input)] if self._down and gesture else []

    def let_go(self) -> None:
        self._down = None
