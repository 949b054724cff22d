"""One well of Tetrix XL, with all that a match adds to it, readable on LEDs alone."""

from engine.xl.game import Game
from engine.xl.nexus import Nexus
from firmware.draw.canvas import Canvas, dim, ink, stamp, stencil, surface
from firmware.draw.look import Look
from firmware.draw.palette import GOLD, RED, SEAT_COLOURS, VIOLET, WHITE, Palette
from firmware.draw.wells import (
    ClearFade,
    behind,
    draw_corner_previews,
    draw_piece,
    draw_stack,
    pulse,
)
from hal.scene import GRID_WIDTH, Colour, Surface, Texture

_FROZEN_TINT: Colour = (0, 24, 34)
_ASH = ink((44, 44, 44), Texture.GARBAGE)
_CROSS = "#..#/.##./.##./#..#"


class XlWell:
    """The picture of one well. It is drawn again only when something has changed."""

    def __init__(self, game: Game, nexus: Nexus | None = None, rivals: bool = False) -> None:
        """With `rivals`, a top-out is shown as a knockout."""
        self.game = game
        self.fade = ClearFade()
        self._nexus, self._rivals = nexus, rivals
        self._key: object = None
        self.canvas: Canvas
        self._stack: tuple[object, Canvas] | None = None
        self._surface: Surface | None = None

    @property
    def surface(self) -> Surface:
        if self._surface is None:
            self._surface = surface(self.canvas)
        return self._surface

    def update(self, colours: Palette, look: Look, now: int, tint: Colour, corners: bool = False) -> bool:
        """Bring `canvas` and `surface` up to date. Returns whether they changed."""
        game, nexus = self.game, self._nexus
        piece, well = game.piece, game.well
        tilt = game.tilt or (nexus.coming_tilt if nexus else 0)
        warned, turned = (nexus.turn_coming, nexus.turned) if nexus else (False, False)
        lively = game.waiting or well.marked or warned or tilt != game.tilt
        breath = pulse(now, look.reduced_motion or not lively)
        tint = _FROZEN_TINT if game.frozen else tint
        place = piece and (piece.x, piece.y, piece.turns)
        fading = 0 if look.reduced_motion else self.fade.left(now)
        state = (well.bits, well.marked, game.spawns, place, *game.waiting)
        key = (state, colours, tint, corners, tilt, warned, turned, breath, fading)
        if key == self._key:
            return False
        self._key = key
        stack = (well.bits, well.marked, game.spawns, colours, tint, well.marked and breath)
        if self._stack is None or self._stack[0] != stack:
            self._stack = stack, draw_stack(well, colours, tint, breath)
        canvas = self._stack[1].copy()
        if self._rivals and game.over:
            self._knock_out(canvas)
        elif not game.over:
            if corners and well.width == GRID_WIDTH:
                draw_corner_previews(canvas, game.hold, next(iter(game.next), None), colours)
            if tilt:
                behind(canvas[:, 0 if tilt < 0 else -1], ink(dim(GOLD, 0.2 * breath), Texture.NONE))
            if warned:
                behind(canvas[0], ink(dim(VIOLET, breath)))
            self._garbage_meter(canvas, breath)
        if fading:
            self.fade.draw(canvas, now)
        if piece is not None:
            draw_piece(canvas, piece, colours)
        self.canvas = canvas[::-1, ::-1] if turned and not game.over else canvas
        self._surface = None
        return True

    def _garbage_meter(self, canvas: Canvas, breath: float) -> None:
        """A cell for each waiting row hangs from the top left corner, in its sender's colour."""
        y = 0
        for attack in self.game.waiting:
            colour = WHITE if attack.source is None else SEAT_COLOURS[attack.source]
            behind(canvas[y : y + attack.rows, 0], ink(dim(colour, 0.8 * breath)))
            y += attack.rows

    @staticmethod
    def _knock_out(canvas: Canvas) -> None:
        canvas[canvas >= 1 << 24] = _ASH
        stamp(canvas, stencil(_CROSS), canvas.shape[1] // 2 - 2, len(canvas) // 2 - 2, ink(RED))
