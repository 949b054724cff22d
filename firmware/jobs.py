"""Slow jobs, run in order off the loop's thread. Their answers come back on it."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class BackgroundJobs:
    """One worker thread, and the answers that wait to be delivered on the loop's thread."""

    def __init__(self, threaded: bool = True) -> None:
        """Without a thread each job is done at once, which a run on a virtual clock needs to repeat."""
        self._pool = ThreadPoolExecutor(1, "jobs") if threaded else None
        self._answers: deque[Callable[[], object]] = deque()

    def run(self, job: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """A job catches the faults that it expects. Any other is logged, and `then` is not called."""
        if self._pool is None:
            self._do(job, then)
        else:
            self._pool.submit(self._guarded, job, then)

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: have this called on the loop's."""
        self._answers.append(call)

    def deliver(self) -> None:
        while self._answers:
            self._answers.popleft()()

    def close(self) -> None:
        """Wait for every job."""
        if self._pool is not None:
            self._pool.shutdown()

    def _do(self, job: Callable[[], T], then: Callable[[T], object] | None) -> None:
        answer = job()
        if then is not None:
            self.post(partial(then, answer))

    def _guarded(self, job: Callable[[], T], then: Callable[[T], object] | None) -> None:
        try:
            self._do(job, then)
        except Exception:
            log.exception("a background job failed")
