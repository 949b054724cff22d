"""What Sprint, Battle Arena, Team Defence and Tabletop Turns add to the view of Tetrix XL."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

import numpy as np

from engine.xl.battle import Battle
from engine.xl.coop import Coop
from engine.xl.turns import Turns
from firmware.draw.canvas import dim, ink, surface
from firmware.draw.look import Look
from firmware.draw.palette import WHITE
from firmware.draw.signs import draw_signs
from firmware.draw.wells import draw_stack, pulse
from firmware.games.xl.view import XlView
from firmware.play.session import Session
from firmware.words import clock, counted
from hal.scene import Row, Scene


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

    def goal(self) -> tuple[Row, ...]:
        return (Row("Goal", "Last one standing"),)

    def standing_status(self, seat: int) -> str:
        match = self.match
        if not match.games[seat].over:
            return "WINNER" if seat == match.winner else ""
        skips = seat in self.session.controls and only_bots_stand(self.session)
        return "OUT. PAUSE TO SKIP" if skips else "KNOCKED OUT"


class CoopView(XlView):
    """Shows the team's lines and lives."""

    match: Coop

    def goal(self) -> tuple[Row, ...]:
        team = self.match
        return Row("Lines", f"{team.lines}/{team.tuning.team_lines}"), Row("Lives", str(team.lives))

    def lives(self, seat: int) -> int:
        return self.match.lives

    def gauge(self, well: int) -> int:
        return self.across_grid(well, self.match.lines / self.match.tuning.team_lines)


class TurnsView(XlView):
    """Says which piece to take, and lights the rows that are to be lifted."""

    match: Turns

    def task(self, seat: int) -> str:
        game = self.match.game
        if seat != game.turn or game.over:
            return ""
        if game.lifting:
            return f"Lift {counted(len(game.lifting[1]), 'row')}, then drop"
        if game.piece and not game.timed:
            return "Take " + re.sub(r"(?<=^[A-Z][56])m$", " mirrored", game.piece.shape.name)
        return ""

    def standing_status(self, seat: int) -> str:
        game = self.match.game
        if seat == game.turn and game.lifting:
            return f"LIFT {len(game.lifting[1])}, THEN DROP"
        return self.task(seat).upper()

    def draw(self, look: Look, now: int) -> Scene:
        scene = super().draw(look, now)
        if self.match.game.lifting is None:
            return scene
        well, rows = self.match.game.lifting
        signs = draw_signs(self.signs(0, now, self.to_move()), well.width, well.height, 0.8)
        canvas = np.maximum(draw_stack(well, self.colours(look)), signs)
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
