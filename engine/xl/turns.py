"""The tabletop game: one shared well, and one piece each in turn."""

from collections import deque
from collections.abc import Sequence

from engine.buttons import Button
from engine.match import Outcome, Setup
from engine.notices import KEPT, Notice
from engine.repeat import Repeat
from engine.shapes import Shape
from engine.well import Well
from engine.xl.game import Game, PlayerState
from engine.xl.match import XlMatch
from engine.xl.options import XlOptions
from engine.xl.rules import rules_for


def next_present(seat: int, present: Sequence[int]) -> int:
    """Return this seat if it still plays, or else the next round the table that does."""
    return next((other for other in present if other >= seat), present[0])


class SharedGame(Game):
    """A well that passes to the next player at each lock. `present` is its match's list of seats."""

    def __init__(self, setup: Setup[XlOptions], present: list[int]) -> None:
        options, rules = setup.options, rules_for(setup.rules)
        super().__init__(
            setup.seed,
            options.custom or options.pieces or "xl",
            level=options.level,
            goal=options.goal or rules.turns_lines,
            timed=options.timed,
            long_kicks=options.long_kicks,
            handling=setup.seats[0].handling,
            rules=rules,
        )
        self.players = [PlayerState() for _ in setup.seats]
        self.news: list[deque[Notice]] = [deque(maxlen=KEPT) for _ in setup.seats]
        self.lifting: tuple[Well, tuple[int, ...]] | None = None  # the well before a clear, and its rows
        self._handling = [seat.handling for seat in setup.seats]
        self._present = present
        self._pass_to(setup.first)

    def confirm(self) -> None:
        """The cleared rows have been lifted off the board."""
        self.lifting = None
        self._guard = self.ticks + self.rules.confirm_guard
        self._go_on()

    def pass_by(self) -> None:
        """The player whose turn it is has left, so the next one starts afresh with their piece."""
        if self.lifting is not None:
            self.confirm()
        elif self.piece is not None:
            self.can_hold = True
            self._spawn(self.piece.shape)
            if not self.over:
                self._pass_to(next_present(self.turn, self._present))

    def _pass_to(self, seat: int) -> None:
        self.turn = seat
        self.player, self.notices = self.players[seat], self.news[seat]
        if len(self.players) > 1:  # the last player's held buttons must not move this one's piece
            self.repeat, self._soft = Repeat(self._handling[seat]), False

    def _clear(self, shape: Shape, rows: tuple[int, ...], spin: bool) -> None:
        before = self.well.copy()
        super()._clear(shape, rows, spin)
        if not (self.timed or self._goal_met() or self.well.overflows):
            self.lifting = before, rows

    def _go_on(self) -> None:
        if self.lifting is None:
            super()._go_on()
            if not self.over:  # so that after a blocked spawn, `turn` is whoever blocked it
                self._pass_to(next_present(self.turn + 1, self._present))


class Turns(XlMatch):
    """A match in one well, where the best score wins and whoever tops out cannot."""

    SEATS = (1, 4)

    def _make_games(self, setup: Setup[XlOptions]) -> list[Game]:
        self.game = SharedGame(setup, self.present)
        return [self.game]

    @property
    def topped(self) -> int | None:
        """The seat that topped out, if one has."""
        return self.game.turn if self.game.outcome is Outcome.LOST else None

    def goal(self) -> int | None:
        return self.game.goal

    def well_of(self, seat: int) -> int:
        return 0

    def player(self, seat: int) -> PlayerState:
        return self.game.players[seat]

    def mover(self, well: int) -> int:
        return self.game.turn

    def _press(self, seat: int, button: Button) -> None:
        if self.game.lifting is not None:
            if button in (Button.HARD, Button.CW):
                self.game.confirm()
        elif seat == self.game.turn:
            super()._press(seat, button)

    def release(self, seat: int, button: Button, /) -> None:
        if seat == self.game.turn:
            super().release(seat, button)

    def _news(self, seat: int) -> deque[Notice]:
        return self.game.news[seat]

    def _resign(self, seat: int) -> None:
        if not self.present:
            self.game.lifting = None
            self.game.stop()
        elif seat == self.game.turn:
            self.game.pass_by()

    def _judge(self) -> None:
        if self.game.over:
            self._end_by_score([seat for seat in self.present if seat != self.topped])
