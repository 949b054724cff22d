"""A 128x64 SSD1306 OLED on the I2C bus, as the tracker."""

from time import monotonic

import numpy as np

from hal.drivers.i2c import Bus
from hal.scene import TRACKER_HEIGHT, TRACKER_WIDTH, TrackerView

RENEW_SECONDS = 5.0

# A display that loses power for a moment answers as before but has forgotten these: horizontal addressing,
# and the charge pump.
_SETUP = (0x20, 0x00, 0x8D, 0x14)
_ROW_BITS = np.array([1 << row for row in range(8)], np.uint64)


def pack(view: TrackerView) -> bytes:
    """Each byte is a column of eight pixels, the top one in its lowest bit."""
    # A pixel is a byte of 0 or 1, so eight columns can be summed as one number and no carry crosses them.
    pages = np.ascontiguousarray(view.picture).view(np.uint64).reshape(-1, 8, TRACKER_WIDTH // 8)
    return bytes((_ROW_BITS @ pages).data)


class Ssd1306:
    """Shows the tracker's picture, and switches the display off while that is dark."""

    driver = "ssd1306"
    shows_pictures = True

    def __init__(self, bus: Bus, address: int, *, upside_down: bool = False) -> None:
        from adafruit_ssd1306 import SSD1306_I2C

        self.address = address
        self._bus, self._upside_down = bus, upside_down
        self._display = SSD1306_I2C(TRACKER_WIDTH, TRACKER_HEIGHT, bus, addr=address)
        self._shown = b""
        self._renew_at = 0.0

    def write(self, view: TrackerView, /) -> None:
        pages = pack(view)
        renew = monotonic() >= self._renew_at
        if renew:
            self._renew_at = monotonic() + RENEW_SECONDS
            for command in _SETUP:
                self._display.write_cmd(command)
            self._display.rotate(not self._upside_down)  # the library's True is the usual way up
        elif pages == self._shown:
            return
        self._shown = pages
        self._display.buffer[1:] = pages
        self._display.show()
        if not view.picture.any():
            self._display.poweroff()
        elif renew or not self._display.power:
            self._display.poweron()

    def close(self) -> None:
        self._bus.deinit()
