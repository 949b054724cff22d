"""The flat well: which cells hold a block, and of what kind."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.errors import RuleError, check_count, checked_texts
from engine.shapes import EMPTY, GARBAGE, Cell

MOST_COLUMNS, MOST_ROWS = 64, 128


@lru_cache(maxsize=64)
def first_column(stride: int, rows: int) -> int:
    """The lowest bit of each of so many rows."""
    return sum(1 << y * stride for y in range(rows))


class Well:
    """Cell (x, y) is bit `y * stride + x` of `bits`, so a piece is tested with one AND. The spare bit after
    each row stays 0: adding 1 to a row carries into it exactly when the row is full.

    `kinds` holds the same cells as codes, a row at a time from the floor, and `marked` has a bit for each
    row that carries a mark which moves with it.
    """

    __slots__ = ("_ones", "bits", "height", "kinds", "marked", "stride", "width")

    def __init__(self, width: int, height: int) -> None:
        check_count("the well's width", width, 2, MOST_COLUMNS)
        check_count("the well's height", height, 2, MOST_ROWS)
        self.width, self.height, self.stride = width, height, width + 1
        self.bits = self.marked = 0
        self.kinds = bytearray(width * height)
        self._ones = first_column(self.stride, height + 8)

    def copy(self) -> "Well":
        twin = Well(self.width, self.height)
        twin.bits, twin.marked, twin.kinds = self.bits, self.marked, self.kinds.copy()
        return twin

    @property
    def top(self) -> int:
        """How many rows high the stack is."""
        return (self.bits.bit_length() + self.width) // self.stride

    @property
    def overflows(self) -> bool:
        return self.bits >> self.height * self.stride != 0

    def picture(self) -> list[str]:
        """The stack as text, top row first."""
        return ["".join("#" if kind else "." for kind in self.row(y)) for y in reversed(range(self.top))]

    def paint(self, picture: Sequence[str], kind: int = GARBAGE) -> None:
        """Put in the blocks of a picture whose last row lies on the floor."""
        picture = checked_texts("the picture", picture, "#" + "." * (self.width - 1))
        if len(picture) > self.height:
            raise RuleError(f"the picture has {len(picture)} rows, but the well only {self.height}")
        for number, row in enumerate(picture, 1):
            if strange := set(row) - {".", "#"}:
                raise RuleError(f"row {number} has {min(strange)!r}; a cell is '.' or '#'")
            if len(row) != self.width:
                raise RuleError(f"row {number} has {len(row)} cells, but the well is {self.width} wide")
            if "." not in row:
                raise RuleError(f"row {number} is already full; leave at least one '.' in it")
            self.put([(x, 0) for x, mark in enumerate(row) if mark == "#"], 0, len(picture) - number, kind)

    def row(self, y: int) -> bytearray:
        return self.kinds[y * self.width : (y + 1) * self.width]

    def put(self, cells: Iterable[Cell], left: int, bottom: int, kind: int) -> None:
        kinds, width, stride, mask = self.kinds, self.width, self.stride, 0
        for x, y in cells:
            at = (bottom + y) * width + left + x
            while at >= len(kinds):
                kinds += bytes(width)
            kinds[at] = kind
            mask |= 1 << y * stride + x
        self.bits |= mask << bottom * stride + left

    def full_rows(self) -> tuple[int, ...]:
        carries = (self.bits + self._ones) >> self.width & self._ones
        if not carries:
            return ()
        return tuple(y for y in range(self.top) if carries >> y * self.stride & 1)

    def remove(self, rows: Sequence[int]) -> int:
        """Take out these rows, listed from the floor up, and move what is above down as it is.
        Returns how many of them were marked."""
        marks = 0
        for y in reversed(rows):
            below = y * self.stride
            self.bits = self.bits & (1 << below) - 1 | self.bits >> below + self.stride << below
            marks += self.marked >> y & 1
            self.marked = self.marked & (1 << y) - 1 | self.marked >> y + 1 << y
            del self.kinds[y * self.width : (y + 1) * self.width]
            self.kinds += bytes(self.width)
        return marks

    def raise_garbage(self, rows: int, hole: int) -> None:
        row = bytes(EMPTY if x == hole else GARBAGE for x in range(self.width))
        for _ in range(rows):
            self.bits = self.bits << self.stride | (1 << self.width) - 1 ^ 1 << hole
        self.marked <<= rows
        self.kinds[:0] = row * rows
        del self.kinds[max(self.top, self.height) * self.width :]

    def empty(self) -> None:
        self.bits = self.marked = 0
        self.kinds = bytearray(self.width * self.height)
