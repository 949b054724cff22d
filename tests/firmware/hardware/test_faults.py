"""A game goes on while its tracker or a rack is absent, fails and returns, and each fault is logged once."""

from contextlib import closing

import numpy as np
import pytest

from firmware.hardware.last_good import settings_or_last_good
from firmware.settings.paths import DataPaths
from firmware.ui.play import PlayScreen
from hal import HardwareError
from tests.firmware.wizard.maker import Build
from tests.hal.fakes.i2c import Oled
from tests.hal.fakes.pi import until

CW = 13


@pytest.fixture
def build(tmp_path, header, bus, hub, spidev):
    with closing(Build(tmp_path, header, spidev)) as build:
        build.settle()
        yield build


def start_game(build, press):
    for _ in range(5):
        if not isinstance(build.app.screen, PlayScreen):
            press()
    while not build.app.screen.playing:
        build.wait()


def plays_on(build):
    match = build.app.screen.session.match
    before = match.ticks
    build.wait(20)
    return match.ticks == before + 20 and build.panel().any()


def run_until(build, condition):
    """Frames with no ticks, so that a slow thread cannot cost the game."""
    until(lambda: build.app.show() or condition())


def warnings(caplog, device, when="call"):
    logged = [record for record in caplog.get_records(when) if record.levelname == "WARNING"]
    return [record.message for record in logged if record.message.startswith(device)]


def test_a_tracker_that_is_absent_arrives_fails_and_returns_never_stops_the_game(
    build, bus, caplog, monkeypatch
):
    monkeypatch.setattr("hal.drivers.ssd1306.RENEW_SECONDS", 0)  # a still picture is not sent otherwise
    tracker = build.table.tracker
    assert not tracker.worker.flush(60)
    start_game(build, lambda: build.press(CW))
    for _ in range(2):
        assert plays_on(build)
        oled = bus.chips[0x3C] = Oled()
        run_until(build, lambda: tracker.shows_pictures)
        assert plays_on(build) and tracker.worker.flush(60)
        assert np.array_equal(oled.picture(), build.app.scene().tracker.picture)
        bus.chips.clear()
        run_until(build, lambda: not tracker.shows_pictures)
    assert plays_on(build)
    logged = warnings(caplog, "tracker", "setup") + warnings(caplog, "tracker")
    assert len(logged) == 3 and "nothing answers" in logged[0]


def test_gpio_racks_that_fail_and_return_never_stop_a_game_on_usb(build, header, hub, monkeypatch, caplog):
    pad, buttons = hub.plug("gamepad", "1-1.2"), build.table.racks[0].worker
    until(lambda: build.wait() or "usb:1-1.2" in build.app.racks.present)

    def press():
        pad.press(304)
        pad.release(304)
        until(lambda: len(build.table.racks[1]._reader.news) == 2)
        build.wait(4)

    start_game(build, press)
    with monkeypatch.context() as broken:
        broken.setattr(header.factory.pin_class, "_get_state", lambda _: 1 / 0)
        until(lambda: not buttons.working)
        match = build.app.screen.session.match
        before = match.ticks
        until(lambda: build.wait() or "gpio:1" not in build.app.racks.present)
        assert match.ticks > before and build.app.screen.playing
    until(lambda: buttons.working)
    assert plays_on(build) and "gpio:1" in build.app.racks.present
    assert len(warnings(caplog, "buttons")) == 1


def test_a_player_whose_own_rack_fails_finds_the_game_waiting_when_it_returns(build, header, monkeypatch):
    start_game(build, lambda: build.press(CW))
    play, buttons = build.app.screen, build.table.racks[0].worker
    with monkeypatch.context() as broken:
        broken.setattr(header.factory.pin_class, "_get_state", lambda _: 1 / 0)
        until(lambda: build.wait() or build.app.screen is not play)
    until(lambda: buttons.working)
    build.wait(60)
    build.press(CW)
    build.wait(200)
    assert build.app.screen is play and plays_on(build)


def test_with_no_gpio_chip_the_table_runs_and_says_so_once(
    tmp_path, header, bus, spidev, monkeypatch, caplog
):
    tries = []

    def absent():
        tries.append(None)
        raise HardwareError("no header")

    monkeypatch.setattr("hal.drivers.gpiochip.open_factory", absent)
    with closing(Build(tmp_path, header, spidev)) as build:
        until(lambda: build.wait() or len(tries) > 3)
        assert build.app.running and build.app.scene().grid.colours.any()
    assert warnings(caplog, "buttons") == ["buttons: no header"]


def test_broken_settings_that_were_never_good_are_not_called_the_last_good_ones(tmp_path):
    (tmp_path / "config.toml").write_text("[leds]\nbrightness = 'max'")
    assert settings_or_last_good(DataPaths.find(tmp_path))[1].startswith(
        "Using the default settings. config.toml"
    )
