"""What a puzzle is: obstacles, a hand of pieces, and perhaps a way to win."""

from dataclasses import dataclass

from engine.errors import RuleError, check_choice, check_range
from engine.match import Skill
from engine.piece import Piece
from engine.shapes import OBSTACLE, SHAPES
from engine.well import Well

WIDTH, HEIGHT = 12, 24
MOST_PIECES = 100
MOST_NAME, MOST_NOTE, MOST_MOVE = 80, 300, 1000  # characters


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A well of obstacles, and the hand of pieces that must clear them."""

    name: str
    hand: tuple[str, ...]
    well: tuple[str, ...]  # top row first; the last lies on the floor
    note: str = ""
    solution: tuple[str, ...] = ()  # a line of words for each piece; only trusted once it is seen to win

    def __post_init__(self) -> None:
        check_range("the length of the name", len(self.name), 1, MOST_NAME)
        check_range("the length of the note", len(self.note), 0, MOST_NOTE)
        check_range("the number of pieces in the hand", len(self.hand), 1, MOST_PIECES)
        check_range("the number of moves in the solution", len(self.solution), 0, MOST_PIECES)
        for name in self.hand:
            check_choice("a piece", name, SHAPES)
        for move in self.solution:
            check_range("the length of a move", len(move), 1, MOST_MOVE)
        well = self.make_well()
        if not well.bits:
            raise RuleError("the picture has no obstacle; draw at least one '#'")
        if not Piece(SHAPES[self.hand[0]], well).fits():
            raise RuleError(f"the first piece, {self.hand[0]}, cannot spawn; keep the top's middle free")

    def make_well(self) -> Well:
        well = Well(WIDTH, HEIGHT)
        well.paint(self.well, OBSTACLE)
        return well


@dataclass(frozen=True, slots=True)
class PuzzleOptions:
    """The puzzle of a match, as a replay stores it."""

    puzzle: Puzzle
    endless: Skill | None = None  # the difficulty at which it was generated
