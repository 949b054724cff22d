"""One well of Tetrix XL, with all that a match adds to it, readable on LEDs alone."""

from collections.abc import Sequence

import numpy as np

from engine.piece import Piece
from engine.xl.game import Game
from engine.xl.nexus import Nexus
from firmware.draw.canvas import Canvas, ink, stamp, stencil, surface
from firmware.draw.look import Look
from firmware.draw.palette import RED, Palette
from firmware.draw.signs import Signs, clear_holes, draw_signs
from firmware.draw.wells import ClearFade, draw_cells, draw_corner_previews, draw_stack, pulse
from hal.scene import GRID_WIDTH, Surface

_CROSS = "#..#/.##./.##./#..#"

# A falling piece, where it is (which is what changes), its ink and its ghost's.
Falling = tuple[Piece, int, int, int, int, int]


class XlWell:
    """The picture of one well. Its stack and signs are drawn again only when they change, and a piece that
    moves costs one copy of them."""

    def __init__(self, game: Game, nexus: Nexus | None = None) -> None:
        self.game, self.nexus = game, nexus
        self.fade = ClearFade()
        self.canvas: Canvas
        self._backdrop: Canvas
        self._stack: Canvas
        self._stack_key: object = None
        self._backdrop_key: object = None
        self._key: object = None
        self._surface: Surface | None = None

    @property
    def surface(self) -> Surface:
        if self._surface is None:
            self._surface = surface(self.canvas)
        return self._surface

    def update(
        self,
        colours: Palette,
        look: Look,
        now: int,
        signs: Signs,
        pieces: Sequence[Falling],
        corners: bool = False,
    ) -> bool:
        """Bring `canvas` and `surface` up to date, and say whether they changed."""
        game, well = self.game, self.game.well
        lively = (
            well.marked or signs.waiting or signs.tokens or signs.mourning or signs.turning or signs.left_half
        )
        breath = pulse(now, look.reduced_motion) if lively or signs.tilt != game.tilt else 0.8
        stack_key = well.bits, well.marked and (well.marked, breath), game.spawns, colours
        backdrop_key = stack_key, signs, breath, corners
        fading = 0 if look.reduced_motion else self.fade.left(now)
        turned = self.nexus is not None and self.nexus.turned and not game.over
        key = backdrop_key, pieces, fading, turned
        if key == self._key:
            return False
        self._key, self._surface = key, None
        if stack_key != self._stack_key:
            self._stack_key, self._stack = stack_key, draw_stack(well, colours, breath)
        if backdrop_key != self._backdrop_key:
            self._backdrop_key = backdrop_key
            self._backdrop = self._draw_backdrop(colours, signs, breath, corners)
        canvas = self._backdrop.copy()
        if fading:
            self.fade.draw(canvas, now)
        for piece, _, _, _, _, ghost in pieces:
            draw_cells(canvas, piece, piece.landing(), ghost)
        for piece, _, y, _, value, _ in pieces:
            draw_cells(canvas, piece, y, value)
        self.canvas = canvas[::-1, ::-1] if turned else canvas
        return True

    def _draw_backdrop(self, colours: Palette, signs: Signs, breath: float, corners: bool) -> Canvas:
        game, well = self.game, self.game.well
        canvas = np.maximum(self._stack, draw_signs(signs, well.width, well.height, breath))
        clear_holes(canvas, self._stack, signs, well.top)
        if signs.out:
            canvas[self._stack != 0] = colours.ash
            if signs.crossed:
                stamp(canvas, stencil(_CROSS), well.width // 2 - 2, well.height // 2 - 2, ink(RED))
        elif corners and well.width == GRID_WIDTH and not game.over and signs.left_half is None:
            below = canvas[signs.gauge is not None :]
            draw_corner_previews(below, game.hold, next(iter(game.next), None), colours)
        return canvas
