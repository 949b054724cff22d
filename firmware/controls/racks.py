"""Which racks are there, and which of their keys have been down for too long to be meant."""

from engine.match import TICKS_PER_SECOND
from hal import Action, Key, RackEvent, RackInfo

STUCK_TICKS = 30 * TICKS_PER_SECOND


class Racks:
    """Follows the events of all racks, to say which are present and when one was last pressed."""

    def __init__(self) -> None:
        self.now = 0  # ticks since the program started
        self.idle = 0  # ticks since the last press
        self.present: dict[str, RackInfo] = {}  # in the order they came
        self.seen: set[str] = set()
        self.used: set[str] = set()  # those that have pressed
        self.last: RackInfo | None = None  # the one that pressed last
        self._down: dict[tuple[str, Key], tuple[RackInfo, int]] = {}

    def tick(self) -> None:
        self.now += 1
        self.idle += 1

    def note(self, event: RackEvent) -> None:
        rack = event.rack
        if event.action is Action.LEAVE:
            self.present.pop(rack.id, None)
            self._down = {which: since for which, since in self._down.items() if which[0] != rack.id}
            if self.last is not None and self.last.id == rack.id:
                self.last = None
            return
        self.present[rack.id] = rack
        self.seen.add(rack.id)
        if event.action is Action.PRESS:
            self.last, self.idle = rack, 0
            self.used.add(rack.id)
            if event.key is not None:
                self._down[rack.id, event.key] = rack, self.now
        elif event.action is Action.RELEASE and event.key is not None:
            self._down.pop((rack.id, event.key), None)

    def ordinal(self, rack: RackInfo) -> int | None:
        """Its place among the table's own racks, which is the seat that it gets if that is free."""
        own = [each.id for each in self.present.values() if not each.guest]
        return own.index(rack.id) if rack.id in own else None

    def stuck(self) -> list[RackEvent]:
        """A release for each key that has stuck, after which it is ignored until it is pressed again."""
        return [
            RackEvent(rack, Action.RELEASE, key)
            for (_, key), (rack, since) in self._down.items()
            if self.now - since >= STUCK_TICKS
        ]
