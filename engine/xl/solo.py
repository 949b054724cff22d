"""Marathon and Sprint: one well, and a number of lines to clear."""

from engine.match import Setup
from engine.xl.game import Game
from engine.xl.match import XlMatch, seat_game
from engine.xl.options import Layout, XlOptions


class Marathon(XlMatch):
    """One player clears lines through all the levels, for the highest score."""

    def goal(self) -> int:
        return self.rules.marathon_lines

    def _make_games(self, setup: Setup[XlOptions]) -> list[Game]:
        return [seat_game(setup, 0, Layout.OWN, self.goal())]


class Sprint(Marathon):
    """One player clears fewer lines, against the clock."""

    def goal(self) -> int:
        return self.rules.sprint_lines
