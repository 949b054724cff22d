"""Racks of buttons, each button between a GPIO pin and ground, through gpiozero."""

import logging
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, sleep

from hal.debounce import Debouncer
from hal.drivers import gpiochip
from hal.racks import RackEvent
from hal.switches import Layout, Signal, Switches
from hal.worker import Worker

log = logging.getLogger(__name__)

RETRY_SECONDS = 3.0
PULL_UP_SECONDS = 0.002  # for a long wire to charge, or its button would seem to be down


@dataclass(frozen=True, slots=True)
class _Wanted:
    needed: frozenset[int]  # by racks
    spare: frozenset[int]  # listened to if they are free


@dataclass(frozen=True, slots=True)
class _Edge:
    pin: int
    down: bool
    time: float


@dataclass(frozen=True, slots=True)
class _Opened:
    """All the pins that are open from now on, and which of them are down."""

    lines: dict[int, "_Line"]
    down: frozenset[int]


_News = deque[_Edge | _Opened]


class _Line:
    """One input. A gpiozero Button would start a thread, and on lgpio its debouncing drops short taps."""

    def __init__(self, pin: int, factory: gpiochip.Factory, news: _News) -> None:
        from gpiozero import InputDevice

        self._pin, self._news = pin, news
        self._input = InputDevice(pin, pull_up=True, pin_factory=factory)
        try:
            self._input.pin.edges = "both"
            self._input.pin.when_changed = self._changed
        except Exception:
            self._input.close()
            raise

    def _changed(self, _ticks: float, high: int) -> None:
        self._news.append(_Edge(self._pin, not high, monotonic()))

    def is_down(self) -> bool:
        return bool(self._input.is_active)

    def close(self) -> None:
        with suppress(Exception):  # the other pins must still be let go
            self._input.pin.when_changed = None
        with suppress(Exception):
            self._input.close()


class _Header:
    """The worker's device: keeps the wanted pins open. One that is taken costs only its own button."""

    def __init__(self, news: _News) -> None:
        self._factory, self._owned = gpiochip.open_factory()
        self._news = news
        self._lines: dict[int, _Line] = {}
        self._refused: set[int] = set()

    def write(self, wanted: _Wanted, /) -> None:
        before = set(self._lines)
        pins = wanted.needed | wanted.spare
        for pin in before - pins:
            self._lines.pop(pin).close()
        for pin in sorted(pins - before):
            try:
                self._lines[pin] = _Line(pin, self._factory, self._news)
            except Exception as error:
                if pin in wanted.needed and pin not in self._refused:
                    log.warning("buttons: GPIO%d cannot be used (%s). Does an overlay have it?", pin, error)
                    self._refused.add(pin)
        changed = set(self._lines) != before
        if changed:
            sleep(PULL_UP_SECONDS)
        down = frozenset(
            pin for pin, line in self._lines.items() if line.is_down()
        )  # raises if the chip fails
        if changed:
            self._news.append(_Opened(dict(self._lines), down))

    def close(self) -> None:
        self._news.append(_Opened({}, frozenset()))
        for line in self._lines.values():
            line.close()
        if self._owned:
            self._factory.close()


class GpioRacks:
    """Every rack on the header. Pins open in the background, and their racks arrive when they have."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.signals: list[Signal] | None = None  # set to a list to collect every pin's changes
        self._layouts = layouts
        self._spare: frozenset[int] = frozenset()
        self._news: _News = deque()
        self._lines: dict[int, _Line] = {}
        self._switches: dict[int, Debouncer] = {}
        self._bouncing: set[int] = set()
        self._racks: list[Switches] = []
        self._events: list[RackEvent] = []
        self.worker = Worker(
            "buttons", lambda: _Header(self._news), self._wanted(), retry=RETRY_SECONDS, refresh=RETRY_SECONDS
        )

    def _wanted(self) -> _Wanted:
        return _Wanted(frozenset(int(pin) for layout in self._layouts for pin in layout.keys), self._spare)

    def assign(self, layouts: Sequence[Layout]) -> None:
        self._layouts = layouts
        self.worker.send(self._wanted())
        self._call_roll()

    def watch(self, spare: Iterable[int]) -> None:
        """Open these pins besides the racks' own, for `signals`."""
        self._spare = frozenset(spare)
        self.worker.send(self._wanted())

    def poll(self) -> list[RackEvent]:
        while self._news:
            news = self._news.popleft()
            if isinstance(news, _Opened):
                self._open(news)
            elif news.pin in self._switches:
                self._bouncing.add(news.pin)
                self._report(news.pin, self._switches[news.pin].edge(news.down, news.time))
        if self._bouncing:
            self._settle(monotonic())
        events, self._events = self._events, []
        return events

    def _open(self, opened: _Opened) -> None:
        self._lines = opened.lines
        self._switches = {
            pin: self._switches.get(pin) or Debouncer(pin in opened.down) for pin in self._lines
        }
        self._bouncing &= self._lines.keys()
        self._call_roll()

    def _settle(self, now: float) -> None:
        for pin in sorted(self._bouncing):
            switch = self._switches[pin]
            if switch.deaf_until is None:
                self._bouncing.remove(pin)
            elif now >= switch.deaf_until:
                level = switch.level
                with suppress(Exception):  # the worker notices a failed chip, and reports it
                    level = self._lines[pin].is_down()
                self._report(pin, switch.settle(level, now))

    def _report(self, pin: int, changes: list[bool]) -> None:
        for down in changes:
            if self.signals is not None:
                self.signals.append(Signal("", pin, down))
            for rack in self._racks:
                if pin in rack.layout.keys:
                    self._events += rack.move(pin, down)

    def _call_roll(self) -> None:
        present = [layout for layout in self._layouts if self._lines.keys() & layout.keys.keys()]
        for rack in self._racks:
            if rack.layout not in present:
                self._events += rack.leave()
        self._racks = [rack for rack in self._racks if rack.layout in present]
        down = [pin for pin, switch in self._switches.items() if switch.down]
        for layout in present:
            if all(rack.layout != layout for rack in self._racks):
                self._racks.append(Switches(layout))
                self._events += self._racks[-1].arrive(pin for pin in down if pin in layout.keys)

    def close(self) -> None:
        self.worker.close()
