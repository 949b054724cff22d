"""Stand-ins for a Pi's devices."""

from tests.hal.fakes.buttons import header, hub
from tests.hal.fakes.gpiochip import chip_library, on_chip
from tests.hal.fakes.i2c import bus
from tests.hal.fakes.pi import pi, pi_library, spidev

__all__ = ["bus", "chip_library", "header", "hub", "on_chip", "pi", "pi_library", "spidev"]
