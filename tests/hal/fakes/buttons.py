"""Buttons on gpiozero's mock pins, and USB devices whose events reach evdev through a pipe."""

import os
import struct
from types import SimpleNamespace

import pytest

# A finger rests between two moves, and its test looks a moment after each. Both are in seconds.
REST, MOMENT = 0.05, 0.003


class Header:
    """The GPIO header, and the virtual clock that all the switches share."""

    def __init__(self):
        from gpiozero.pins.mock import MockFactory, MockPin

        held = self.held = set()
        self.now = 0.0

        class ButtonPin(MockPin):
            def drive_high(self):
                """A pull-up is weaker than a pressed button."""
                if self.info.name in held:
                    self.drive_low()
                else:
                    super().drive_high()

        self.factory = MockFactory(pin_class=ButtonPin)

    def edge(self, pin, down):
        """Move the contacts at this very instant."""
        (self.held.add if down else self.held.discard)(f"GPIO{pin}")
        self.factory.pin(pin).drive_high()

    def press(self, pin, down=True):
        self.now += REST
        self.edge(pin, down)
        self.now += MOMENT

    def release(self, pin):
        self.press(pin, False)

    def listens_to(self, pin):
        return self.factory.pin(pin).when_changed is not None


@pytest.fixture
def header(monkeypatch, tmp_path):
    gpiozero = pytest.importorskip("gpiozero")
    fake = Header()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", fake.factory)
    monkeypatch.setattr("hal.debounce.monotonic", lambda: fake.now)
    monkeypatch.setattr("hal.drivers.gpio.RETRY_SECONDS", 0.01)
    monkeypatch.setattr("hal.drivers.usb.NODES", tmp_path / "input")
    return fake


class Gadget:
    """A device node. Its events are the kernel's own structs, which evdev's C code reads."""

    def __init__(self, node, clock, buttons, axes, held, usb_id):
        self.node, self.buttons, self.axes, self.held = node, buttons, axes, set(held)
        self.clock, self.usb_id = clock, usb_id

    def report(self, *events):
        """Send one report at this very instant. Each event is a type, a code and a value."""
        stamp = divmod(round(self.clock.now * 1e6), 10**6)
        with self.node.open("r+b", buffering=0) as pipe:
            pipe.write(b"".join(struct.pack("llHHi", *stamp, *event) for event in (*events, (0, 0, 0))))

    def edge(self, code, down):
        self.report((1, code, down))

    def send(self, kind, code, value):
        self.clock.now += REST
        self.report((kind, code, value))
        self.clock.now += MOMENT

    def press(self, code):
        self.held.add(code)
        self.send(1, code, 1)

    def release(self, code):
        self.held.discard(code)
        self.send(1, code, 0)

    def unplug(self):
        self.node.unlink()


STICK = (128, 0, 255, 0, 0, 0)  # value, least, most, fuzz, flat, resolution
GADGETS = {
    "encoder": (range(288, 300), {0: STICK, 1: STICK}),
    "gamepad": (
        range(304, 317),
        {0: (0, -32768, 32767, 0, 0, 0), 2: (0, 0, 255, 0, 0, 0), 16: (0, -1, 1, 0, 0, 0)},
    ),
    "analogue": (range(304, 317), dict.fromkeys((0, 1), (0, -32768, 32767, 0, 0, 0))),
    "keyboard": (range(1, 128), {}),
    "mouse": (range(272, 275), {}),
}


class Hub:
    """/dev/input and /sys/class/input in a folder, and the answers to evdev's ioctls."""

    def __init__(self, folder, clock):
        self.clock = clock
        self.nodes, self.sysfs, self.devices = folder / "input", folder / "class", folder / "devices"
        self.nodes.mkdir()
        self.sysfs.mkdir()
        self.gadgets = {}
        self.plugs = 0
        self.ioctls = SimpleNamespace(
            ioctl_devinfo=lambda fd: (3, *self.at(fd).usb_id, 1, "Generic USB Joystick", "", ""),
            ioctl_EVIOCGVERSION=lambda _: 1,
            ioctl_EVIOCGEFFECTS=lambda _: 0,
            ioctl_capabilities=lambda fd: {1: list(self.at(fd).buttons), 3: list(self.at(fd).axes.items())},
            ioctl_EVIOCG_bits=lambda fd, _: sorted(self.at(fd).held),
            ioctl_EVIOCGABS=lambda fd, code: self.at(fd).axes[code],
        )

    def at(self, fd):
        return self.gadgets[os.fstat(fd).st_ino]

    def plug(self, model, port, number=0, held=(), usb_id=(0x79, 6), buttons=None):
        self.plugs += 1
        name = f"event{number}"
        home = self.devices / "usb1" / "1-1" / port / f"{port}:1.0" / "input" / f"input{self.plugs}" / name
        home.mkdir(parents=True)
        (self.sysfs / name).unlink(missing_ok=True)
        (self.sysfs / name).symlink_to(home)
        os.mkfifo(home / "node")
        gadget = self.gadgets[(home / "node").stat().st_ino] = Gadget(
            self.nodes / name, self.clock, buttons or GADGETS[model][0], GADGETS[model][1], held, usb_id
        )
        (home / "node").rename(gadget.node)
        return gadget


@pytest.fixture
def hub(monkeypatch, tmp_path, header):
    pytest.importorskip("evdev")
    fake = Hub(tmp_path, header)
    monkeypatch.setattr("fcntl.ioctl", lambda *_: 0)
    monkeypatch.setattr("evdev.device._input", fake.ioctls)
    monkeypatch.setattr("hal.drivers.usb.NODES", fake.nodes)
    monkeypatch.setattr("hal.drivers.usb.SYSFS", fake.sysfs)
    monkeypatch.setattr("hal.drivers.usb.SCAN_SECONDS", 0.005)
    return fake
