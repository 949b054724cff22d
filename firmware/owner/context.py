"""What the owner's screens share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal

from firmware.jobs import BackgroundJobs
from firmware.owner.phones import OwnerPhones
from firmware.phones.switch import PhoneSwitch
from firmware.ui.mode import Catalogue
from firmware.ui.screen import Context


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """One of the doctor's findings, as `doctor --json` prints it."""

    check: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    fix: str


# It blocks until it is done or the event cancels it, and raises InputError if it has no findings.
Doctor = Callable[[Event], Sequence[Diagnosis]]


@dataclass(frozen=True, slots=True)
class OwnerTools:
    """All that the owner's screens work with.

    Their slow `jobs` have a worker of their own, so that a game that is being saved never waits behind one.
    """

    context: Context
    catalogue: Catalogue
    owners: OwnerPhones
    phones: PhoneSwitch
    jobs: BackgroundJobs
    doctor: Doctor | None
