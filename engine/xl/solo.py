"""The modes for one player: Marathon, Sprint, Score Attack and Calm."""

from dataclasses import replace

from engine.match import Outcome, Setup
from engine.notices import Happening, Notice
from engine.xl.game import Game
from engine.xl.match import XlMatch, seat_game
from engine.xl.options import Layout, XlOptions


class Marathon(XlMatch):
    """One player clears lines through all the levels, for the highest score."""

    def goal(self) -> int:
        return self.rules.marathon_lines

    def _make_games(self, setup: Setup[XlOptions]) -> list[Game]:
        return [seat_game(setup, 0, Layout.OWN, self.goal(), Game)]


class Sprint(Marathon):
    """One player clears fewer lines, against the clock."""

    def goal(self) -> int:
        return self.options.goal or self.rules.sprint_lines


class ScoreAttack(XlMatch):
    """One player scores as much as possible in two minutes. Lasting until the end is a win."""

    def __init__(self, setup: Setup[XlOptions]) -> None:
        super().__init__(setup)
        self._deadline = self.rules.attack_ticks

    def _judge(self) -> None:
        if self.ticks_left == 0 and not self.games[0].over:
            self.games[0].stop(Outcome.WON)
        super()._judge()


class CalmGame(Game):
    """A well whose lowest rows are swept away before it can fill."""

    def _after_lock(self) -> None:
        rules, sheet = self.rules, self.player.sheet
        while self.well.top > rules.calm_height:
            rows = tuple(range(rules.calm_swept_rows))
            self.well.remove(rows)
            sheet.lines += 1
            sheet.clears += rules.calm_sweep_points
            self.notices.append(Notice(Happening.CLEARED, rules.calm_sweep_points, "SWEEP", rows))
            self.count_lines(self.lines + 1)
        if self._goal_met():
            self.outcome = Outcome.WON
        else:
            self._go_on()


class Calm(XlMatch):
    """A slow game for small children, which cannot be lost. A sweep counts as a line, so any play at all
    reaches the goal."""

    def goal(self) -> int:
        return self.options.goal or self.rules.calm_lines

    def _make_games(self, setup: Setup[XlOptions]) -> list[Game]:
        patient = replace(self.rules, lock_delay=self.rules.calm_lock_delay)
        game = seat_game(setup, 0, Layout.OWN, self.goal(), CalmGame, patient)
        game.slow_to(self.rules.calm_speed)
        return [game]
