"""The results of the doctor's checks."""

from dataclasses import dataclass
from enum import StrEnum

from firmware.service import boot

INSTALLER = "sudo python3 systemd/install.py"
REINSTALL = f"In the Tetrix XL checkout, run: {INSTALLER}"


class Status(StrEnum):
    """How serious a result is."""

    OK = "ok"
    WARN = "warn"  # the table can be played, or the check could not be made
    FAIL = "fail"


@dataclass(frozen=True, slots=True)
class Verdict:
    """What one check found, and how to fix it."""

    status: Status
    detail: str
    fix: str


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict together with the name of its check, as the doctor reports it."""

    check: str
    status: Status
    detail: str
    fix: str  # "" when all is well


def ok(detail: str) -> Verdict:
    return Verdict(Status.OK, detail, "")


def warn(detail: str, fix: str) -> Verdict:
    return Verdict(Status.WARN, detail, fix)


def fail(detail: str, fix: str) -> Verdict:
    return Verdict(Status.FAIL, detail, fix)


def add_to_config(*lines: str) -> str:
    return f"End {boot.CONFIG} with the lines `[all]`, `{'`, `'.join(lines)}`, then: sudo reboot"
