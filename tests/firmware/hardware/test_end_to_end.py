"""From a finger on a GPIO pin to the light of the LEDs and the tracker, and the table as a real process."""

import signal
import socket
from contextlib import closing

import numpy as np
import pytest

from firmware.ui.play import PlayScreen
from tests.firmware.wizard.maker import Build
from tests.hal.fakes.i2c import Oled
from tests.hal.fakes.pi import picture, spi_frames, until

LEFT, RIGHT, CW, DROP = 5, 6, 13, 26
MAIN = "from firmware.cli import main; main()"


def test_gpio_presses_play_a_game_that_spi_and_i2c_traffic_show(tmp_path, header, bus, spidev):
    oled = bus.chips[0x3C] = Oled()

    def seen():
        """What the wires say, after checking it against the Scene."""
        build.settle()
        assert build.table.tracker.worker.flush(60)
        scene, leds = build.app.scene(), picture(spi_frames(spidev.read_bytes()[-8192:])[-1])
        driven = (102 * (scene.grid.colours / 255) ** 2.2).round()
        assert np.array_equal(leds, np.maximum(driven, scene.grid.colours >= 20))
        assert np.array_equal(oled.picture(), scene.tracker.picture)
        return leds, oled.picture()

    with closing(Build(tmp_path, header, spidev)) as build:
        assert build.table.tracker.worker.flush(60)
        _, menu = seen()
        for _ in range(5):
            if not isinstance(build.app.screen, PlayScreen):
                build.press(CW)
        while not build.app.screen.playing:
            build.wait()
        game = build.app.screen.session.match.games[0]
        _, before = seen()
        build.press(LEFT, 40)
        build.press(DROP)
        build.wait(30)
        leds, after = seen()
        stack = {(23 - y, x) for y in range(24) for x, kind in enumerate(game.well.row(y)) if kind}
        assert 4 <= len(stack) <= 6 and min(x for _, x in stack) == 0 and max(y for y, _ in stack) == 23
        brightest_first = np.argsort(-(leds[16:] @ [0.2126, 0.7152, 0.0722]), axis=None)[: len(stack)]
        assert {(16 + cell // 12, cell % 12) for cell in brightest_first.tolist()} == stack
        assert menu.any() and (before != menu).any() and (after != before).any()
    assert spi_frames(spidev.read_bytes()[-8192:])[-1] == bytes(864)
    assert not oled.picture().any()


@pytest.fixture
def run(pi, tmp_path):
    pi.environment["GPIOZERO_PIN_FACTORY"] = "mock"
    return lambda *words, code=MAIN, **options: pi.start(
        code, "run", "--data-dir", tmp_path, *words, **options
    )


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_the_leds_black_with_status_0_even_in_an_unwritable_directory(pi, run, number):
    process = run("--mode", "marathon", cwd="/proc")
    until(lambda: any(pi.last_frame()))
    process.send_signal(number)
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 0 and "Traceback" not in output
    assert pi.last_frame() == bytes(864)


def test_an_exception_leaves_the_leds_black(pi, run):
    crash = "import signal; signal.signal(signal.SIGUSR1, lambda *_: 1 / 0)"
    process = run(code=f"{crash}; {MAIN}")
    until(lambda: any(pi.last_frame()))
    process.send_signal(signal.SIGUSR1)
    assert "ZeroDivisionError" in process.communicate(timeout=60)[0]
    assert pi.last_frame() == bytes(864)


@pytest.fixture
def service(pi, run, tmp_path_factory):
    """Starts the table as systemd does, and returns once it is ready."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        pi.environment["NOTIFY_SOCKET"] = str(tmp_path_factory.mktemp("n") / "s")
        systemd.bind(pi.environment["NOTIFY_SOCKET"])
        systemd.settimeout(60)

        def start():
            process = run()
            until(lambda: b"READY=1" in systemd.recv(256))
            return process

        yield start


def test_under_systemd_it_reports_ready_and_lights_up_with_the_wizard_when_spi_appears(pi, service):
    pi.device.unlink()
    process = service()
    pi.device.touch()
    until(lambda: any(pi.last_frame()))
    assert np.flatnonzero(picture(pi.last_frame()).any(axis=2)).tolist() == [0, 1, 2, 3, 4, 5]
    process.terminate()
    assert process.communicate(timeout=60)[0].count("/dev/spidev0.0 does not exist") == 1


def test_a_service_whose_leds_never_came_stops_cleanly_having_said_each_thing_once(pi, service, tmp_path):
    (tmp_path / "config.last-good.toml").write_text(
        '[[leds.panels]]\nshows = "well"\nwidth = 12\nheight = 24'
    )
    (tmp_path / "config.toml").write_text("[leds]\nbrightness = 'max'")
    pi.device.unlink()
    process = service()
    process.terminate()
    log = process.communicate(timeout=60)[0]
    assert process.returncode == 0 and "Traceback" not in log
    for words in ("Using the last good settings", "576 LEDs carries only", "spidev0.0 does not exist"):
        assert log.count(words) == 1


def test_blank_darkens_the_device_that_the_settings_name_though_their_map_has_gone(pi, tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(10)
        (tmp_path / "config.toml").write_text(
            f'[leds]\ndriver = "ddp"\nhost = "127.0.0.1"\nport = {wled.getsockname()[1]}\nmap = "gone.json"'
        )
        assert pi.run(MAIN, "blank", "--data-dir", tmp_path) == (0, "")
        assert wled.recv(2000)[10:] == bytes(864)


def test_from_a_shell_with_no_leds_it_says_so_with_status_2(pi, run):
    pi.device.unlink()
    process = run()
    output = process.communicate(timeout=60)[0]
    assert process.returncode == 2
    assert "/dev/spidev0.0 does not exist" in output and "tetrix-xl sim" in output
