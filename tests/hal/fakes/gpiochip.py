"""Runs a script in a process whose GPIO chip is the stand-in of gpiochip.c."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

PRELUDE = """
import ctypes, os, pathlib, time
import gpiozero.pins.local
from hal.drivers import gpiochip
from tests.hal.fakes.pi import until

gpiochip.DEVICES = pathlib.Path(os.environ["FAKE_CHIP"])
gpiozero.pins.local.get_pi_revision = lambda: 0x902120  # for gpiozero's own factories
kernel = ctypes.CDLL(None)

def move(pin, down, at=0.0):
    kernel.fake_press(pin, down, ctypes.c_longlong(round(at * 1e9)))
"""


@pytest.fixture(scope="session")
def chip_library(tmp_path_factory):
    pytest.importorskip("gpiod")
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    library = tmp_path_factory.mktemp("chip") / "gpiochip.so"
    source = Path(__file__).with_name("gpiochip.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-U_FORTIFY_SOURCE", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def on_chip(tmp_path, chip_library):
    """A function that runs the pieces of a script, and returns the lines that it printed."""
    (tmp_path / "gpiochip0").touch()
    environment = os.environ | {
        "FAKE_CHIP": str(tmp_path),
        "LD_PRELOAD": str(chip_library),
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }
    environment.pop("GPIOZERO_PIN_FACTORY", None)

    def run(*pieces, cwd=tmp_path):
        command = [sys.executable, "-c", "\n".join(map(dedent, (PRELUDE, *pieces)))]
        done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run
