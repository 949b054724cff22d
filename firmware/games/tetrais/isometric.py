"""The well as a solid, for screens: seen from above, in front and a little to the right."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.tetrais.game import Tetrais
from engine.tetrais.space import HEIGHT, WIDTH, spots
from firmware.games.tetrais.colours import LAYERS, PIECE
from hal.scene import Bytes, Colour

# A pixel is red, green and blue under a top byte that says how near it is. Keeping the greater of two
# pixels therefore hides what is behind, and cubes can be drawn in any order with one operation each.
Pixels = NDArray[np.uint32]
_PIXEL = np.dtype("<u4")
_NEAR = 1 << 24
_FOREMOST = 200

# One cell along each axis, in pixels right and down. x and z differ, so that no cube hides exactly
# behind another and left and right stay left and right.
_X, _Y, _Z = (12, 3), (0, -9), (-7, 7)
_CUBE_WIDTH, _CUBE_HEIGHT = _X[0] - _Z[0], _X[1] + _Z[1] - _Y[1]
_HEADROOM = 2  # layers above the well that a turning piece can be seen in

_FLOOR: Colour = (46, 36, 88)
_WALL: Colour = (34, 26, 68)
_LIMIT: Colour = (110, 24, 60)  # the walls of the top layer
_SHADOW: Colour = (84, 76, 130)
_LIGHT = {"top": 1.25, "front": 0.95, "right": 0.62}
_CUBE = tuple(_LIGHT)


@lru_cache(maxsize=3)
def _face(name: str) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which pixels of a cube's box this face covers, and which of those are its rim."""
    start, across, along = {"top": (_Y, _X, _Z), "front": (_Z, _X, _Y), "right": (_X, _Z, _Y)}[name]
    rows, columns = np.mgrid[:_CUBE_HEIGHT, :_CUBE_WIDTH]
    offsets = np.stack([columns + _Z[0] - start[0] + 0.5, rows + _Y[1] - start[1] + 0.501], axis=-1)
    shares = offsets @ np.linalg.inv(np.array([across, along]))
    inside = ((shares >= 0) & (shares < 1)).all(axis=-1)
    padded = np.pad(inside, 1)
    return inside, inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])


@lru_cache(maxsize=64)
def _sprite(colour: Colour, faces: tuple[str, ...], hollow: bool) -> Pixels:
    def lit(light: float) -> int:
        red, green, blue = (min(255, round(light * value)) for value in colour)
        return _NEAR | blue << 16 | green << 8 | red

    sprite = np.zeros((_CUBE_HEIGHT, _CUBE_WIDTH), _PIXEL)
    for name in faces:
        inside, rim = _face(name)
        sprite[inside] = 0 if hollow else lit(_LIGHT[name])
        sprite[rim] = lit(_LIGHT[name] * 0.72)
    return sprite


@lru_cache(maxsize=1024)
def _sprite_at(nearness: int, colour: Colour, faces: tuple[str, ...], hollow: bool) -> Pixels:
    sprite = _sprite(colour, faces, hollow)
    return np.where(sprite, sprite + nearness * _NEAR, 0).astype(_PIXEL)


def _draw(
    canvas: Pixels,
    x: int,
    y: int,
    z: int,
    colour: Colour,
    faces: tuple[str, ...] = _CUBE,
    ghost: bool = False,
) -> None:
    """A cube, or some faces of one. A ghost is an outline that shows through whatever is in front."""
    left = canvas.shape[1] - (WIDTH + 1 - x) * _X[0] + (z + 2) * _Z[0]
    top = (x + 1) * _X[1] + (z + 1) * _Z[1] + (y + 1 - HEIGHT - _HEADROOM) * _Y[1]
    if top >= 0:
        box = canvas[top : top + _CUBE_HEIGHT, left : left + _CUBE_WIDTH]
        np.maximum(box, _sprite_at(_FOREMOST if ghost else x + y + z + 1, colour, faces, ghost), out=box)


@lru_cache(maxsize=2)
def _empty_well(depth: int) -> Pixels:
    """The floor and the two far walls are faces of the cubes just outside the well."""
    width = (WIDTH + 2) * _X[0] - (depth + 1) * _Z[0]
    height = WIDTH * _X[1] + depth * _Z[1] - (HEIGHT + _HEADROOM) * _Y[1] + _CUBE_HEIGHT
    canvas = np.zeros((height, width), _PIXEL)
    for x in range(WIDTH):
        for z in range(depth):
            _draw(canvas, x, -1, z, _FLOOR, ("top",))
    for y in range(HEIGHT):
        colour = _LIMIT if y == HEIGHT - 1 else _WALL
        for x in range(WIDTH):
            _draw(canvas, x, y, -1, colour, ("front",))
        for z in range(depth):
            _draw(canvas, -1, y, z, colour, ("right",))
    return canvas


class Isometric:
    """Keeps the stack drawn, so that a move or a lock costs a few cubes, and only a clear costs them all."""

    def __init__(self, game: Tetrais) -> None:
        self._game = game
        self._layers: list[int] = []
        self._stack = _empty_well(game.well.depth).copy()

    def draw(self) -> Bytes:
        if self._layers != self._game.well.layers:
            self._restack()
        canvas = self._stack.copy()
        if piece := self._game.piece:
            drop = piece.y - piece.landing()
            for x, y, z in piece.cells():
                _draw(canvas, x, y, z, PIECE)
                if drop:
                    _draw(canvas, x, y - drop, z, PIECE, ghost=True)
                if y < HEIGHT:
                    _draw(canvas, x, y, -1, _SHADOW, ("front",))
                    _draw(canvas, -1, y, z, _SHADOW, ("right",))
        return canvas.view(np.uint8).reshape(*canvas.shape, 4)[_X[1] + _Z[1] : _Y[1], _X[0] :, :3]

    def _restack(self) -> None:
        well = self._game.well
        layers, drawn = well.layers, self._layers
        if len(drawn) > len(layers) or any(old & ~new for old, new in zip(drawn, layers, strict=False)):
            self._stack, drawn = _empty_well(well.depth).copy(), []
        inner = sum(((1 << WIDTH - 1) - 1) << z * WIDTH for z in range(well.depth))
        for y, layer in enumerate(layers):
            above = layers[y + 1] if y + 1 < len(layers) else 0
            hidden = above & layer >> WIDTH & layer >> 1 & inner
            for x, z in spots(layer & ~hidden & ~(drawn[y] if y < len(drawn) else 0)):
                _draw(self._stack, x, y, z, LAYERS[min(y, HEIGHT - 1)])
        self._layers = layers.copy()
