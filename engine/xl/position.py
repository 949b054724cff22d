"""What a user's own bot is shown, and what it chooses from."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from engine.buttons import Button
from engine.errors import RuleError, check_type
from engine.piece import Piece
from engine.puzzle.match import PuzzleGame
from engine.shapes import GARBAGE, OBSTACLE, Cell, Shape
from engine.well import Well
from engine.xl.game import Game
from engine.xl.kicks import kicks_for
from engine.xl.match import XlMatch
from engine.xl.routes import routes
from engine.xl.shared import PLACES, SharedCoop


def _cells(bits: int, stride: int) -> Iterator[Cell]:
    while bits:
        y, x = divmod((bits & -bits).bit_length() - 1, stride)
        yield x, y
        bits &= bits - 1


@dataclass(frozen=True, slots=True)
class Placement:
    """One place where a piece can lock, and the taps that put it there."""

    piece: str
    cells: tuple[Cell, ...]  # (x, y) from the bottom left, the lowest first
    lines: int  # how many it clears
    hold: bool  # it takes the held piece, or the next one if none is held
    buttons: tuple[Button, ...]


class Position:
    """What one player sees of a game of Tetrix XL at one moment. It is a copy, and never changes the game."""

    garbage: int  # the rows that wait to rise
    tokens: tuple[str, ...]  # the oldest first
    others: tuple[tuple[str, ...], ...]  # the picture of each other well
    partner: tuple[Cell, ...]  # the other falling piece of a shared well

    def __init__(self, game: Game) -> None:
        check_type("the game", game, Game)
        self.garbage = sum(attack.rows for attack in game.waiting)
        self.tokens, self.others, self.partner = (), (), ()
        self._well = game.well.copy()
        self._hold, self._can_hold = game.hold, game.can_hold
        self._next = game.coming if isinstance(game, PuzzleGame) else game.next
        self._long_kicks = game.long_kicks
        self._entrance = 0, game.well.width  # the first column and the width of where new pieces come in
        self._placements: tuple[Placement, ...] | None = None
        self._piece = game.piece and Piece.copy(game.piece)
        if self._piece:
            self._piece.well = self._well

    @property
    def width(self) -> int:
        return self._well.width

    @property
    def height(self) -> int:
        return self._well.height

    @property
    def piece(self) -> str | None:
        """The name of the falling piece. It is None after a top-out, and beyond the last preview."""
        return self._piece.shape.name if self._piece else None

    @property
    def hold(self) -> str | None:
        return self._hold.name if self._hold else None

    @property
    def next(self) -> tuple[str, ...]:
        return tuple(shape.name for shape in self._next)

    @property
    def heights(self) -> tuple[int, ...]:
        """How high each column's highest block is, from the left."""
        kinds, width = bytes(self._well.kinds), self.width
        return tuple(len(kinds[x::width].rstrip(b"\0")) for x in range(width))

    @property
    def holes(self) -> int:
        """How many empty cells have a block somewhere above them."""
        return sum(self.heights) - self._well.bits.bit_count()

    @property
    def obstacles(self) -> tuple[Cell, ...]:
        """The cells that a puzzle asks to be cleared."""
        width = self.width
        return tuple(
            (at % width, at // width) for at, kind in enumerate(self._well.kinds) if kind == OBSTACLE
        )

    def picture(self) -> list[str]:
        """Return the stack as rows of `#` and `.`, the top row first."""
        return self._well.picture()

    def placements(self) -> tuple[Placement, ...]:
        """Return every different way to lock the falling piece, and then the one that a hold would bring."""
        if self._placements is None:
            found = list(self._landings(self._piece, hold=False))
            if self._piece and self._can_hold and self._hold != self._piece.shape:
                other = self._hold or next(iter(self._next), None)
                found += self._landings(self._entering(other), hold=True)
            self._placements = tuple(found)
        return self._placements

    def after(self, placement: Placement) -> "Position":
        """Try a placement: return the position with its lines cleared and the next piece falling. Garbage
        does not rise in it, and nothing joins the previews."""
        if self._piece is None or placement not in self.placements():
            raise RuleError(f"{placement!r:.60} is not one of this position's placements")
        new, coming = copy(self), list(self._next)
        new._well, new._can_hold, new._placements, new.partner = self._well.copy(), True, None, ()
        new._well.put(placement.cells, 0, 0, GARBAGE)
        new._well.remove(new._well.full_rows())
        if placement.hold:
            new._hold = self._piece.shape
            coming = coming if self._hold else coming[1:]
        new._piece = None if new._well.overflows else new._entering(next(iter(coming), None))
        new._next = tuple(coming[1:])
        return new

    def _entering(self, shape: Shape | None) -> Piece | None:
        if shape is None:
            return None
        piece, (left, width) = Piece(shape, self._well), self._entrance
        piece.x = left + (width - piece.pose.width) // 2
        return piece if piece.fits() else None

    def _landings(self, start: Piece | None, hold: bool) -> Iterator[Placement]:
        if start is None:
            return
        stack, piece = self._well, start.copy()
        if self.partner:
            piece.well = stack.copy()
            piece.well.put(self.partner, 0, 0, GARBAGE)
        if not piece.fits():
            return
        for mask, route in routes(piece, stack, kicks_for(piece.shape.side, self._long_kicks)):
            buttons = (Button.HOLD,) * hold + route + (Button.HARD,)
            yield Placement(
                piece.shape.name, tuple(_cells(mask, stack.stride)), _lines(stack, mask), hold, buttons
            )


def _lines(stack: Well, mask: int) -> int:
    bits, full = stack.bits | mask, (1 << stack.width) - 1
    return sum(bits >> y * stack.stride & full == full for y in {y for _, y in _cells(mask, stack.stride)})


def seen_from(match: XlMatch, seat: int) -> Position:
    """Return the position of one seat of a match."""
    position, own = Position(match.game_of(seat)), match.well_of(seat)
    position.tokens = tuple(token.value for token in match.bays[seat])
    position.others = tuple(tuple(game.well.picture()) for at, game in enumerate(match.games) if at != own)
    if isinstance(match, SharedCoop):
        half = position.width // PLACES
        position._entrance = match.places.index(seat) * half, half
        position.partner = tuple(
            cell for other, piece in match.falling_pieces if other != seat for cell in piece.cells()
        )
    return position
