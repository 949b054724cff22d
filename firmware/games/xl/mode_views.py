"""What Sprint, Battle Arena, Team Defence and Tabletop Turns add to the view of Tetrix XL."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from engine.xl.battle import Battle
from engine.xl.coop import Coop
from engine.xl.turns import Turns
from firmware.draw.canvas import dim, ink, surface
from firmware.draw.look import Look
from firmware.draw.palette import WHITE
from firmware.draw.wells import draw_stack, pulse
from firmware.games.xl.view import XlView
from firmware.play.session import Session
from firmware.words import clock
from hal.scene import Scene


class SprintView(XlView):
    """Adds the clock to the count of lines."""

    def aim(self) -> str:
        game = self.match.games[0]
        return f"{game.lines}/{game.goal} {clock(self.match.ticks)}"


def only_bots_stand(session: Session) -> bool:
    games = cast(Battle, session.match).games
    return not session.over and all(games[seat].over for seat in session.people)


class BattleView(XlView):
    """Says who is out and who has won."""

    def standing_status(self, seat: int) -> str:
        if seat in self.session.controls and only_bots_stand(self.session):
            return "OUT. PAUSE TO SKIP"
        return "KNOCKED OUT" if self.match.games[seat].over else "WINNER" if seat == self.match.winner else ""


class CoopView(XlView):
    """Shows the team's lines and lives."""

    match: Coop

    def standing_status(self, seat: int) -> str:
        team = self.match
        return "" if team.games[seat].tilt else f"{team.lines}/{team.tuning.team_lines}, LIVES {team.lives}"


class TurnsView(XlView):
    """Says whose turn it is, and lights the rows that are to be lifted."""

    match: Turns

    def standing_status(self, seat: int) -> str:
        game = self.match.game
        if seat != game.turn or game.over:
            return ""
        if game.lifting:
            return f"LIFT {len(game.lifting[1])}, THEN DROP"
        if game.piece and not game.timed:
            return "TAKE " + re.sub(r"(?<=^[A-Z][56])m$", " MIRRORED", game.piece.shape.name)
        return "YOUR TURN" if len(game.players) > 1 else ""

    def draw(self, look: Look, now: int) -> Scene:
        scene = super().draw(look, now)
        if self.match.game.lifting is None:
            return scene
        well, rows = self.match.game.lifting
        canvas = draw_stack(well, self.colours(look), self.tint(0))
        for y in rows:
            canvas[::-1][y : y + 1] = ink(dim(WHITE, 0.8 * pulse(now, look.reduced_motion)))
        return replace(scene, grid=surface(canvas))


# By the name of the mode. A mode that is not listed has the plain XlView.
VIEWS: Mapping[str, type[XlView]] = {
    "sprint": SprintView,
    "battle": BattleView,
    "coop": CoopView,
    "turns": TurnsView,
}
