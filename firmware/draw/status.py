"""The few words that tell a player what has just happened."""

from engine.notices import Happening, Notice

SHOWN_TICKS, HURRIED_TICKS = 100, 45
MOST_WAITING = 3


def _words(notice: Notice) -> str:
    match notice.what:
        case Happening.CLEARED:
            return f"{notice.label} +{notice.amount}".strip()
        case Happening.LEVEL_UP:
            return f"LEVEL {notice.amount}"
        case Happening.ATTACKED if notice.source is not None:
            return f"P{notice.source + 1} SENT {notice.amount}"
    return notice.label


class StatusLine:
    """Shows each message for long enough to be read. When too many wait, the oldest is dropped."""

    def __init__(self) -> None:
        self._texts = [""]  # the one on show, then those that wait
        self._since = -SHOWN_TICKS

    def notice(self, notice: Notice, now: int) -> None:
        if words := _words(notice):
            self.text(now)
            if len(self._texts) == 1:
                self._since = max(self._since, now - HURRIED_TICKS)
            self._texts[1:] = [*self._texts[1:], words][-MOST_WAITING:]

    def text(self, now: int) -> str:
        while len(self._texts) > 1 and now - self._since >= HURRIED_TICKS:
            del self._texts[0]
            self._since += HURRIED_TICKS
        return self._texts[0] if now - self._since < SHOWN_TICKS else ""
