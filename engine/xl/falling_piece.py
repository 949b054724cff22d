"""One piece's way down under the rules of Tetrix XL: kicks, gravity, tilt and the lock delay."""

from engine.piece import Piece
from engine.shapes import Cell, Shape
from engine.well import Well
from engine.xl.kicks import kicks_for
from engine.xl.rules import RULES_1, XlRules

ROW = 60_000  # what the gravity counter spends on one row
SLIDE = 60  # degrees times rows fallen, for one column downhill
# Two turns within one tick can kick a bar upward without it ever ending a tick at rest, which the lock
# delay would never notice. Far beyond any real play, upward kicks therefore stop.
MOST_CLIMBS = 64


class FallingPiece(Piece):
    """The piece in play, with its gravity counter and its lock timer."""

    __slots__ = (
        "_climbs",
        "_counter",
        "_kicks",
        "_lowest",
        "_resets",
        "_rules",
        "_slide",
        "_undo",
        "spun",
        "timer",
    )

    def __init__(self, shape: Shape, well: Well, long_kicks: bool, rules: XlRules = RULES_1) -> None:
        Piece.__init__(self, shape, well)
        self._rules = rules
        self.spun = False  # the last move was a turn
        self.timer = -1  # the lock timer; negative while it is stopped
        self._kicks = kicks_for(shape.side, long_kicks)
        self._lowest = self.y
        self._counter = self._resets = self._slide = self._climbs = 0
        self._undo: tuple[int, Cell, bool] | None = None

    def shift(self, direction: int) -> bool:
        if not self.move(direction, 0):
            self._undo = None
            return False
        self._undo = 0, (direction, 0), self.spun
        self.spun = False
        if self.timer >= 0:
            self._restart_timer()
        return True

    def rotate(self, quarters: int) -> bool:
        kick = self.turn(quarters, self._kicks)
        if kick is None:
            self._undo = None
            return False
        self._undo = quarters, kick, self.spun
        self.spun = True
        if not self._sank() and self.timer >= 0:
            self._restart_timer()
        self._climbs += kick[1] > 0
        return True

    def retract(self) -> None:
        """Take back the last shift or turn, keeping any fall since."""
        if self._undo is not None:
            quarters, (dx, dy), spun = self._undo
            if self.turn(-quarters, ((-dx, -dy),)) is not None:
                self.spun = spun
                self._sank()
            self._undo = None

    def step_down(self) -> bool:
        if not self.move(0, -1):
            return False
        self.spun = False
        self._sank()
        return True

    def drop(self) -> int:
        """Fall as far as possible. Returns the rows."""
        rows = self.y - self.landing()
        if rows:
            self.y -= rows
            self.spun = False
        return rows

    def pull(self, speed: int, tilt: int) -> int:
        """One tick of gravity. Returns the rows fallen."""
        self._counter += speed
        if self._climbs >= MOST_CLIMBS:
            self._kicks = tuple(kick for kick in self._kicks if not kick[1])
            self._climbs = 0
        fallen = 0
        while self._counter >= ROW:
            self._counter -= ROW
            if self.step_down():
                fallen += 1
                self._slide = self._slide + tilt if tilt else 0
                if abs(self._slide) >= SLIDE:
                    downhill = 1 if self._slide > 0 else -1
                    self._slide -= SLIDE * downhill
                    self.move(downhill, 0)
        return fallen

    def must_lock(self) -> bool:
        """End a tick: run the lock timer, and say whether it has run out."""
        resting = not self.fits(0, -1)
        if resting:
            self._counter = 0
        if resting or self.timer >= 0:
            self.timer += 1
        return resting and self.timer >= self._rules.lock_delay

    def _sank(self) -> bool:
        if self.y >= self._lowest:
            return False
        self._lowest, self.timer, self._resets = self.y, -1, 0
        return True

    def _restart_timer(self) -> None:
        if self._resets < self._rules.lock_resets:
            self._resets += 1
            self.timer = 0
