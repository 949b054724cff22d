"""Bonus challenges: their kinds, rewards and times."""

from collections.abc import Callable
from typing import NamedTuple

from engine.errors import check_choice, check_range
from engine.match import TICKS_PER_SECOND
from engine.rng import Rng
from engine.tetrais.clears import Z_LINES_FROM, Clear

MILESTONE = 3  # score units
REWARDS = (5, 10, 15)
SECONDS = (20, 25, 30, 35)


class ChallengeKind(NamedTuple):
    """The kinds of clear that a challenge can ask for."""

    title: str
    least_depth: int
    met_by: Callable[[Clear], bool]


KINDS = {
    "one_x": ChallengeKind("X LINE", 1, lambda lock: lock.x >= 1 and lock.z == 0),
    "two_x": ChallengeKind("2 X LINES", 1, lambda lock: lock.x >= 2),
    "two_parallel": ChallengeKind("2 PARALLEL", 1, lambda lock: lock.x >= 2 or lock.z >= 2),
    "one_z": ChallengeKind("Z LINE", Z_LINES_FROM, lambda lock: lock.z >= 1 and lock.x == 0),
    "two_z": ChallengeKind("2 Z LINES", Z_LINES_FROM, lambda lock: lock.z >= 2),
    "cross": ChallengeKind(
        "CROSS", Z_LINES_FROM, lambda lock: lock.perpendicular or (lock.x >= 1 and lock.z >= 1)
    ),
}


def kinds_at(depth: int) -> list[str]:
    return [name for name, kind in KINDS.items() if depth >= kind.least_depth]


class Challenge(NamedTuple):
    """A clear that pays a bonus if it is made in time."""

    kind: str
    reward: int
    ticks: int  # that are left

    @classmethod
    def drawn(cls, rng: Rng, depth: int) -> "Challenge":
        return cls(rng.choice(kinds_at(depth)), rng.choice(REWARDS), rng.choice(SECONDS) * TICKS_PER_SECOND)

    @property
    def title(self) -> str:
        return f"{KINDS[self.kind].title} ({self.reward}x)"

    @property
    def seconds(self) -> int:
        """Rounded up, as a countdown shows them."""
        return -(-self.ticks // TICKS_PER_SECOND)

    def met_by(self, lock: Clear) -> bool:
        return KINDS[self.kind].met_by(lock)

    def check(self, depth: int) -> None:
        check_choice(f"a challenge's kind at depth {depth}", self.kind, kinds_at(depth))
        check_choice("a challenge's reward", str(self.reward), [str(reward) for reward in REWARDS])
        check_range("a challenge's ticks", self.ticks, 1, max(SECONDS) * TICKS_PER_SECOND)
