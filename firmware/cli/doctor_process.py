"""The doctor for the table's own screens: `tetrix-xl doctor --json`, run as a process of its own.

The checks load hardware libraries and open the I2C bus. Inside the table's process they would share those
libraries' state with its drivers, and its one interpreter lock with the loop.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Event

import msgspec

from firmware.files.text import InputError
from firmware.owner.context import Diagnosis
from firmware.settings.paths import DataPaths

PATIENCE_SECONDS = 90
GLANCE_SECONDS = 0.1
NICENESS = 10  # the service's own is below zero, and a child would inherit that


class _Report(msgspec.Struct):
    findings: list[Diagnosis]


def _output(doctor: subprocess.Popen[bytes], cancelled: Event) -> tuple[bytes, bytes]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not cancelled.is_set() and time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return doctor.communicate(timeout=GLANCE_SECONDS)
    doctor.kill()
    raise InputError(f"The doctor was cancelled, or did not finish in {PATIENCE_SECONDS} seconds.")


def ask_doctor(paths: DataPaths, cancelled: Event) -> list[Diagnosis]:
    """Blocks until the doctor is done. Raises InputError or OSError if it gives no findings.

    Once `cancelled`, the doctor is ended, so that its lock on the scores cannot hold up the next game's save.
    """
    command = [sys.executable, "-m", "firmware", "doctor", "--json", "--data-dir", str(paths.data)]
    if paths != DataPaths.find(
        paths.data
    ):  # a settings file that is named must exist, but the usual need not
        command += ["--config", str(paths.config)]
    pipe = subprocess.PIPE
    # A hardware library may write into the working directory as it loads, so that must not be the table's.
    with (
        TemporaryDirectory(prefix="tetrix-xl-") as scratch,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=scratch) as doctor,
    ):
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, doctor.pid, NICENESS)
        printed, errors = _output(doctor, cancelled)
    try:
        # A hardware library may print a line of its own first.
        return msgspec.json.decode(printed.strip().rpartition(b"\n")[2], type=_Report).findings
    except msgspec.DecodeError:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"The doctor stopped: {cause or f'exit status {doctor.returncode}'}") from None
