"""TetrAIs as a match: what can be chosen, and the game that follows from that."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import check_choice, check_range
from engine.match import Setup
from engine.single import SingleMatch
from engine.tetrais.game import DIFFICULTIES, Tetrais
from engine.tetrais.space import MOST_DEPTH

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True, slots=True)
class TetraisOptions:
    """What was chosen for a game of TetrAIs."""

    depth: int = MOST_DEPTH
    difficulty: Level = "easy"

    def __post_init__(self) -> None:
        check_range("the depth", self.depth, 1, MOST_DEPTH)
        check_choice("the difficulty of TetrAIs", self.difficulty, DIFFICULTIES)


class TetraisMatch(SingleMatch[Tetrais]):
    """A game of TetrAIs as a match with one seat."""

    def __init__(self, setup: Setup[TetraisOptions]) -> None:
        options, handling = setup.options, setup.seats[0].handling
        super().__init__(setup, Tetrais(setup.seed, options.depth, options.difficulty, handling=handling))
