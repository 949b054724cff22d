"""A puzzle while it is being made, when it may still lack obstacles or a hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import dropwhile

from engine.puzzle.position import ROW, STRIDE, piece_in
from engine.puzzle.puzzle import HEIGHT, WIDTH, Puzzle
from engine.shapes import SHAPES

EMPTY_ROW, FULL_ROW = "." * WIDTH, "#" * WIDTH


@dataclass(frozen=True, slots=True)
class Draft:
    """The parts of a Puzzle, with none of its rules enforced. `x` counts from the left and `y` from the
    floor. Each edit returns a new draft."""

    name: str = ""
    hand: tuple[str, ...] = ()
    well: tuple[str, ...] = ()  # top row first; the last lies on the floor
    note: str = ""
    solution: tuple[str, ...] = ()  # only trusted once it is seen to win

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Draft":
        return cls(puzzle.name, puzzle.hand, puzzle.well, puzzle.note, puzzle.solution)

    def row(self, y: int) -> str:
        return self.well[-1 - y] if y < len(self.well) else EMPTY_ROW

    def filled(self, x: int, y: int) -> bool:
        return self.row(y)[x] == "#"

    def with_row(self, y: int, row: str) -> "Draft":
        if row == self.row(y):
            return self
        rows = (row if at == y else self.row(at) for at in reversed(range(HEIGHT)))
        return replace(self, well=tuple(dropwhile(EMPTY_ROW.__eq__, rows)), solution=())

    def with_cell(self, x: int, y: int, filled: bool) -> "Draft":
        row = self.row(y)
        return self.with_row(y, row[:x] + ".#"[filled] + row[x + 1 :])

    def with_hand(self, hand: Iterable[str], solution: Iterable[str] = ()) -> "Draft":
        """Without a new solution the old one stays, since it may still win and save a long search."""
        return replace(self, hand=tuple(hand), solution=tuple(solution) or self.solution)

    @property
    def bits(self) -> int:
        """The obstacles, laid out as in a Well."""
        rows = (int(row[::-1].replace("#", "1").replace(".", "0"), 2) for row in reversed(self.well))
        return sum(row << y * STRIDE for y, row in enumerate(rows))

    @property
    def goal(self) -> int:
        """Every cell of each row that has an obstacle."""
        return sum(ROW << y * STRIDE for y, row in enumerate(reversed(self.well)) if "#" in row)

    @property
    def gaps(self) -> int:
        """How many cells a player has to fill."""
        return sum(row.count(".") for row in self.well if "#" in row)

    @property
    def cells_in_hand(self) -> int:
        return sum(SHAPES[name].size for name in self.hand)

    def well_fault(self) -> str:
        """Say why no hand would make a puzzle of these obstacles, or return ""."""
        if not self.goal:
            return "Draw some obstacles first."
        return "A row is full. Make a gap in it." if FULL_ROW in self.well else ""

    def fault(self) -> str:
        """Say why this is not yet a puzzle, or return ""."""
        if fault := self.well_fault():
            return fault
        if not self.hand:
            return "Choose a hand first."
        return "" if piece_in(self.bits, self.hand[0]).fits() else "The first piece has no room at the top."

    def puzzle(self) -> Puzzle:
        """Raises RuleError if the draft has a fault."""
        return Puzzle(self.name or "Untitled", self.hand, self.well, self.note, self.solution)
