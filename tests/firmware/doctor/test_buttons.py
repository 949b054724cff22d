"""The doctor beside a running table that cannot hear some of its buttons."""

import sys

import pytest

from firmware.doctor.buttons import buttons
from firmware.doctor.system import Patient
from firmware.service.lock import table_lock
from firmware.settings import file
from hal.leds.wiring import Chain, Wiring
from tests.firmware.doctor.fake_pi import ZERO_2, FakePi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fake commands are for Linux")


@pytest.fixture
def table(tmp_path):
    fake = FakePi(tmp_path, ZERO_2, None)
    fake.pinctrl()
    with table_lock(fake.paths.data, fake.path("/dev")):
        yield fake


def verdict(table):
    return buttons(Patient(table, table.paths, file.load(table.paths.config), Chain.of(Wiring())))


def test_a_pin_that_the_running_table_does_not_hold_is_named_even_without_pinctrl(table):
    del table.holders[16]
    table.remove("/usr/bin/pinctrl")
    found = verdict(table)
    assert (found.status, found.detail) == ("fail", "the running table does not hear rack 2 right (GPIO16)")
    assert "systemctl restart tetrix-xl" in found.fix


def test_a_table_that_hears_nothing_gets_one_short_line(table):
    table.holders.clear()
    assert verdict(table).detail == "the running table does not hear any of the 16"


def test_a_table_that_is_still_opening_its_pins_is_waited_for(table):
    holders, table.holders = table.holders, {}
    table.between_looks = lambda: table.holders.update(holders)
    assert verdict(table).status == "ok"


def test_an_overlay_that_keeps_its_pin_an_input_is_named(table):
    table.holders[4] = "onewire@4"
    assert verdict(table).detail == "taken by something else: rack 3 drop (GPIO4) by onewire@4"


def test_a_usb_rack_whose_port_is_empty_is_named(table):
    table.configure("".join(f'[[racks]]\ndriver = "usb"\nport = "{port}"\n' for port in ("1-1.2/2", "1-1.3")))
    node = "/sys/devices/usb1/1-1/1-1.2/1-1.2:1.0/input/input4/event0"
    table.write(node, "")
    table.path("/sys/class/input").mkdir()
    table.path("/sys/class/input/event0").symlink_to(table.path(node))
    assert verdict(table).detail == "nothing is plugged in for rack 2 (USB port 1-1.3)"
