"""A healthy Pi as a tree of files, with a fake I2C bus and gpiozero's mock pins."""

from firmware.doctor import Status, System, examine
from firmware.service import boot, pi
from firmware.settings.paths import DataPaths
from firmware.settings.racks import DEFAULT_RACKS

ZERO_2 = "Raspberry Pi Zero 2 W Rev 1.0"
PI_4 = "Raspberry Pi 4 Model B Rev 1.5"
PI_5 = "Raspberry Pi 5 Model B Rev 1.0"
CLOCKS = {ZERO_2: "core_freq=250\n", PI_4: "core_freq=500\ncore_freq_min=500\n", PI_5: ""}
PINS = [pin for rack in DEFAULT_RACKS for pin in rack.buttons.values()]
ALARM = "/sys/class/hwmon/hwmon1/in0_lcrit_alarm"


class Bus:
    """What Adafruit's probe needs of a bus. It keeps the data that it is sent."""

    def __init__(self):
        self.addresses = {0x3C}
        self.sent = b""

    def try_lock(self):
        return True

    def unlock(self):
        pass

    deinit = unlock

    def writeto(self, address, data):
        self.readfrom_into(address, None)
        self.sent += bytes(data)

    def readfrom_into(self, address, _buffer):
        if address not in self.addresses:
            raise OSError(121, "Remote I/O error")


class FakePi(System):
    def __init__(self, root, model, pins):
        super().__init__(root)
        self.model, self.pins, self.bus = model, pins, Bus()
        self.paths = DataPaths.find(self.path("/var/lib/tetrix-xl"))
        self.forbidden, self.broken_libraries = set(), set()
        self.between_looks = lambda: None
        self.holders = dict.fromkeys(PINS, "tetrix-xl")  # while a table is running
        buses = "dtparam=spi=on\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n"
        files = {
            "/proc/device-tree/model": model + "\0",
            "/proc/modules": "spidev 20480 0 - Live\nsnd_bcm2835 24576 0 - Live\n",
            boot.CONFIG: "dtparam=audio=on\n[cm4]\notg_mode=1\n[all]\n" + buses + CLOCKS[model],
            boot.CMDLINE: "console=tty1 rootwait spidev.bufsiz=65536\n",
            "/sys/module/spidev/parameters/bufsiz": "65536\n",
            "/sys/class/hwmon/hwmon0/name": "cpu_thermal\n",
            "/sys/class/hwmon/hwmon1/name": "rpi_volt\n",
            ALARM: "0\n",
            "/etc/passwd": "tetrix-xl:x:990:990::/var/lib/tetrix-xl:/usr/sbin/nologin\n",
            "/etc/group": "".join(f"{group}:x:900:pi,tetrix-xl\n" for group in pi.GROUPS),
            "/var/lib/tetrix-xl/config.toml": "",
        }
        nodes = (pi.UNIT, "/dev/spidev0.0", "/dev/i2c-1", "/dev/gpiochip0", "/dev/input/event0")
        for path, text in (files | dict.fromkeys(nodes, "")).items():
            self.write(path, text)
        self.i2c_clock(400_000)
        self.service()

    def may_write(self, path):
        return super().may_write(path) and path not in map(self.path, self.forbidden)

    def library_fault(self, name, member):
        return f"No module named {name!r}" if name in self.broken_libraries else None

    def pin_holders(self, pins):
        return {pin: self.holders[pin] for pin in pins if pin in self.holders}

    def wait(self, seconds):
        self.between_looks()

    def write(self, path, text):
        self.path(path).parent.mkdir(parents=True, exist_ok=True)
        self.path(path).write_text(text, encoding="latin-1")

    def drop(self, path, text):
        assert text in self.read(path)
        self.write(path, self.read(path).replace(text, ""))

    def remove(self, path):
        self.path(path).unlink()

    def configure(self, text):
        self.write("/var/lib/tetrix-xl/config.toml", text)

    def command(self, name, output):
        self.write(f"/usr/bin/{name}", f"#!/bin/sh\necho '{output}'\n")
        self.path(f"/usr/bin/{name}").chmod(0o755)

    def i2c_clock(self, hertz):
        self.write(
            "/sys/class/i2c-dev/i2c-1/device/of_node/clock-frequency", hertz.to_bytes(4).decode("latin-1")
        )

    def service(self, **changes):
        state = {"LoadState": "loaded", "UnitFileState": "enabled", "ActiveState": "active", "NRestarts": 0}
        self.command("systemctl", "\n".join(f"{key}={value}" for key, value in (state | changes).items()))

    def pinctrl(self, odd=None):
        lines = dict.fromkeys(PINS, "ip    pu | hi") | (odd or {})
        self.command(
            "pinctrl", "\n".join(f"{pin:2}: {line} // GPIO{pin} = input" for pin, line in lines.items())
        )

    def hold(self, pin):
        self.between_looks = lambda: self.pins.pin(pin).drive_low()

    def findings(self):
        return {finding.check: finding for finding in examine(self.paths, self)}

    def complaints(self):
        return {name: found for name, found in self.findings().items() if found.status is not Status.OK}
