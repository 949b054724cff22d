"""The few words that tell a player what has just happened, and what the game is about."""

from functools import lru_cache

from engine.match import TICKS_PER_SECOND
from engine.notices import Happening, Notice
from firmware.words import clock
from hal.scene import Row

SHOWN_TICKS, HURRIED_TICKS = 100, 45
MOST_WAITING = 3
HIGH_SCORE = Row("Goal", "High score")


def _words(notice: Notice, sender: str) -> str:
    match notice.what:
        case Happening.CLEARED:
            return f"{notice.label} +{notice.amount}".strip()
        case Happening.LEVEL_UP:
            return f"LEVEL {notice.amount}"
        case Happening.ATTACKED if sender:
            return f"{sender.upper()} SENT {notice.amount}"
    return notice.label


def endless_banner(ticks: int) -> tuple[Row, ...]:
    """Return the banner of a game that goes on until it is lost."""
    return _endless_banner(ticks - ticks % TICKS_PER_SECOND)


@lru_cache(maxsize=2)
def _endless_banner(ticks: int) -> tuple[Row, ...]:
    return HIGH_SCORE, Row("Time", clock(ticks))


class StatusLine:
    """Shows each message for long enough to be read. When too many wait, the oldest is dropped."""

    def __init__(self) -> None:
        self._texts = [""]  # the one on show, then those that wait
        self._since = -SHOWN_TICKS
        self.quiet_at = 0  # from this tick on there is certainly nothing to show

    def notice(self, notice: Notice, now: int, sender: str = "") -> None:
        """`sender` names the seat that an attack came from."""
        if words := _words(notice, sender):
            self.text(now)
            if len(self._texts) == 1:
                self._since = max(self._since, now - HURRIED_TICKS)
            self._texts[1:] = [*self._texts[1:], words][-MOST_WAITING:]
            self.quiet_at = now + MOST_WAITING * HURRIED_TICKS + SHOWN_TICKS

    def text(self, now: int) -> str:
        while len(self._texts) > 1 and now - self._since >= HURRIED_TICKS:
            del self._texts[0]
            self._since += HURRIED_TICKS
        return self._texts[0] if now - self._since < SHOWN_TICKS else ""
