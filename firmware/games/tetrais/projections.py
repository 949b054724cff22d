"""The solid well as two flat pictures: from above, and cut open where the piece is."""

import numpy as np
from numpy.typing import NDArray

from engine.tetrais.solid import Solid
from engine.tetrais.space import HEIGHT, MOST_DEPTH, WIDTH, Point, Space
from firmware.draw.canvas import INK, Canvas, dim, ink
from firmware.draw.wells import behind
from firmware.games.tetrais.colours import GHOST, HOLE, LAYERS, PIECE
from hal.scene import Texture

Blocks = NDArray[np.bool_]  # [y, z, x]

# A chequered floor makes rows easy to count, and cannot be taken for blocks.
_FLOOR = np.array([ink((0, 0, 62), Texture.NONE), ink((0, 0, 24), Texture.NONE)], INK).take(
    np.indices((MOST_DEPTH, WIDTH)).sum(axis=0) % 2
)
_GUIDE = ink((40, 40, 48), Texture.NONE)
_PIECE, _GHOST = ink(PIECE), ink(GHOST, Texture.GHOST)
_HIGH_PIECE = ink(dim(PIECE, 0.6))  # still above the rows on show
_UNDER_GHOST = 5  # layers that the cut shows beneath the landing place, once it has to scroll

_BY_HEIGHT = np.array([0, *map(ink, LAYERS)], INK)
_SOLID = _BY_HEIGHT[1:, None]
_PARTIAL = np.array([ink(dim(colour, 0.5), Texture.DOTS) for colour in LAYERS], INK)[:, None]
_HEIGHTS = np.arange(1, HEIGHT + 1, dtype=np.uint8)[:, None, None]


def blocks_of(layers: list[int], depth: int) -> Blocks:
    size = WIDTH * depth
    packed = sum(layer << y * size for y, layer in enumerate(layers[:HEIGHT]))
    data = np.frombuffer(packed.to_bytes(HEIGHT * size // 8 + 1, "little"), np.uint8)
    return (
        np.unpackbits(data, count=HEIGHT * size, bitorder="little").view(np.bool_).reshape(-1, depth, WIDTH)
    )


class Projections:
    """Of one state of the stack. `side` cuts along z, seen from the left, in place of along x."""

    def __init__(self, well: Space) -> None:
        self._blocks = blocks_of(well.layers, well.depth)
        heights = (self._blocks * _HEIGHTS).max(axis=0)
        self._top: Canvas = np.maximum(_BY_HEIGHT.take(heights), _FLOOR[: well.depth])
        self._cuts: dict[tuple[bool, int, int], Canvas] = {}

    def gaps(self, piece: Solid) -> set[tuple[int, int]]:
        """The (x, z) of each column where a drop would leave empty space just under the piece."""
        drop = piece.y - piece.landing()
        landed = [(x, y - drop, z) for x, y, z in piece.cells()]
        return {
            (x, z)
            for x, y, z in landed
            if 0 < y <= HEIGHT and (x, y - 1, z) not in landed and not self._blocks[y - 1, z, x]
        }

    def top(self, piece: Solid | None, guide: str, glow: float) -> Canvas:
        """The back wall is the top row. From above the ghost lies under the piece, so the piece is drawn as
        it would land: white where it sits snugly. `guide` is an axis to mark the floor along, or ""."""
        canvas = self._top.copy()
        if piece is not None:
            if guide:
                rows, columns = (
                    slice(piece.z, piece.z + piece.form.depth),
                    slice(piece.x, piece.x + piece.form.width),
                )
                lane = canvas[rows] if guide == "x" else canvas[:, columns]
                behind(lane, _GUIDE)
            gaps, hole = self.gaps(piece), ink(dim(HOLE, glow), Texture.GHOST)
            for x, _, z in piece.cells():
                canvas[z, x] = hole if (x, z) in gaps else _PIECE
        return canvas

    def cut(self, piece: Solid | None, side: bool, rows: int) -> tuple[Canvas, int]:
        """The slices that the piece is in, and the lowest layer on show. A cell is dim if only some of those
        slices have a block there. The rows follow the ghost; a piece that is above them waits at the top."""
        if piece is None:
            return self._slices(side, 0, WIDTH)[:rows][::-1].copy(), 0
        form, landing = piece.form, piece.landing()
        first, count = (piece.x, form.width) if side else (piece.z, form.depth)
        base = max(0, min(landing - _UNDER_GHOST, HEIGHT - rows))
        canvas = self._slices(side, first, count)[base : base + rows][::-1].copy()
        shown = max(landing, min(piece.y, base + rows - form.height))
        waiting = shown < piece.y and base + rows < HEIGHT
        cells, left = form.cells, piece.z if side else piece.x
        _plot(canvas, cells, side, left, landing - base, _GHOST)
        _plot(
            canvas,
            cells,
            side,
            left,
            (shown if waiting else piece.y) - base,
            _HIGH_PIECE if waiting else _PIECE,
        )
        return canvas, base

    def _slices(self, side: bool, first: int, count: int) -> Canvas:
        """Floor first."""
        if (key := (side, first, count)) not in self._cuts:
            blocks = (self._blocks.swapaxes(1, 2) if side else self._blocks)[:, first : first + count]
            self._cuts[key] = np.where(blocks.all(axis=1), _SOLID, _PARTIAL * blocks.any(axis=1))
        return self._cuts[key]


def _plot(canvas: Canvas, cells: tuple[Point, ...], side: bool, left: int, bottom: int, value: int) -> None:
    for x, y, z in cells:
        if bottom + y < len(canvas):
            canvas[-1 - bottom - y, left + (z if side else x)] = value
