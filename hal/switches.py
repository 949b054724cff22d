"""From bare switches, on GPIO pins or USB devices, to the events of a rack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from hal.racks import Action, Key, RackEvent, RackInfo

Input = int | str  # a GPIO pin's number, or a USB input's name: "button 288", "axis 0-"

DEBOUNCE = 0.040  # seconds; a worn switch chatters for this long at each end of a press


@dataclass(frozen=True, slots=True)
class Signal:
    """A switch went down or up, whether or not a rack has it. Calibration listens to these."""

    port: str  # "" for the GPIO header
    input: Input
    down: bool


class GlitchKind(StrEnum):
    """Noise comes from the wire, and chatter from a worn switch."""

    NOISE = "noise"
    CHATTER = "chatter"


@dataclass(frozen=True, slots=True)
class Glitch:
    """Debouncing dropped something that a healthy button would not have sent. The button test shows these."""

    port: str
    input: Input
    kind: GlitchKind


@dataclass(frozen=True, slots=True)
class ButtonMap:
    """Says which key each of a rack's switches is, and for how many seconds they may chatter."""

    info: RackInfo
    keys: Mapping[Input, Key]
    chars: Mapping[Input, str] = field(default_factory=dict)
    debounce: float = DEBOUNCE


class Switches:
    """Makes the events of one rack that is present.

    A key may have several switches, such as a stick and a D-pad, and is down while any of them is.
    """

    def __init__(self, button_map: ButtonMap) -> None:
        self.map = button_map
        self._down: set[Input] = set()

    def arrive(self, down: Iterable[Input]) -> list[RackEvent]:
        stuck = [event for source in down for event in self._change(source, Action.STUCK)]
        return [RackEvent(self.map.info, Action.ARRIVE), *stuck]

    def leave(self) -> list[RackEvent]:
        return [RackEvent(self.map.info, Action.LEAVE)]

    def move(self, source: Input, down: bool) -> list[RackEvent]:
        if down == (source in self._down):
            return []
        return self._change(source, Action.PRESS if down else Action.RELEASE)

    def _change(self, source: Input, action: Action) -> list[RackEvent]:
        keys = self.map.keys
        key = keys.get(source)
        char = self.map.chars.get(source, "") if action is Action.PRESS else ""
        self._down.discard(source)
        if any(keys.get(other) is key for other in self._down):
            key = None
        if action is not Action.RELEASE:
            self._down.add(source)
        return [RackEvent(self.map.info, action, key, char)] if key or char else []
