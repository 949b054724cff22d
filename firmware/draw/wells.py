"""A flat well, its falling piece and ghost, and the effects that play over it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.piece import Piece
from engine.shapes import Shape
from engine.well import Well
from firmware.draw.canvas import Canvas, blank, dim, ink, stamp, stencil
from firmware.draw.palette import GOLD, Palette, outline
from hal.scene import GRID_WIDTH, Bytes, Colour, Texture

FADE_TICKS = 24
REFUSED_TICKS = 12
REFUSED_INK = ink((215, 0, 0), Texture.OBSTACLE)  # darker than any piece, for those who cannot see the red
_REFUSAL_GAP = 20  # ticks from the start of one cue to the next, so that mashing makes no flicker
_FADE_STEP = 4
_FADE_COLOUR: Colour = (150, 140, 170)
_PULSE = (0.6, 0.66, 0.78, 0.9, 1.0, 0.9, 0.78, 0.66)
_PULSE_TICKS = 10


def pulse(ticks: int, reduced_motion: bool) -> float:
    """A slow breath, well under one a second, for what wants attention."""
    return 0.8 if reduced_motion else _PULSE[ticks // _PULSE_TICKS % len(_PULSE)]


def draw_stack(well: Well, colours: Palette, glow: float = 0.8) -> Canvas:
    """Top row first. `glow` is how brightly the power-up lines shine."""
    kinds = np.frombuffer(bytes(well.kinds), np.uint8, well.width * well.height)
    canvas = colours.stack.take(kinds.reshape(well.height, well.width)[::-1])
    for y in range(min(well.marked.bit_length(), well.height)):
        if well.marked >> y & 1:
            row = canvas[well.height - 1 - y]
            row[row != 0] = ink(dim(GOLD, 0.75 * glow), Texture.SPARK)
    return canvas


def draw_cells(canvas: Canvas, piece: Piece, y: int, value: int) -> None:
    """The piece as if its lowest cell were in row `y`."""
    top, x, cells = len(canvas) - 1 - y, piece.x, canvas.data  # a memoryview sets one cell faster than numpy
    for dx, dy in piece.pose.cells:
        if dy <= top:
            cells[top - dy, x + dx] = value


def draw_piece(canvas: Canvas, piece: Piece, colours: Palette, refused: bool = False) -> None:
    value, ghost = colours.falling[piece.shape.code]
    draw_cells(canvas, piece, piece.landing(), ghost)
    draw_cells(canvas, piece, piece.y, REFUSED_INK if refused else value)


def behind(region: Canvas, value: int) -> None:
    """Ink the cells that have no block."""
    region[region < 1 << 24] = value


def draw_corner_previews(canvas: Canvas, hold: Shape | None, coming: Shape | None, colours: Palette) -> None:
    """For a table that has nowhere else to show them. They go behind the stack."""
    for shape, right in ((hold, False), (coming, True)):
        if shape is not None:
            marks = stencil(outline(shape))
            rows, columns = marks.shape
            corner = canvas[:rows, -columns:] if right else canvas[:rows, :columns]
            corner[marks & (corner < 1 << 24)] = colours.ghost[shape.code] & 0xFFFFFF | Texture.PLAIN << 24


def draw_queue(hold: Shape | None, coming: Sequence[Shape], colours: Palette) -> Canvas:
    """The next five down the right of a grid, and the held piece at the top left."""
    canvas, y = blank(), 0
    if hold is not None:
        stamp(canvas, stencil(outline(hold)), 0, 0, colours.stack[hold.code])
    for shape in coming:
        marks = stencil(outline(shape))
        stamp(canvas, marks, GRID_WIDTH - marks.shape[1], y, colours.piece[shape.code])
        y += len(marks) + 1
    return canvas


@lru_cache(maxsize=1024)
def _afterglow(rows: tuple[int, ...], left: int, shape: tuple[int, ...]) -> Bytes:
    height, width = shape
    light = blank(width, height)
    for y in rows:
        light[::-1][y : y + 1] = ink(dim(_FADE_COLOUR, left / FADE_TICKS), Texture.NONE)
    return light.view(np.uint8)


class ClearFade:
    """A soft light that lingers where rows were cleared."""

    def __init__(self) -> None:
        self._rows: tuple[int, ...] = ()
        self._start = -FADE_TICKS

    def start(self, rows: tuple[int, ...], now: int) -> None:
        if not self.left(now):  # restarting it would make a flicker of quick clears
            self._rows, self._start = rows, now

    def left(self, now: int) -> int:
        """The ticks to go, in steps that still look smooth and take a quarter of the drawing."""
        left = self._start + FADE_TICKS - now
        return -(-left // _FADE_STEP) * _FADE_STEP if left > 0 else 0

    def draw(self, canvas: Canvas, now: int) -> None:
        """The canvas must be contiguous, as draw_stack's is."""
        if left := self.left(now):
            cells = canvas.view(np.uint8)
            np.maximum(cells, _afterglow(self._rows, left, canvas.shape), out=cells)


class Refusal:
    """Shows for a moment that a piece had no room to turn."""

    def __init__(self) -> None:
        self._piece: object = None
        self._start = -_REFUSAL_GAP

    def start(self, piece: object, now: int) -> None:
        if now - self._start >= _REFUSAL_GAP:
            self._piece, self._start = piece, now

    def shows(self, piece: object, now: int) -> bool:
        return piece is self._piece and now - self._start < REFUSED_TICKS
