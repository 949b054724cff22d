from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from hal import Action, HardwareError, Key, RackInfo, RackKind
from hal.drivers import gpiochip
from hal.drivers.gpio import GpioRacks
from hal.switches import ButtonMap, Signal
from tests.hal.fakes.pi import until

PINS = (5, 6, 13, 26, 12, 16, 20, 21)


def button_map(kind=RackKind.FOUR):
    return ButtonMap(RackInfo("gpio:1", "Rack 1", kind), dict(zip(PINS, kind.value, strict=False)))


def opened(*maps):
    racks = GpioRacks(maps)
    assert racks.worker.flush(60)
    return closing(racks)


def heard(racks):
    return [(event.action, event.key) for event in racks.poll()]


@pytest.mark.parametrize("kind", RackKind)
def test_each_button_of_each_kind_of_rack_presses_and_releases_its_key(header, kind):
    with opened(button_map(kind)) as racks:
        assert [(event.action, event.rack.kind) for event in racks.poll()] == [(Action.ARRIVE, kind)]
        for pin, key in zip(PINS, kind.value, strict=False):
            header.press(pin)
            assert heard(racks) == [(Action.PRESS, key)]
            header.now += 0.1
            header.release(pin)
            assert heard(racks) == [(Action.RELEASE, key)]


def test_a_release_whose_edge_was_lost_is_found_by_its_level(header):
    with opened(button_map()) as racks:
        header.press(5)
        racks.poll()
        header.factory.pin(5).edges = "none"
        header.release(5)
        racks.poll()
        header.now += 0.003
        assert heard(racks) == [(Action.RELEASE, Key.LEFT)]


def test_a_button_down_at_opening_is_stuck_until_released(header):
    header.press(13)
    with opened(button_map()) as racks:
        assert heard(racks) == [(Action.ARRIVE, None), (Action.STUCK, Key.CW)]
        header.release(13)
        assert heard(racks) == [(Action.RELEASE, Key.CW)]


def test_a_pin_that_is_taken_costs_one_button_and_one_warning(header, caplog):
    from gpiozero import LED

    with LED(6), opened(button_map()) as racks:
        racks.watch([])
        assert racks.worker.flush(60)
        header.press(5)
        assert heard(racks) == [(Action.ARRIVE, None), (Action.PRESS, Key.LEFT)]
    assert [message[:30] for message in caplog.messages] == ["buttons: GPIO6 cannot be used "]


def test_a_rack_whose_chip_fails_leaves_and_returns(header, monkeypatch):
    with opened(button_map()) as racks:
        racks.poll()
        with monkeypatch.context() as broken:
            broken.setattr(header.factory.pin_class, "_get_state", lambda _: 1 / 0)
            assert until(lambda: heard(racks)) == [(Action.LEAVE, None)]
        assert until(lambda: heard(racks)) == [(Action.ARRIVE, None)]


def test_watched_pins_send_signals_and_are_let_go_afterwards(header):
    with opened(button_map()) as racks:
        racks.debouncers.log = []
        racks.watch([18])
        assert racks.worker.flush(60)
        header.press(18)
        assert heard(racks) == [(Action.ARRIVE, None)]
        assert racks.debouncers.log == [Signal("", 18, True)]
        racks.watch([])
        until(lambda: not header.listens_to(18))


def test_the_headers_chip_is_found_by_its_label(tmp_path, monkeypatch):
    gpiod = pytest.importorskip("gpiod")
    labels = {"0": "raspberrypi-exp-gpio", "7": "pinctrl-rp1"}
    monkeypatch.setattr(gpiochip, "DEVICES", tmp_path)
    monkeypatch.setattr(
        gpiod,
        "Chip",
        lambda path: nullcontext(SimpleNamespace(get_info=lambda: SimpleNamespace(label=labels[path[-1]]))),
    )
    (tmp_path / "gpiochip0").touch()
    with pytest.raises(HardwareError, match="no Raspberry Pi GPIO header"):
        gpiochip.header_chip()
    (tmp_path / "gpiochip7").touch()
    assert gpiochip.header_chip() == tmp_path / "gpiochip7"
