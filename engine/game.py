"""What the three games have in common."""

from abc import ABC, abstractmethod

from engine.buttons import Button, check_button
from engine.match import Outcome

_PLAYING = Outcome.PLAYING  # a global is quicker to look up than a member


class BaseGame(ABC):
    """A game that is played by pressing buttons and letting ticks pass."""

    outcome: Outcome
    piece: object

    @property
    def over(self) -> bool:
        return self.outcome is not _PLAYING

    def stop(self, outcome: Outcome = Outcome.LOST) -> None:
        """End the game as it stands, unless it is over already."""
        if not self.over:
            self.piece, self.outcome = None, outcome

    def tap(self, button: Button) -> None:
        """Press and release a button, with no time between."""
        try:
            self.press(button)
        except TypeError:  # a list of buttons, say, cannot even be looked up
            check_button(button)
            raise
        self.release(button)

    @abstractmethod
    def press(self, button: Button) -> None:
        """Push a button down. It stays down, and may repeat, until it is released."""

    @abstractmethod
    def release(self, button: Button) -> None:
        """Let a button come up."""

    @abstractmethod
    def tick(self) -> None:
        """Let a sixtieth of a second pass."""
