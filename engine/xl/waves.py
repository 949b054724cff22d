"""A timetable of garbage that comes sooner each time."""


class Waves:
    """Says at which ticks a wave of garbage breaks."""

    def __init__(self, start: int, gap: int, keep: int, shortest: int) -> None:
        """Each gap lasts `keep` percent of the one before."""
        self.next = start
        self._gap, self._keep, self._shortest = gap, keep, shortest

    def breaks(self, tick: int) -> bool:
        if tick < self.next:
            return False
        self.next += self._gap
        self._gap = max(self._shortest, self._gap * self._keep // 100)
        return True
