"""The doctor for the table's own screens: `tetrix-xl doctor --json`, run as a process of its own.

The checks load hardware libraries and open the I2C bus. Inside the table's process they would share those
libraries' state with its drivers, and its one interpreter lock with the loop.
"""

import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory

import msgspec

from firmware.files.text import InputError
from firmware.owner.context import Diagnosis
from firmware.settings.paths import DataPaths

PATIENCE_SECONDS = 90
NICENESS = 10  # the service's own is below zero, and a child would inherit that


class _Report(msgspec.Struct):
    findings: list[Diagnosis]


def ask_doctor(paths: DataPaths) -> list[Diagnosis]:
    """Blocks until the doctor is done. Raises InputError or OSError if it gives no findings."""
    command = [sys.executable, "-m", "firmware", "doctor", "--json"]
    command += ["--data-dir", str(paths.data), "--config", str(paths.config)]
    pipe = subprocess.PIPE
    # lgpio makes a pipe in the working directory as it loads, which must not replace the table's.
    with (
        TemporaryDirectory(prefix="tetrix-xl-") as scratch,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, cwd=scratch) as doctor,
    ):
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, doctor.pid, NICENESS)
        try:
            printed, errors = doctor.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            doctor.kill()
            raise InputError(f"The doctor did not finish in {PATIENCE_SECONDS} seconds.") from None
    try:
        # A hardware library may print a line of its own first.
        return msgspec.json.decode(printed.strip().rpartition(b"\n")[2], type=_Report).findings
    except msgspec.DecodeError:
        cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"The doctor stopped: {cause or f'exit status {doctor.returncode}'}") from None
