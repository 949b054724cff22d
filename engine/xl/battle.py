"""Battle Arena XL: the last one standing wins."""

from engine.match import Outcome, Setup
from engine.notices import Happening, Notice, announcement
from engine.xl.game import Game
from engine.xl.match import XlMatch
from engine.xl.options import XlOptions
from engine.xl.tokens import Token
from engine.xl.waves import Waves


class Battle(XlMatch):
    """A match in which clears send garbage to every rival, until one player is left."""

    SEATS = (2, 4)

    def __init__(self, setup: Setup[XlOptions]) -> None:
        super().__init__(setup)
        tuning = self.tuning
        self.alive = list(range(len(self.games)))
        self._overtime = Waves(
            tuning.overtime_start, tuning.overtime_gap, tuning.overtime_keep, tuning.shortest_gap
        )

    def _rivals(self, seat: int) -> list[int]:
        return [other for other in self.alive if other != seat and not self.games[other].over]

    def _use_on_self(self, game: Game, token: Token) -> None:
        if token is not Token.ROTATE:
            super()._use_on_self(game, token)

    def _use_on_others(self, seat: int, token: Token) -> None:
        if token is Token.GARBAGE:
            self._attack(self._rivals(seat), self.rules.attack_rows, seat)
        elif token is Token.ROTATE:
            for rival in self._rivals(seat):
                self.nexus[rival].turn()
                self._tell(rival, announcement("WELL TURNING"))

    def _react(self, seat: int, notice: Notice) -> None:
        if notice.what is Happening.SENT:
            self._attack(self._rivals(seat), notice.amount, seat)

    def _judge(self) -> None:
        standing = [seat for seat in self.alive if not self.games[seat].over]
        if not standing:
            self._end_by_score(self.alive)
        elif len(standing) == 1:
            self._end(Outcome.WON, standing[0])
        elif self._overtime.breaks(self.ticks):
            self._attack(standing, 1, None)
            if self.ticks == self.tuning.overtime_start:
                for seat in standing:
                    self._tell(seat, announcement("OVERTIME"))
        self.alive = standing
