"""How the end of a game is shown: the sheets of figures, and the picture on the grid."""

from engine.match import Outcome
from firmware.draw.cards import Card, draw_card
from firmware.draw.look import Look
from firmware.draw.palette import GOLD, MAGENTA, SEAT_COLOURS
from firmware.play.session import Session
from firmware.words import clock
from hal.scene import Panel, Row, Surface

_HEADLINES = {
    Outcome.WON: ("You win", "WIN"),
    Outcome.LOST: ("Game over", "END"),
    Outcome.DRAW: ("A draw", "TIE"),
    Outcome.PLAYING: ("Game ended", "END"),
}


class OutcomeView:
    """Draws the result of one game. `rank` is its place on its leaderboard, if it has one."""

    def __init__(self, session: Session, rank: int | None) -> None:
        self.session, self.rank = session, rank
        self.replay = session.replay()
        self.crowned = session.ruleset.grandmaster(self.replay)
        self._headline, self._code = _HEADLINES[self.replay.outcome]
        if self.crowned is not None:
            self._headline = f"Grandmaster {session.players[self.crowned].name}"
            self._code = f"P{self.crowned + 1}" if len(session.players) > 1 else self._code
        self.sheets = self.make_sheets()

    def make_sheets(self) -> list[Panel]:
        players, standings = self.session.players, self.replay.standings
        sheets = [
            Panel(
                player.name if len(players) > 1 else self._headline,
                (
                    *(Row(label.capitalize(), f"{points:,}") for label, points in standing.breakdown),
                    Row("Score", f"{standing.score:,}"),
                ),
                f"{standing.lines} lines and {standing.pieces} pieces in {clock(self.replay.ticks, True)}",
            )
            for player, standing in zip(players, standings, strict=True)
        ]
        if len(players) == 1:
            return sheets
        rows = (Row(f"P{n + 1} {players[n].name}", f"{each.score:,}") for n, each in enumerate(standings))
        return [Panel(self._headline, (*rows, Row("Time", clock(self.replay.ticks)))), *sheets]

    def grid(self, choice: Card | None, look: Look, age: int) -> Surface:
        """`choice` is the selected menu item, or None while the buttons still wait."""
        first, ruleset = self.sheets[0], self.session.ruleset
        words = f"{ruleset.totals(self.replay)[0]}"
        if ruleset.by_time and self.replay.outcome is Outcome.WON:
            words = clock(self.replay.ticks, True)
        if not look.tracker:
            words = " ".join([words, first.title, *(f"{row.label} {row.value}" for row in first.rows)])
        icon, colour = ("flag", MAGENTA) if self.crowned is None else ("crown", GOLD)
        if self.crowned is not None and len(self.sheets) > 1:
            colour = SEAT_COLOURS[self.crowned]
        card = choice or Card(icon, self._code)
        return draw_card(card._replace(icon=icon, words=words, colour=colour), age)
