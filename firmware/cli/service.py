"""Borrowing the table from the installed service."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import click

from firmware.service.pi import SERVICE
from hal import HardwareError

_RUNNING = ("active", "activating", "reloading")


def _systemctl(verb: str) -> subprocess.CompletedProcess[str]:
    command = ["systemctl", "--no-ask-password", verb, SERVICE]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")


def _order(verb: str) -> None:
    done = _systemctl(verb)
    if done.returncode != 0:
        reason = " ".join(done.stderr.split())
        raise HardwareError(f"cannot {verb} the service ({reason}). Run: sudo systemctl {verb} {SERVICE}")


@contextmanager
def service_stopped() -> Iterator[None]:
    """If the service has the table, borrow it, and give it back whatever happens."""
    try:
        running = _systemctl("is-active").stdout.strip() in _RUNNING
    except OSError:  # no systemd
        running = False
    if not running:
        yield
        return
    _order("stop")
    try:
        click.echo("The service is stopped until this ends.")
        yield
    finally:
        _order("start")
