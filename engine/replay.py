"""Recording a match as timed events, and playing those events again."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from engine.buttons import Button
from engine.match import Match, Outcome, Setup, Standing

MOST_TILT = 45


class Kind(StrEnum):
    """What an event does."""

    PRESS = "press"
    RELEASE = "release"
    TAP = "tap"
    TILT = "tilt"


class Event(NamedTuple):
    """Happens when the match has run `tick` ticks. `value` is degrees for a tilt, else a button."""

    tick: int
    seat: int
    kind: Kind
    value: Button | int


# Packed logs store these positions, so kinds and buttons are only ever added at the end.
_KINDS, _BUTTONS = tuple(Kind), tuple(Button)
_NUMBER = {name: number for names in (_KINDS, _BUTTONS) for number, name in enumerate(names)}
_PRESS, _RELEASE = Kind.PRESS, Kind.RELEASE  # a global is quicker to look up than a member


def apply(match: Match, seat: int, kind: Kind, value: Button | int) -> None:
    if not isinstance(value, Button):
        match.tilt(value)
        return
    if kind is not _RELEASE:
        match.press(seat, value)
    if kind is not _PRESS:
        match.release(seat, value)


class Log:
    """Events in order, one 64-bit number each, so that hours of play stay small and quick to save."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.packed = array("q")
        for event in events:
            self.add(*event)

    def add(self, tick: int, seat: int, kind: Kind, value: Button | int) -> None:
        number = _NUMBER[value] if isinstance(value, Button) else value + 128
        self.packed.append(tick << 16 | seat << 12 | _NUMBER[kind] << 8 | number)

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Event]:
        for packed in self.packed:
            kind, number = _KINDS[packed >> 8 & 15], packed & 255
            value = number - 128 if kind is Kind.TILT else _BUTTONS[number]
            yield Event(packed >> 16, packed >> 12 & 15, kind, value)


@dataclass(frozen=True, slots=True)
class Replay:
    """A recorded game, and how it came out."""

    setup: Setup[Any]
    log: Log
    ticks: int
    outcome: Outcome
    winner: int | None  # a seat from 0
    standings: tuple[Standing, ...]

    @classmethod
    def of(cls, setup: Setup[Any], log: Log, match: Match) -> "Replay":
        return cls(setup, log, match.ticks, match.outcome, match.winner, match.standings())


class Playback:
    """Feeds a log to a new match, a tick at a time, for as many ticks as were recorded."""

    def __init__(self, match: Match, log: Log, ticks: int) -> None:
        self.match = match
        self.done = False
        self._ticks = ticks
        self._events = iter(log)
        self._next = next(self._events, None)

    def step(self) -> None:
        match = self.match
        while self._next is not None and self._next.tick <= match.ticks:
            apply(match, *self._next[1:])
            self._next = next(self._events, None)
        self.done = match.ticks >= self._ticks or match.outcome is not Outcome.PLAYING
        if not self.done:
            match.tick()

    def finish(self) -> None:
        while not self.done:
            self.step()
