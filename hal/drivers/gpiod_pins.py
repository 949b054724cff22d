"""A gpiozero pin factory for inputs, on the kernel's GPIO character device through gpiod.

gpiozero's own choice is lgpio, which stops reporting every pin once the pin claimed last is freed, and
wakes 1,600 times a second. Here each pin is a request of its own, one thread sleeps until an edge comes,
and every edge has the kernel's timestamp.
"""

import selectors
import socket
import threading
from pathlib import Path
from time import monotonic
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInvalidFunction
from gpiozero.pins.pi import PiFactory, PiPin

from hal.protocols import HardwareError

# gpiozero looks pins up by board revision. Every supported Pi has the header of this one, a Pi 4, and
# naming it spares us from boards that are newer than gpiozero.
REVISION = 0xC03111
QUEUED_EDGES = 256  # for each pin; the kernel's default of 16 is less than one worn switch sends

_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}


class GpiodPin(PiPin):  # type: ignore[misc]
    """One input. It holds its line from its first use until it is closed."""

    def __init__(self, factory: "GpiodFactory", info: Any) -> None:
        super().__init__(factory, info)
        self._request: Any = None
        self._pull, self._edges = "floating", "both"

    def _claim(self) -> None:
        settings = gpiod.LineSettings(
            direction=Direction.INPUT, bias=_BIASES[self._pull], edge_detection=_EDGES[self._edges]
        )
        if self._request is None:
            self._request = self.factory.claim(self, {self._number: settings})
        else:
            self._request.reconfigure_lines({self._number: settings})

    def close(self) -> None:
        self.when_changed = None
        request, self._request, self._pull = self._request, None, "floating"
        if request is not None:
            self.factory.release(request)

    def _get_function(self) -> str:
        return "input"

    def _set_function(self, value: str) -> None:
        if value != "input":
            raise PinInvalidFunction(f"{self!r} can only be an input")

    def _get_state(self) -> int:
        self.factory.check()
        if self._request is None:
            self._claim()
        return int(self._request.get_value(self._number) == Value.ACTIVE)

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._claim()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        if value != self._edges:
            self._edges = value
            self._claim()

    def _enable_event_detect(self) -> None:
        if self._request is None:
            self._claim()

    def _disable_event_detect(self) -> None:
        """The kernel goes on reporting edges, and `report` drops them."""

    def report(self, seconds: float, high: bool) -> None:
        if (callback := self.when_changed) is not None:
            callback(seconds, int(high))


class GpiodFactory(PiFactory):  # type: ignore[misc]
    """The pins of one chip. Its ticks are seconds on the clock of `time.monotonic`."""

    def __init__(self, chip: Path, consumer: str) -> None:
        super().__init__()
        self._consumer = consumer
        self.pin_class = GpiodPin
        self._chip = gpiod.Chip(str(chip))
        self._failure: Exception | None = None
        self._lock = threading.RLock()  # keeps a line from being released while it is read
        self._lines = selectors.DefaultSelector()
        self._stop, self._stopped = socket.socketpair()
        self._lines.register(self._stopped, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run, name="button edges", daemon=True)
        self._thread.start()

    def _get_revision(self) -> int:
        return REVISION

    def ticks(self) -> float:
        return monotonic()

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

    def claim(self, pin: GpiodPin, config: dict[int, Any]) -> Any:
        request = self._chip.request_lines(config, consumer=self._consumer, event_buffer_size=QUEUED_EDGES)
        with self._lock:
            self._lines.register(request, selectors.EVENT_READ, (pin, request))
        return request

    def release(self, request: Any) -> None:
        with self._lock:
            self._lines.unregister(request)
            request.release()

    def check(self) -> None:
        """Raise if edges can no longer be read, so that the buttons never go deaf unnoticed."""
        if self._failure is not None:
            raise HardwareError(f"the GPIO chip stopped reporting presses ({self._failure})")

    def deliver(self) -> None:
        """Report the edges that the kernel has queued, oldest first. Any thread may call this."""
        with self._lock:
            if self._failure is not None or self._stop.fileno() < 0:
                return
            try:
                ready = [key.data for key, _ in self._lines.select(0) if key.data]
                edges = [(edge, pin) for pin, line in ready for edge in line.read_edge_events(QUEUED_EDGES)]
                for edge, pin in sorted(edges, key=lambda pair: pair[0].timestamp_ns):
                    pin.report(edge.timestamp_ns / 1e9, edge.event_type == edge.Type.RISING_EDGE)
            except Exception as error:  # check() passes it on
                self._failure = error

    def _run(self) -> None:
        while self._failure is None and self._stop.fileno() >= 0:
            self._lines.select()
            self.deliver()

    def close(self) -> None:
        with self._lock:
            if self._stop.fileno() < 0:
                return
            self._stop.close()
        self._thread.join()
        super().close()
        self._lines.close()
        self._stopped.close()
        self._chip.close()
