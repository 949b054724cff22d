"""The tracker: whichever display answers on the I2C bus, behind a worker."""

from collections.abc import Callable, Mapping

from hal.drivers import i2c
from hal.drivers.ht16k33 import SCROLL_SECONDS, Ht16k33
from hal.drivers.sh1106 import Sh1106
from hal.drivers.ssd1306 import Ssd1306
from hal.scene import DARK_TRACKER, TrackerView
from hal.worker import Worker

RETRY_SECONDS = 3.0

Display = Ssd1306 | Sh1106 | Ht16k33
Candidates = Mapping[int, Callable[[i2c.Bus, int], Display]]


class I2cTracker:
    """A Tracker that keeps looking for its display. `candidates` gives the display to expect at each
    address, and may be replaced at any time."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self._display: Display | None = None
        self._view = DARK_TRACKER
        self.worker: Worker[TrackerView] = Worker(
            "tracker", self._connect, self._view, retry=RETRY_SECONDS, refresh=SCROLL_SECONDS / 2
        )

    def _connect(self) -> Display:
        self._display = i2c.find(self.candidates)
        return self._display

    @property
    def display(self) -> Display | None:
        """The display that is working just now."""
        return self._display if self.worker.working else None

    @property
    def shows_pictures(self) -> bool:
        display = self.display
        return display is not None and display.shows_pictures

    def show(self, view: TrackerView, /) -> None:
        if view is not self._view:
            self._view = view
            self.worker.send(view)

    def close(self) -> None:
        self.worker.close()
