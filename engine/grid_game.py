"""The one class that an add-on needs to put a game of its own on the table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from engine.buttons import Button
from engine.match import Outcome
from engine.rng import Rng


class GridGame(ABC):
    """A game for one player on the grid of LEDs. Replays and resuming play it again, so it must follow from
    its seed, its buttons and its ticks alone."""

    title: ClassVar[str]
    buttons: ClassVar[Mapping[Button, str]]  # what each does; of LEFT, RIGHT, UP, DOWN and HARD
    about: ClassVar[str] = ""  # how to play, in a sentence or two
    icon: ClassVar[str] = ""  # up to 8 rows of up to 8 `#` and `.`, parted by `/` or spaces
    colour: ClassVar[tuple[int, int, int]] = (255, 255, 255)
    version: ClassVar[int] = 1  # of its rules

    def __init__(self, seed: int = 0) -> None:
        self.width, self.height = 12, 24
        self.score = 0
        self.outcome = Outcome.PLAYING
        self.__rng = Rng(seed, "grid game")

    def random(self, limit: int) -> int:
        """Return a whole number from 0 up to, but not including, `limit`. A seed always gives the same."""
        return self.__rng.below(limit)

    @abstractmethod
    def press(self, button: Button) -> None:
        """One of `buttons` has gone down."""

    def release(self, button: Button) -> None:
        """A button that was pressed has come up."""
        return

    @abstractmethod
    def tick(self) -> None:
        """A sixtieth of a second has passed. The game ends when it changes its `outcome`."""

    @abstractmethod
    def draw(self) -> Mapping[tuple[int, int], tuple[int, int, int]]:
        """Return the red, green and blue of each lit (x, y), from the bottom left. Change nothing."""

    def figures(self) -> Mapping[str, int | str]:
        """Return up to three things to show beside the score, such as {"Lives": 3}. Change nothing."""
        return {}

    def autoplay(self) -> Button | None:
        """Return what a bot would tap in this tick. Change nothing, and do not call `random`."""
        return None
