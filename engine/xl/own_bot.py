"""Plays a seat of Tetrix XL by asking a user's own bot where each piece goes."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from engine.buttons import Button
from engine.match import Skill
from engine.xl.bot import STRENGTHS
from engine.xl.kicks import kicks_for
from engine.xl.match import XlMatch
from engine.xl.position import Placement, Position, seen_from
from engine.xl.routes import Route, follow, routes

_LIFT_TICKS = 90  # before it confirms that cleared rows have been lifted
_THINKING_TICKS, _USUAL_TAPS = 16, 4  # of a built-in bot, for one piece


class Adviser(Protocol):
    """Answers positions, one at a time and perhaps some ticks later."""

    def ask(self, position: Position) -> None: ...

    def answer(self) -> Placement | Button | None:
        """Return a placement or Button.POWER, once. Until then, return None."""


class _Goal(NamedTuple):
    mask: int
    route: Route


class OwnBot:
    """Steers a piece within one tick, so that every placement is reached at any speed of gravity. It drops
    the piece only when a built-in bot of its skill would, so that it gains nothing by that."""

    def __init__(self, match: XlMatch, seat: int, skill: Skill, adviser: Adviser) -> None:
        self._match, self._seat, self._game, self._adviser = match, seat, match.game_of(seat), adviser
        strength = STRENGTHS[skill]
        self._pace = _THINKING_TICKS + strength.pause + _USUAL_TAPS * strength.pace
        self._serial = self._age = self._idle = 0
        self._asked = False
        self._shown = 0, 0  # the piece and the stack that the last question was about
        self._goal: _Goal | None = None

    def taps(self) -> Iterator[Button]:
        """Each tap must reach the match before the next is asked for."""
        game = self._game
        if game.over or game.player is not self._match.player(self._seat):
            return
        if game.piece is None:
            self._idle += 1
            if self._idle % _LIFT_TICKS == 0:
                yield Button.HARD
            return
        if game.spawns != self._serial:
            self._serial, self._age, self._idle, self._goal = game.spawns, 0, 0, None
        self._age += 1
        if self._goal is None:
            yield from self._consult()
        if self._goal is not None:
            yield from self._steer(self._goal)

    def _consult(self) -> Iterator[Button]:
        game = self._game
        if not self._asked:
            if next(self._routes(), None) is None:  # the other piece of a shared well is in the way
                return
            self._asked, self._shown = True, (game.spawns, game.well.bits)
            self._adviser.ask(seen_from(self._match, self._seat))
        answer = self._adviser.answer()
        self._asked = answer is None
        if isinstance(answer, Button):
            yield answer
        elif answer is not None and self._shown[0] == game.spawns and not self._rows_moved():
            if answer.hold:
                yield Button.HOLD
                self._serial = game.spawns
            mask = sum(1 << y * game.well.stride + x for x, y in answer.cells)
            self._goal = _Goal(mask, answer.buttons[answer.hold : -1])

    def _rows_moved(self) -> bool:
        return bool(self._shown[1] & ~self._game.well.bits)

    def _routes(self) -> Iterator[tuple[int, Route]]:
        game = self._game
        if game.piece is not None:
            yield from routes(game.piece, game.well, kicks_for(game.piece.shape.side, game.long_kicks))

    def _steer(self, goal: _Goal) -> Iterator[Button]:
        """If gravity, a tilt or another piece has left no route, the bot is asked again."""
        game, piece, self._goal = self._game, self._game.piece, None
        if piece is None or self._rows_moved():
            return
        route: Route | None = goal.route
        if follow(piece, game.well, kicks_for(piece.shape.side, game.long_kicks), goal.route) != goal.mask:
            route = next((route for mask, route in self._routes() if mask == goal.mask), None)
        if route is not None:
            self._goal = _Goal(goal.mask, ())
            yield from route
            if self._age >= self._pace:
                yield Button.HARD
