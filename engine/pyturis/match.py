"""Pyturis as a match: what its menu chooses, and the game that follows from that."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import check_choice
from engine.match import Setup
from engine.pyturis.game import DIFFICULTIES, Pyturis
from engine.single import SingleMatch

Level = Literal["easy", "medium", "hard", "expert"]


@dataclass(frozen=True, slots=True)
class PyturisOptions:
    """What was chosen for a game of Pyturis."""

    difficulty: Level = "medium"
    acceleration: bool = False

    def __post_init__(self) -> None:
        check_choice("the difficulty of Pyturis", self.difficulty, DIFFICULTIES)


class PyturisMatch(SingleMatch[Pyturis]):
    """A game of Pyturis as a match with one seat."""

    def __init__(self, setup: Setup[PyturisOptions]) -> None:
        options, handling = setup.options, setup.seats[0].handling
        game = Pyturis(setup.seed, options.difficulty, options.acceleration, handling=handling)
        super().__init__(setup, game)
