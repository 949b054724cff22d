"""Finds buttons that are stuck down, and pins that something else has taken."""

import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing

from firmware.doctor.findings import Verdict, fail, ok, warn
from firmware.doctor.system import Patient, System
from firmware.service import boot
from hal import HardwareError
from hal.drivers import gpiochip

# Down on every look counts as stuck, so that a game in progress does not.
LOOKS = 5
PAUSE_S = 0.15
_PINCTRL_LINE = re.compile(r"^\s*(\d+): ip\b[^|\n]*\| (hi|lo)", re.MULTILINE)

# Whether each pin is down. A pin that cannot serve as an input is left out.
Look = dict[int, bool]


def buttons(table: Patient) -> Verdict | None:
    names = table.button_pins
    if not names:
        return None
    try:
        looks = list((_watch if table.is_playing else _read)(table.system, names))
    except Exception as error:  # gpiozero and lgpio have dozens of their own
        return warn(f"could not read them: {error}", "Try them by hand: tetrix-xl setup --test buttons")
    taken = [name for pin, name in names.items() if pin not in looks[0]]
    stuck = [name for pin, name in names.items() if all(look.get(pin) for look in looks)]
    faults, fixes = [], []
    if stuck:
        faults.append(f"stuck down: {', '.join(stuck)}")
        fixes.append("Let go of every button. If it stays, move its wire from the switch's NC lug to NO, "
                     "or look for a short to ground")  # fmt: skip
    if taken:
        faults.append(f"taken by something else: {', '.join(taken)}")
        fixes.append(
            f"Remove the dtoverlay in {boot.CONFIG} that has the pin (1-Wire takes GPIO4), and reboot"
        )
    return fail("; ".join(faults), ". ".join(fixes)) if faults else ok(f"all {len(names)} are up")


def _watch(system: System, pins: Collection[int]) -> Iterator[Look]:
    """The running table holds the pins, but pinctrl reads their levels straight from the chip."""
    for _ in range(LOOKS):
        answer = system.ask("pinctrl", "get", ",".join(map(str, pins)))
        if not answer:
            raise HardwareError("the running table holds the pins, and `pinctrl get` does not work")
        yield {int(pin): level == "lo" for pin, level in _PINCTRL_LINE.findall(answer)}
        system.wait(PAUSE_S)


def _read(system: System, pins: Collection[int]) -> Iterator[Look]:
    """With no table running the pins have no pull-ups, so they must be opened to mean anything."""
    factory, is_ours = gpiochip.open_factory()
    from gpiozero import InputDevice

    with ExitStack() as opened:
        if is_ours:
            opened.enter_context(closing(factory))
        inputs = {}
        for pin in pins:
            try:
                inputs[pin] = opened.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
            except Exception:  # busy; its absence from each look says so
                continue
        for _ in range(LOOKS):
            system.wait(PAUSE_S)
            yield {pin: bool(line.is_active) for pin, line in inputs.items()}
