"""Team defence: clear lines together against waves of garbage."""

from engine.match import Outcome, Setup
from engine.notices import Happening, Notice, announcement
from engine.xl import garbage
from engine.xl.match import XlMatch
from engine.xl.options import XlOptions
from engine.xl.tokens import Token
from engine.xl.waves import Waves


class Coop(XlMatch):
    """A match in which the players share their lives and a goal of lines."""

    SEATS = (2, 4)

    def __init__(self, setup: Setup[XlOptions]) -> None:
        super().__init__(setup)
        tuning = self.tuning
        self.lives = len(self.games)
        self.waves = Waves(tuning.wave_start, tuning.wave_gap, tuning.wave_keep, tuning.shortest_gap)

    @property
    def lines(self) -> int:
        return sum(game.lines for game in self.games)

    def _defend(self, rows: int) -> None:
        """Cancel waiting rows, each for whoever has the highest stack among those who have any."""
        for _ in range(rows):
            if threatened := [game for game in self.games if game.waiting and not game.over]:
                highest = max(self._rng.shuffled(threatened), key=lambda game: game.well.top)
                garbage.cancel_row(highest.waiting)

    def _use_on_others(self, seat: int, token: Token) -> None:
        if token is Token.GARBAGE:
            self._defend(1)

    def _react(self, seat: int, notice: Notice) -> None:
        if notice.what is Happening.CLEARED:
            self._defend(len(notice.rows) - 1)

    def _judge(self) -> None:
        if self.lines >= self.tuning.team_lines:
            self._end(Outcome.WON)
            return
        fallen = [seat for seat, game in enumerate(self.games) if game.over]
        self.lives = max(0, self.lives - len(fallen))
        if not self.lives:
            self._end(Outcome.LOST)
            return
        for seat in fallen:
            self.games[seat].revive()
            self._tell(seat, Notice(Happening.LIFE_LOST, label="LIFE LOST"))
        if self.waves.breaks(self.ticks):
            everyone = list(range(len(self.games)))
            self._attack(everyone, self.tuning.wave_rows, None, self.tuning.wave_warning)
            for seat in everyone:
                self._tell(seat, announcement("WAVE COMING"))
