"""How long frames take, so that an owner can measure a real table."""

from collections import deque
from typing import NamedTuple

from engine.match import TICKS_PER_SECOND

KEPT = 60 * TICKS_PER_SECOND


class Report(NamedTuple):
    """How many milliseconds of work the frames took."""

    frames: int
    mean: float
    p99: float
    worst: float
    late: int  # frames that took longer than a tick

    def __str__(self) -> str:
        return (
            f"{self.frames} frames: mean {self.mean:.2f} ms, 99th percentile {self.p99:.2f} ms, "
            f"worst {self.worst:.2f} ms, {self.late} late"
        )


class FrameTimes:
    """The last minute of frames in which a game was running."""

    def __init__(self) -> None:
        self.seconds: deque[float] = deque(maxlen=KEPT)

    def report(self) -> Report | None:
        times = sorted(1000 * each for each in self.seconds)
        if not times:
            return None
        late = sum(each > 1000 / TICKS_PER_SECOND for each in times)
        return Report(len(times), sum(times) / len(times), times[len(times) * 99 // 100], times[-1], late)
