"""The store as the loop sees it: no call waits for the disk, and a fault is a warning."""

from collections.abc import Callable
from typing import TypeVar

from firmware.files.text import InputError
from firmware.storage.database import StoreError
from firmware.storage.folder import DataFolder
from firmware.storage.store import Store

T = TypeVar("T")


class AsyncStore:
    """Puts questions to the score store on the worker's thread."""

    def __init__(self, folder: DataFolder) -> None:
        self._jobs, self._alerts = folder.jobs, folder.alerts
        self._store = Store(folder.paths.scores, self._warn)

    def ask(self, question: Callable[[Store], T], then: Callable[[T | None], object] | None = None) -> None:
        """`then` gets the answer on the loop's thread, or None after a fault."""

        def job() -> T | None:
            try:
                return question(self._store)
            except (StoreError, InputError) as error:
                self._warn(
                    f"Scores are not being kept: {error}" if isinstance(error, StoreError) else str(error)
                )
                return None

        self._jobs.run(job, then)

    def _warn(self, text: str) -> None:
        self._jobs.post(lambda: self._alerts.warn_once(text))

    def close(self) -> None:
        self._jobs.run(self._store.close)
