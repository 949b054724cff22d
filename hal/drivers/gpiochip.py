"""Finds the GPIO chip behind the Pi's header, and opens it as a gpiozero pin factory."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hal.protocols import HardwareError

DEVICES = Path("/dev")
LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
CONSUMER = "tetrix-xl"  # the name under which the kernel lists our lines, as `gpioinfo` shows

Factory = Any  # gpiozero has no types


def header_chip() -> Path:
    """The chip behind the 40-pin header. It is found by label, because kernel updates have renumbered it."""
    import gpiod

    for path in sorted(DEVICES.glob("gpiochip*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label in LABELS:
                    return path
        except PermissionError as error:
            raise HardwareError(f"this user may not open {path}. Add it to the group gpio") from error
    raise HardwareError("this computer has no Raspberry Pi GPIO header")


def holders(pins: Iterable[int]) -> dict[int, str]:
    """Asks the kernel who holds each pin, without taking any. A pin that is free is left out."""
    import gpiod

    with gpiod.Chip(str(header_chip())) as chip:
        lines = [chip.get_line_info(pin) for pin in pins]
    return {line.offset: line.consumer or "the kernel" for line in lines if line.used}


def open_factory() -> tuple[Factory, bool]:
    """Returns a factory, and whether it is our own, which the caller must close.

    A factory chosen through `Device.pin_factory` or GPIOZERO_PIN_FACTORY comes first.
    """
    try:
        from gpiozero import Device

        if Device.pin_factory is not None or os.environ.get("GPIOZERO_PIN_FACTORY"):
            Device.ensure_pin_factory()
            return Device.pin_factory, False
        from hal.drivers.gpiod_pins import GpiodFactory
    except ImportError as error:
        raise HardwareError(f"{error.name} is not installed. Install tetrix-xl[pi]") from error
    return GpiodFactory(header_chip(), CONSUMER), True
