"""Turns the edges of real switches into presses and releases. All times are seconds on `monotonic`."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from hal.switches import DEBOUNCE, Glitch, GlitchKind, Input, Signal

SPIKE = 0.002  # a shorter pulse or gap is electrical noise
BOUNCE = 0.010  # a healthy microswitch bounces for up to this long

Switch = tuple[str, Input]  # a port, and an input on it


@dataclass(frozen=True, slots=True)
class Edge:
    """A switch's contacts closed or opened. Without a timestamp from the kernel, it happened just now."""

    switch: Switch
    down: bool
    time: float = field(default_factory=lambda: monotonic())


class Debouncer:
    """Filters one switch in two stages.

    First, a level must last for `spike`, which is all the delay that a clean press gets. Then chatter is
    dropped: a press lasts at least `window`, a release lasts at least `window`, and a contact that begins
    within two windows of the last press is the same push of the finger, however long it lasts.
    """

    def __init__(self, down: bool = False, window: float = DEBOUNCE, spike: float = SPIKE) -> None:
        self.window, self.spike = window, spike
        self.down = down  # as reported
        self.level = down  # after the latest edge
        self._steady = down  # after the first stage
        self._level_since = self._steady_since = self._pressed_at = self._released_at = -inf

    @property
    def changed_at(self) -> float:
        """When the edge came that made the latest press or release."""
        return self._pressed_at if self.down else self._released_at

    @property
    def due(self) -> float:
        """When `step` must next be called, unless an edge comes first."""
        return min(self._steady_due(), self._report_due())

    def _steady_due(self) -> float:
        return inf if self.level == self._steady else self._level_since + self.spike

    def _report_due(self) -> float:
        if self._steady == self.down or self.level != self._steady:
            return inf
        if self._steady and self._steady_since < self._pressed_at + 2 * self.window:
            return inf
        opposite_at = self._released_at if self._steady else self._pressed_at
        return max(self._level_since, opposite_at + self.window) + self.spike

    def edge(self, down: bool, time: float) -> None:
        """Takes an edge. Every step that is due by `time` must have been made."""
        if down != self.level:
            self.level, self._level_since = down, time

    def step(self) -> bool:
        """Does what is due, and returns whether `down` changed."""
        if self.level != self._steady:
            self._steady, self._steady_since = self.level, self._level_since
            if not self._steady and not self.down:  # a contact that was dropped chatters as it ends, too
                self._released_at = self._steady_since
            return False
        self.down = self._steady
        if self.down:
            self._pressed_at = self._steady_since
        else:
            self._released_at = self._steady_since
        return True


class GlitchFinder:
    """Explains the edges of one switch that are neither a press, a release nor their healthy bounce.

    A short pulse far from any press or release is noise, and every other such edge is chatter.
    """

    NEAR = 0.08  # also the least time between two glitches, so that one burst counts once
    WAIT = 0.2  # an edge is judged this late, when the presses and releases around it are known

    def __init__(self) -> None:
        self.edges: deque[float] = deque(maxlen=1024)
        self.changes: deque[float] = deque(maxlen=16)
        self._previous = self._last_glitch = -inf

    def judge(self, now: float) -> list[GlitchKind]:
        found = []
        while self.edges and self.edges[0] + self.WAIT <= now:
            time = self.edges.popleft()
            pulse = min(time - self._previous, self.edges[0] - time if self.edges else inf)
            distance = min((abs(time - change) for change in self.changes), default=inf)
            self._previous = time
            if distance > BOUNCE and time - self._last_glitch > self.NEAR:
                self._last_glitch = time
                is_noise = pulse < SPIKE and distance > self.NEAR
                found.append(GlitchKind.NOISE if is_noise else GlitchKind.CHATTER)
        return found


class Debouncers:
    """Filters all the switches of one driver, and keeps their changes in the order that they happened."""

    def __init__(self, report: Callable[[Signal], None]) -> None:
        self.switches: dict[Switch, Debouncer] = {}
        self.log: list[Signal | Glitch] | None = None  # set to a list to collect changes and glitches
        self._report = report
        self._waiting: dict[Switch, Debouncer] = {}
        self._finders: dict[Switch, GlitchFinder] = {}

    @property
    def waiting(self) -> bool:
        """Whether a change may come with time alone."""
        return bool(self._waiting)

    @property
    def due(self) -> float:
        """When `settle` must next be called, unless an edge comes first."""
        return min((debouncer.due for debouncer in self._waiting.values()), default=inf)

    def now(self) -> float:
        return monotonic()

    def forget(self, switches: Iterable[Switch]) -> None:
        for switch in list(switches):
            for table in (self.switches, self._waiting, self._finders):
                table.pop(switch, None)

    def edge(self, edge: Edge) -> None:
        """Takes the next edge. One of a switch that is not in `switches` is ignored."""
        if (debouncer := self.switches.get(edge.switch)) is None:
            return
        self._step_until(edge.time)
        if self.log is not None:
            # The kernel reads the level after the interrupt, so a short pulse may be one edge to no change.
            count = 2 if edge.down == debouncer.level else 1
            self._finders.setdefault(edge.switch, GlitchFinder()).edges.extend([edge.time] * count)
        debouncer.edge(edge.down, edge.time)
        self._waiting[edge.switch] = debouncer

    def settle(self, now: float) -> None:
        """Reports what is due. Every edge up to `now` must have been given, or a spike may pass."""
        self._step_until(now)
        if self.log is None:
            self._finders.clear()
            return
        for switch, finder in self._finders.items():
            self.log += (Glitch(*switch, kind) for kind in finder.judge(now))

    def _step_until(self, now: float) -> None:
        while self._waiting:
            switch, debouncer = min(self._waiting.items(), key=lambda item: item[1].due)
            if debouncer.due == inf:
                self._waiting.clear()
            elif debouncer.due > now:
                return
            elif debouncer.step():
                signal = Signal(*switch, debouncer.down)
                self._report(signal)
                if self.log is not None:
                    self.log.append(signal)
                    self._finders.setdefault(switch, GlitchFinder()).changes.append(debouncer.changed_at)
