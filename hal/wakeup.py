"""How an input ends the game loop's sleep, so that a press need not wait for the next tick."""

import sys
from contextlib import suppress
from math import inf
from threading import Lock
from time import monotonic, perf_counter, sleep

WINDOWS_STEP = 0.004  # Windows times a lock only to the nearest 16 ms, but a sleep exactly


class Wakeup:
    """A bell that inputs ring and the loop waits for. A ring that comes before the wait is not lost."""

    def __init__(self) -> None:
        self._silent = Lock()  # held until the bell rings; waiting for an Event costs several times as much
        self._silent.acquire()
        self._due = inf

    def ring(self) -> None:
        """Any thread may call this, once its news can be polled."""
        with suppress(RuntimeError):  # it is ringing already
            self._silent.release()

    def ring_at(self, time: float) -> None:
        """From the loop's thread: ring no later than this time on `monotonic`. It holds for one ring."""
        if time < self._due:
            self._due = time

    def wait(self, seconds: float) -> bool:
        """Sleep until the bell rings or the time is up, and say whether it rang."""
        until_due = self._due - monotonic()
        rang = self._rings_within(max(0.0, min(seconds, until_due))) or until_due <= seconds
        if rang:
            self._due = inf
        return rang

    def _rings_within(self, seconds: float) -> bool:
        if sys.platform != "win32":
            return self._silent.acquire(timeout=seconds)
        end = perf_counter() + seconds
        while not (rang := self._silent.acquire(blocking=False)) and (left := end - perf_counter()) > 0:
            sleep(min(left, WINDOWS_STEP))
        return rang
