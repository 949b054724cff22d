"""What the empty cells of a well say: whose it is, what threatens it, and what its player holds.

No LED is spare, so every sign lies behind the blocks. None has a shape that a piece could have: waiting
garbage is a chequer from wall to wall, and lives and tokens are single dots that do not touch.
"""

from functools import lru_cache
from typing import NamedTuple

from firmware.draw.canvas import Canvas, blank, dim, ink, stamp, stencil
from firmware.draw.fonts import lettering
from firmware.draw.palette import GOLD, LIME, RED, SEAT_COLOURS, VIOLET, WHITE, glow
from hal.scene import GRID_WIDTH, Colour, Texture

_SHORT_WELL = 12  # rows; such a well has no room to keep its dots below a new piece
_LIFE = ink((225, 20, 40))
_DONE, _TO_DO = ink(glow(LIME, 0.075), Texture.NONE), ink((31, 31, 31), Texture.NONE)
# The widest that fits is used.
_HEARTS = (
    ".##..##./########/########/.######./..####../...##...",
    ".#..#./######/######/.####./..##..",
    "#..#/####/####/.##.",
)


class Signs(NamedTuple):
    """Everything that one well shows besides its blocks."""

    tint: Colour = (0, 0, 0)
    waiting: tuple[int | None, ...] = ()  # the sender of each row of garbage; None is the game itself
    tokens: int = 0
    lives: int = 0
    mourning: bool = False  # a life has just been lost
    gauge: int | None = None  # how many cells of the top row are filled
    mover: int | None = None  # whose turn it is, in a well that seats take turns in
    tilt: int = 0  # negative when the left side is low
    turning: bool = False  # a rival is about to turn this well upside down


@lru_cache(maxsize=256)
def draw_signs(signs: Signs, width: int, height: int, breath: float) -> Canvas:
    """Every ink here is below every block's, so `numpy.maximum` lays a stack over it."""
    canvas = blank(width, height, ink(signs.tint, Texture.NONE))
    if signs.tilt:
        canvas[:, 0 if signs.tilt < 0 else -1] = ink(dim(GOLD, 0.2 * breath), Texture.NONE)
    if signs.mover is not None:
        _name_mover(canvas, signs.mover)
    top = 0
    if signs.gauge is not None:
        top = 1
        canvas[0] = _TO_DO
        canvas[0, : signs.gauge] = _DONE
    for y, sender in enumerate(signs.waiting[: height - top], top):
        colour = glow(WHITE if sender is None else SEAT_COLOURS[sender], 0.06)
        canvas[y] = 0
        canvas[y, y % 2 :: 2] = ink(dim(colour, breath), Texture.NONE)
    if signs.turning:
        canvas[0] = ink(dim(VIOLET, breath))
    first = 2 if height <= _SHORT_WELL else 5
    canvas[first : first + 2 * signs.tokens : 2, -1] = ink(dim(GOLD, (1 + breath) / 2))
    if signs.mourning:
        _mourn(canvas, signs.lives, breath)
    else:
        canvas[first - 1 : first - 1 + 2 * signs.lives : 2, 0] = _LIFE
    return canvas


def _name_mover(canvas: Canvas, seat: int) -> None:
    marks = lettering(f"P{seat + 1}")
    value = ink(glow(SEAT_COLOURS[seat], 0.06), Texture.NONE)
    stamp(canvas, marks, (GRID_WIDTH - marks.shape[1]) // 2, 5, value)


def _mourn(canvas: Canvas, lives: int, breath: float) -> None:
    """A heart, and under it the number of lives that are left."""
    height, width = canvas.shape
    heart = next((marks for marks in map(stencil, _HEARTS) if marks.shape[1] <= width), stencil("#"))
    number, y = lettering(str(lives)), max(1, (height - len(heart) - 6) // 2)
    stamp(canvas, heart, (width - heart.shape[1]) // 2, y, ink(dim(RED, 0.7 * breath)))
    y = min(y + len(heart) + 1, height - len(number))
    stamp(canvas, number, (width - number.shape[1] + 1) // 2, y, ink(dim(WHITE, 0.55)))
