"""A falling piece that shares its well with another."""

from collections.abc import Sequence

from engine.piece import IN_PLACE, Piece
from engine.shapes import Cell
from engine.xl.falling_piece import FallingPiece


class SharedPiece(FallingPiece):
    """A piece that cannot move into its partner, the other one that is falling. `fits` and `landing` still
    look only at the stack, so a piece that lies on its partner is not resting and cannot lock."""

    __slots__ = ("partner",)
    partner: "SharedPiece | None"

    def copy(self) -> Piece:
        """Return a piece to try moves with, in a copy of the well where the partner stands still."""
        twin = super().copy()
        if other := self.partner:
            twin.well = self.well.copy()
            twin.well.put(other.pose.cells, other.x, other.y, other.shape.code)
        return twin

    def touches(self, dx: int = 0, dy: int = 0) -> bool:
        """Say whether it would overlap its partner at this offset, which must be inside the well."""
        other = self.partner
        if other is None:
            return False
        place = (self.y + dy) * self.well.stride + self.x + dx
        return bool(self._masks[self.turns] << place & other.mask)

    def move(self, dx: int, dy: int) -> bool:
        return self.fits(dx, dy) and not self.touches(dx, dy) and super().move(dx, dy)

    def turn(self, quarters: int, kicks: Sequence[Cell] = IN_PLACE) -> Cell | None:
        before = self.turns, self.pose, self.x, self.y
        for kick in kicks:
            if super().turn(quarters, (kick,)) is not None:
                if not self.touches():
                    return kick
                self.turns, self.pose, self.x, self.y = before
        return None

    def step_down(self) -> bool:
        """Two pieces that are hooked into each other would hang for ever, so they fall as one."""
        other = self.partner
        if other is not None and all(each.fits(0, -1) and each.touches(0, -1) for each in (self, other)):
            other.y -= 1
            other.spun = False
        return super().step_down()

    def drop(self) -> int:
        rows = 0
        while self.step_down():
            rows += 1
        return rows
