"""An I2C bus with chips on it that obey their data sheets, for Adafruit's drivers to talk to."""

import errno
import struct
import threading

import numpy as np
import pytest


class Oled:
    """An SSD1306. It wakes up off, with noise in its memory, addressing by pages."""

    ARGUMENTS = dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1) | {
        0x21: 2,
        0x22: 2,
    }

    def __init__(self):
        self.updates = 0
        self.power_up()

    def power_up(self):
        self.memory = bytearray(b"\x5a" * 1024)
        self.settings = {0x20: [2], 0x8D: [0x10], 0x21: [0, 127], 0x22: [0, 7]}
        self.on = self.columns_flipped = self.rows_flipped = False
        self.command = []

    def write(self, data):
        if data[:1] == b"\x40" and len(data) < 128:
            self.memory[: len(data) - 1] = data[1:]  # too short for a picture, so any addressing will do
        elif data[:1] == b"\x40":
            assert (self.settings[0x20], self.settings[0x21], self.settings[0x22]) == ([0], [0, 127], [0, 7])
            self.memory[: len(data) - 1] = data[1:]
            self.updates += 1
        else:
            for byte in data[1:]:
                self.command.append(byte)
                if len(self.command) > self.ARGUMENTS.get(self.command[0], 0):
                    (code, *arguments), self.command = self.command, []
                    self.obey(code, arguments)

    def obey(self, code, arguments):
        self.settings[code] = arguments
        self.on = {0xAE: False, 0xAF: True}.get(code, self.on)
        self.columns_flipped = {0xA0: False, 0xA1: True}.get(code, self.columns_flipped)
        self.rows_flipped = {0xC0: False, 0xC8: True}.get(code, self.rows_flipped)

    def read(self, size):
        """Over I2C its memory cannot be read, so every read gives the status byte."""
        return bytes([0x06 if self.on else 0x46]) * size

    def picture(self):
        """As seen on the usual module, whose glass is upright with both scans flipped."""
        memory = np.array(self.memory).reshape(8, 128)
        lit = np.array([memory[y // 8] >> y % 8 & 1 for y in range(64)], bool)
        lit &= self.on and self.settings[0x8D] == [0x14]
        return lit[:: 1 if self.rows_flipped else -1, :: 1 if self.columns_flipped else -1]


class Sh1106Oled(Oled):
    """An SH1106. It has 132 columns, addresses only by pages, and lets its memory be read."""

    ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)

    def power_up(self):
        super().power_up()
        self.memory = np.full((8, 132), 0x5A, np.uint8)
        self.page = self.column = 0
        self.at_data = False

    def write(self, data):
        self.at_data = data[:1] == b"\x40"
        if not self.at_data:
            super().write(data)
            return
        fitting = list(data[1:][: 132 - self.column])
        self.memory[self.page, self.column : self.column + len(fitting)] = fitting
        self.column += len(fitting)
        self.updates += 1

    def obey(self, code, arguments):
        super().obey(code, arguments)
        if code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB8:
            self.page = code & 7

    def read(self, size):
        if not self.at_data:
            return bytes([0x08 if self.on else 0x48]) * size
        return b"\0" + self.memory[self.page, self.column :][: size - 1].tobytes()  # a dummy byte comes first

    def picture(self):
        lit = np.unpackbits(self.memory[:, 2:130], axis=0, bitorder="little").astype(bool)
        lit &= self.on and self.settings.get(0xAD) != [0x8A]
        return lit[:: 1 if self.rows_flipped else -1, :: 1 if self.columns_flipped else -1]


class Backpack:
    """An HT16K33 behind four characters."""

    def __init__(self):
        self.power_up()

    def power_up(self):
        self.memory = bytes(16)
        self.running = self.on = False

    def write(self, data):
        if len(data) == 17:
            self.memory = data[1:]
        elif data and data[0] & 0xF0 == 0x20:
            self.running = bool(data[0] & 1)
        elif data and data[0] & 0xF0 == 0x80:
            self.on = bool(data[0] & 1)

    def text(self):
        from adafruit_ht16k33.segments import CHARS

        glyphs = {CHARS[2 * n] << 8 | CHARS[2 * n + 1]: chr(32 + n) for n in range(59)} | {0: " "}
        masks = struct.unpack("<4H", self.memory[:8]) if self.running and self.on else ()
        return "".join(glyphs[mask & 0x3FFF] + "." * (mask >> 14) for mask in masks)


class Accelerometer:
    """A LIS3DH at its range of 2 g."""

    def __init__(self):
        self.registers = bytearray(128)
        self.registers[0x0F] = 0x33
        self.pointer = 0

    def feel(self, x, y, z):
        self.registers[0x28:0x2E] = struct.pack("<3h", *(round(16380 * g) for g in (x, y, z)))

    def write(self, data):
        if data:
            self.pointer = data[0] & 0x7F
            self.registers[self.pointer : self.pointer + len(data) - 1] = data[1:]

    def read(self, size):
        return self.registers[self.pointer : self.pointer + size]


class Bus:
    def __init__(self):
        self.chips = {}
        self.lock = threading.Lock()

    def try_lock(self):
        return self.lock.acquire(blocking=False)

    def unlock(self):
        self.lock.release()

    def deinit(self):
        """Every driver of a test shares this one bus."""

    def _chip(self, address):
        if address not in self.chips:
            raise OSError(errno.EIO, "Remote I/O error")
        return self.chips[address]

    def writeto(self, address, buffer, *, start=0, end=None):
        self._chip(address).write(bytes(buffer[start:end]))

    def readfrom_into(self, address, buffer, *, start=0, end=None):
        buffer[start:end] = self._chip(address).read(len(buffer[start:end]))


@pytest.fixture
def bus(monkeypatch):
    monkeypatch.setenv("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    for library in ("adafruit_ssd1306", "adafruit_ht16k33.segments", "adafruit_lis3dh"):
        pytest.importorskip(library)
    fake = Bus()
    monkeypatch.setattr("hal.drivers.i2c.open_bus", lambda: fake)
    monkeypatch.setattr("hal.drivers.tracker.RETRY_SECONDS", 0.005)
    monkeypatch.setattr("hal.drivers.lis3dh.RETRY_SECONDS", 0.005)
    monkeypatch.setattr("hal.drivers.lis3dh.READ_SECONDS", 0.001)
    return fake
