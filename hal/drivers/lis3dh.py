"""A LIS3DH accelerometer on the I2C bus, fixed to the board, as the tilt sensor."""

import math
from collections.abc import Sequence

from hal.drivers import i2c
from hal.worker import Worker

READ_SECONDS = 0.05
RETRY_SECONDS = 3.0
SMOOTHING = 0.25  # the weight of each new reading, so that a thump on a button does not count as a tilt
STEP = 0.75  # degrees that the angle must move before another is reported


class _Sensor:
    def __init__(self, bus: i2c.Bus, address: int, axis: str) -> None:
        from adafruit_lis3dh import LIS3DH_I2C

        self._bus = bus
        self._chip = LIS3DH_I2C(bus, address=address)
        self._axis = "xyz".index(axis[-1])
        self._sign = -1 if axis.startswith("-") else 1
        self._smooth: float | None = None
        self.degrees = 0

    def write(self, _: None, /) -> None:
        """Takes a reading. The worker calls this every READ_SECONDS."""
        force = self._chip.acceleration
        strength = math.hypot(*force)
        if strength == 0:
            raise OSError("the sensor has stopped measuring")  # as it does after losing power for a moment
        # At rest an axis reads more the more it points up, as the right one does when the left side is low.
        angle = -self._sign * math.degrees(math.asin(force[self._axis] / strength))
        self._smooth = angle if self._smooth is None else self._smooth + SMOOTHING * (angle - self._smooth)
        if abs(self._smooth - self.degrees) > STEP:
            self.degrees = round(self._smooth)

    def close(self) -> None:
        self._bus.deinit()


class Lis3dh:
    """Reads the tilt. `axis` is the sensor's axis that points to the grid's right, such as "x" or "-y"."""

    def __init__(self, addresses: Sequence[int], axis: str = "x", trim: int = 0) -> None:
        self._addresses, self._axis, self._trim = addresses, axis, trim
        self._sensor: _Sensor | None = None
        self.worker: Worker[None] = Worker(
            "tilt sensor", self._connect, None, retry=RETRY_SECONDS, refresh=READ_SECONDS
        )

    def _connect(self) -> _Sensor:
        self._sensor = i2c.find(dict.fromkeys(self._addresses, lambda bus, at: _Sensor(bus, at, self._axis)))
        return self._sensor

    def angle(self) -> int:
        return self._sensor.degrees + self._trim if self._sensor and self.worker.working else 0

    def close(self) -> None:
        self.worker.close()
