"""Warnings for the people at the table."""

import logging
from collections import deque

from firmware.files.text import plain

log = logging.getLogger(__name__)


class Alerts:
    """Logs each warning at once, and keeps it until the table can show it without interrupting a game."""

    def __init__(self) -> None:
        self.unread: deque[str] = deque(maxlen=8)
        self._told: set[tuple[str, int]] = set()

    def warn(self, text: str) -> None:
        log.warning("%s", plain(text))
        self.unread.append(plain(text))

    def warn_once(self, *texts: str, attempt: int = 0) -> None:
        """Skip those that have been told before. A new `attempt` number has them told again."""
        for text in texts:
            if (text, attempt) not in self._told:
                self._told.add((text, attempt))
                self.warn(text)
