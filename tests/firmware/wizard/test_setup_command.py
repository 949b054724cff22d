"""`tetrix-xl setup` as a real process, beside a stand-in for systemctl."""

import signal
import subprocess
import sys

import pytest

from firmware.settings import file
from firmware.wizard.shell import Shell
from hal import Scene
from tests.hal.fakes.pi import until

MAIN = "from firmware.cli import main; main()"
SYSTEMCTL = """#!/bin/sh
echo "$2" >> "$FAKE_PI/orders"
[ "$2" = is-active ] && echo "$FAKE_STATE"
[ "$2" != "$FAKE_REFUSES" ] || { echo "Access denied" >&2; exit 1; }
"""


@pytest.fixture
def orders(pi):
    """Runs with nothing else on the path, so that the real systemctl cannot be reached."""
    (pi.folder / "systemctl").write_text(SYSTEMCTL)
    (pi.folder / "systemctl").chmod(0o755)
    pi.environment |= {"PATH": str(pi.folder), "FAKE_STATE": "active", "GPIOZERO_PIN_FACTORY": "mock"}
    return lambda: (pi.folder / "orders").read_text().split()


def test_it_borrows_the_table_from_the_service_and_takes_typed_answers(pi, orders, tmp_path):
    process = pi.start(MAIN, "setup", "--data-dir", tmp_path, stdin=subprocess.PIPE)
    output = process.communicate("n\nY\nno\nyes\nn\ny\ny\ny\ny\ny\n", timeout=60)[0]
    assert process.returncode == 0, output
    assert "Does the arrow point up?" in output and "Saved in" in output
    leds = file.load(tmp_path / "config.toml").leds
    assert (leds.runs, leds.serpentine, leds.start, leds.order) == ("columns", True, "bottom-left", "RGB")
    assert orders() == ["is-active", "stop", "start"]
    assert pi.last_frame() == bytes(864)


def test_answers_typed_ahead_wait_for_a_frame_however_many_ticks_pass(tmp_path, monkeypatch):
    (tmp_path / "typed").write_text("y\nn\n")
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        shell = Shell(lambda: True)
        for char in "yn":
            assert not any(shell.poll() for _ in range(15))
            shell.show(Scene())
            assert [event.char for event in until(shell.poll)] == [char]


def test_ctrl_c_saves_nothing_and_still_gives_the_table_back(pi, orders, tmp_path):
    process = pi.start(MAIN, "setup", "--data-dir", tmp_path, stdin=subprocess.PIPE)
    until(lambda: any(pi.last_frame()))
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert "Nothing was changed" in process.communicate()[0]
    assert orders() == ["is-active", "stop", "start"]
    assert not (tmp_path / "config.toml").exists()


def test_a_stopped_service_stays_stopped(pi, orders, tmp_path):
    pi.environment["FAKE_STATE"] = "inactive"
    process = pi.start(MAIN, "setup", "--test", "walk", "--data-dir", tmp_path, stdin=subprocess.PIPE)
    until(lambda: any(pi.last_frame()))
    assert "LED 1 of 288" in process.communicate("q\n", timeout=60)[0]
    assert (process.returncode, orders()) == (0, ["is-active"])


def test_a_refusal_to_stop_the_service_gives_the_command_and_leaves_the_leds_alone(pi, orders, tmp_path):
    pi.environment["FAKE_REFUSES"] = "stop"
    status, output = pi.run(MAIN, "setup", "--data-dir", tmp_path)
    assert status == 2
    assert "Access denied" in output and "sudo systemctl stop" in output
    assert pi.device.read_bytes() == b""
