"""WS2812B LEDs on GPIO12, 13, 18 or 19 (PWM), GPIO21 (PCM) or GPIO10 (SPI), through rpi-ws281x.

For the Pi 4 and older. PWM and PCM need root.
"""

import atexit
import ctypes
import math
import re

import numpy as np

from hal.protocols import HardwareError

DMA_CHANNEL = 10  # channel 5, the default of old tutorials, has ruined SD cards
SECOND_PWM_PINS = (13, 19)

_MOVE_THE_WIRE = 'move the data wire to GPIO10 (header pin 19) and set driver = "spi" under [leds]'
_NEEDS_ROOT = f"PWM and PCM need root. Run the installer again with --leds, or {_MOVE_THE_WIRE}"
_ADVICE = {
    -3: f"it does not support the Pi 5, or any board newer than the library. On a Pi, {_MOVE_THE_WIRE}",
    -5: _NEEDS_ROOT,
    -6: _NEEDS_ROOT,
    -9: _NEEDS_ROOT,
    -11: "this board cannot drive LEDs from that pin. Use GPIO18, or GPIO10 for SPI",
    -13: "SPI is off. Put dtparam=spi=on in config.txt and reboot",
    -14: "a frame does not fit the SPI buffer. Add spidev.bufsiz=65536 to cmdline.txt and reboot",
}
_PLACE_VALUES = np.array([1 << 16, 1 << 8, 1])


def _explained(error: RuntimeError) -> HardwareError:
    code = re.search(r"code (-\d+)", str(error))
    advice = _ADVICE.get(int(code[1])) if code else None
    return HardwareError(f"rpi-ws281x failed: {advice or error}")


class Ws281xStrip:
    """Sends frames through rpi-ws281x.

    The output stage has ordered the bytes already. The library is told that the LEDs are RGB ones, so it
    sends the bytes as they come, and an RGBW chain is just a longer one.
    """

    def __init__(self, pin: int, length: int, bytes_per_led: int = 3) -> None:
        self._pin = pin
        self._begin(math.ceil(length * bytes_per_led / 3))

    def _begin(self, length: int) -> None:
        try:
            from rpi_ws281x import PixelStrip, ws
        except ImportError as error:
            raise HardwareError("rpi-ws281x is not installed. Install tetrix-xl[pi]") from error
        channel = int(self._pin in SECOND_PWM_PINS)
        strip = PixelStrip(
            length, self._pin, dma=DMA_CHANNEL, channel=channel, strip_type=ws.WS2811_STRIP_RGB
        )
        # The library's exit hook segfaults unless begin() has succeeded, so close() does its work.
        atexit.unregister(strip._cleanup)
        try:
            strip.begin()
        except RuntimeError as error:
            ws.delete_ws2811_t(strip._leds)
            raise _explained(error) from error
        self._strip, self._ws = strip, ws
        self._colours = np.zeros(length, np.int64)
        # The library's show() holds the interpreter's lock while it waits for the wire, which stalls the
        # game loop. ctypes releases the lock around the same C function.
        self._render = ctypes.CDLL(ws.__file__).ws2811_render

    def write(self, wire: bytes, /) -> None:
        if len(wire) > 3 * len(self._colours):  # the wizard is trying a longer chain
            self.close()
            self._begin(math.ceil(len(wire) / 3))
        padded = wire.ljust(3 * len(self._colours), b"\0")
        colours = np.frombuffer(padded, np.uint8).reshape(-1, 3) @ _PLACE_VALUES
        changed = np.flatnonzero(colours != self._colours)  # each call below holds the interpreter's lock
        for place, colour in zip(changed.tolist(), colours[changed].tolist(), strict=True):
            self._strip[place] = colour
        self._colours = colours
        if code := self._render(ctypes.c_void_p(int(self._strip._leds))):
            raise _explained(RuntimeError(f"code {code} ({self._ws.ws2811_get_return_t_str(code)})"))

    def close(self) -> None:
        self._strip._cleanup()
