"""WS2812B LEDs with their data line on GPIO10 (header pin 19), timed by the SPI controller.

It is the only wiring that needs no root on every Pi from the Zero 2 W to the 5.
"""

import errno
import os
import struct

import numpy as np

from hal.protocols import HardwareError

DEVICE = "/dev/spidev0.0"
HERTZ = 6_400_000  # one SPI byte lasts one LED bit, 1.25 microseconds
ZERO, ONE = 0xC0, 0xF0
# 300 microseconds low. After a frame this makes the LEDs show it. One comes before the frame too, because
# the line may rest high, which the first LED would take for a bit.
RESET = bytes(240)

_SET_MODE, _SET_BITS_PER_WORD, _SET_SPEED = 0x40016B01, 0x40016B03, 0x40046B04  # linux/spi/spidev.h
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8))
_PULSES = np.where(_BITS, ONE, ZERO).astype(np.uint8).view(np.uint64)  # eight SPI bytes for each value
_ADVICE = {
    errno.ENOENT: f"{DEVICE} does not exist. On a Pi, put dtparam=spi=on in config.txt and reboot",
    errno.EACCES: f"this user may not open {DEVICE}. Add it to the group spi, and log in again",
    errno.EMSGSIZE: "a frame does not fit the SPI buffer. Add spidev.bufsiz=65536 to cmdline.txt and reboot",
}


def encode(wire: bytes) -> bytes:
    """Returns one frame as a whole SPI transfer."""
    return b"".join((RESET, _PULSES.take(np.frombuffer(wire, np.uint8)).data, RESET))


def _explained(error: OSError) -> HardwareError:
    return HardwareError(_ADVICE.get(error.errno or 0, f"{DEVICE}: {error.strerror}"))


class SpiStrip:
    """Sends each frame as one transfer on the SPI device."""

    def __init__(self) -> None:
        try:
            self._file = os.open(DEVICE, os.O_WRONLY)
        except OSError as error:
            raise _explained(error) from error
        import fcntl  # not on Windows, where the device is never found

        try:
            fcntl.ioctl(self._file, _SET_MODE, struct.pack("B", 0))
            fcntl.ioctl(self._file, _SET_BITS_PER_WORD, struct.pack("B", 8))
            fcntl.ioctl(self._file, _SET_SPEED, struct.pack("I", HERTZ))
        except OSError as error:
            self.close()
            raise _explained(error) from error

    def write(self, wire: bytes, /) -> None:
        try:
            os.write(self._file, encode(wire))
        except OSError as error:
            raise _explained(error) from error

    def close(self) -> None:
        os.close(self._file)
