"""Breaks off a call into an add-on that does not return."""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

LOOKS, LOOK_SECONDS = 4, 0.5  # counted and not timed, so that a laptop's sleep is no stall


class Stalled(BaseException):
    """This is raised inside the call. It is no Exception, so that the add-on's own handlers let it pass."""


class Guard:
    """Watches calls from a thread. Python code can be broken off; a call that blocks in C cannot."""

    def __init__(self) -> None:
        self._looks: dict[int, int] = {}  # how often each thread has been seen in its present call
        self._lock = threading.Lock()
        self._watching = False

    def call(self, work: Callable[[], T]) -> T:
        """Raises Stalled, or whatever `work` raises."""
        thread = threading.get_ident()
        with self._lock:
            self._looks[thread] = 0
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="guard", daemon=True).start()
        try:
            return work()
        finally:
            with self._lock:
                del self._looks[thread]

    def _watch(self) -> None:
        """The thread ends when it finds no call, so a table that plays no add-on has none."""
        while True:
            time.sleep(LOOK_SECONDS)
            with self._lock:
                if not self._looks:
                    self._watching = False
                    return
                for thread in self._looks:
                    self._looks[thread] += 1
                    if self._looks[thread] % LOOKS == 0:
                        interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                        interrupt(ctypes.c_ulong(thread), ctypes.py_object(Stalled))
