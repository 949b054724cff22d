"""The terminal view on a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hal import HardwareError
from sim import MockTable
from sim.terminal import Terminal
from sim.terminal.terminal import LEAVE
from tests.sim.emulator import Emulator

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

# Shows its last press, and never closes the Terminal: that must not matter.
PROGRAM = """
import signal
import time
from hal import Action, Scene
from hal.scene import Panel
from sim import MockTable
from sim.terminal import Terminal

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
terminal, last = Terminal(MockTable()), "nothing"
while True:
    for event in terminal.poll():
        if event.action is Action.QUIT:
            raise SystemExit
        if event.char == "!":
            raise RuntimeError("crash")
        if event.action is Action.PRESS:
            last = event.key
    terminal.show(Scene(panels=(Panel("Keys", note=f"pressed {last}"),)))
    time.sleep(0.002)
"""


class Session:
    def __init__(self):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.modes = termios.tcgetattr(self.slave)
        self.received = b""
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-c", PROGRAM],
            stdin=self.slave,
            stdout=self.slave,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"TERM": "xterm"},
            cwd=Path(__file__).parents[2],
        )

    def screen(self):
        text = self.received.decode(errors="ignore")
        whole = text if text.endswith(LEAVE) else text[: text.rfind("\x1b")]
        return Emulator(120, 40).feed(whole)

    def read_until(self, done):
        while not done():
            assert select.select([self.master], [], [], 60)[0], self.screen().text
            self.received += os.read(self.master, 65536)

    def wait_for(self, words):
        def shown():
            text = self.received.decode(errors="ignore")
            try:
                return words in Emulator(120, 40).feed(text).text
            except AssertionError:  # the read ended inside an escape code
                return False

        self.read_until(shown)


@pytest.fixture
def session():
    running = Session()
    try:
        running.wait_for("pressed nothing")
        yield running
    finally:
        running.process.kill()
        running.process.wait()
        os.close(running.master)
        os.close(running.slave)


def test_keys_reach_the_game_and_the_page_follows_the_size(session):
    for typed, key in ((b"\x1b[D", "left"), (b"\x1b", "back"), (b" ", "hard")):
        os.write(session.master, typed)
        session.wait_for(f"pressed {key}")
    termios.tcsetwinsize(session.slave, (10, 70))
    session.wait_for("This terminal is 70x10")
    termios.tcsetwinsize(session.slave, (40, 120))
    session.wait_for("pressed hard")
    assert session.screen().text.splitlines()[8][20] == "▐"


@pytest.mark.parametrize(("ending", "status"), ((b"\x03", 0), (b"!", 1), ("SIGTERM", 143), ("SIGHUP", 129)))
def test_the_terminal_is_put_back_however_the_program_ends(session, ending, status):
    assert termios.tcgetattr(session.slave) != session.modes
    assert session.screen().modes != Emulator().modes
    if isinstance(ending, bytes):
        os.write(session.master, ending)
    else:
        session.process.send_signal(getattr(signal, ending))
    session.read_until(lambda: session.received.endswith(LEAVE.encode()))
    assert session.process.wait(60) == status
    assert termios.tcgetattr(session.slave) == session.modes
    assert session.screen().modes == Emulator().modes


def test_a_stalled_line_does_not_stall_the_game(session):
    termios.tcflow(session.slave, termios.TCOOFF)
    os.write(session.master, b"\x0c")
    time.sleep(0.1)  # for the redraw to get stuck
    os.write(session.master, b"\x03")
    assert session.process.wait(60) == 0
    assert termios.tcgetattr(session.slave) == session.modes


def test_without_a_terminal_the_message_points_to_headless(capsys):
    with pytest.raises(HardwareError, match="--headless"):
        Terminal(MockTable())
