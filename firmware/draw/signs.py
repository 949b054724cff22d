"""What the empty cells of a well say: whose it is, what threatens it, and what its player holds.

No LED is spare, so every sign lies behind the blocks. None has a shape that a piece could have: waiting
garbage is a chequer from wall to wall, and lives and tokens are single dots that do not touch.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from firmware.draw.canvas import Canvas, blank, dim, ink, stamp, stencil
from firmware.draw.fonts import lettering
from firmware.draw.palette import CYAN, GOLD, LIME, ORANGE, RED, VIOLET, WHITE, glow, seat_hue
from hal.scene import GRID_WIDTH, Colour, Texture

_SHORT_WELL = 12  # rows; such a well has no room to keep its dots below a new piece
_LIFE = ink((170, 170, 170))  # red would be lost in the red well, and look like gold to some
_SHIELDED_LIFE = ink(CYAN)
_DONE, _TIME_LEFT = (ink(glow(hue, 0.09), Texture.NONE) for hue in (LIME, ORANGE))
_TO_DO = ink((31, 31, 31), Texture.NONE)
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
    timed: bool = False  # the gauge shows the time that is left, not the lines that are done
    mover: int | None = None  # whose turn it is, in a well that seats take turns in
    tilt: int = 0  # negative when the left side is low
    turning: bool = False  # a rival is about to turn this well upside down
    shielded: bool = False  # a top-out costs no life just now
    left_half: tuple[Colour, int] | None = None  # its own tint and tokens, where two players share the well
    out: bool = False  # its player has been knocked out or has left
    crossed: bool = False  # its player has been knocked out


@lru_cache(maxsize=256)
def draw_signs(signs: Signs, width: int, height: int, breath: float) -> Canvas:
    """Every ink here is below every block's, so `numpy.maximum` lays a stack over it."""
    canvas = blank(width, height, ink(signs.tint, Texture.NONE))
    if signs.left_half is not None:
        canvas[:, : width // 2] = ink(signs.left_half[0], Texture.NONE)
    if signs.tilt:
        canvas[:, 0 if signs.tilt < 0 else -1] = ink(dim(GOLD, 0.2 * breath), Texture.NONE)
    if signs.mover is not None:
        _name_mover(canvas, signs.mover)
    top = 0
    if signs.gauge is not None:
        top = 1
        canvas[0] = _TO_DO
        canvas[0, : signs.gauge] = _TIME_LEFT if signs.timed else _DONE
    for y, sender in enumerate(signs.waiting[: height - top], top):
        colour = glow(WHITE if sender is None else seat_hue(sender), 0.075)
        canvas[y] = 0
        canvas[y, y % 2 :: 2] = ink(dim(colour, (1 + breath) / 2), Texture.NONE)
    if signs.turning:
        canvas[0] = ink(dim(VIOLET, breath))
    first = _first_dot(height)
    token = ink(dim(GOLD, (1 + breath) / 2))
    canvas[first::2, -1][: signs.tokens] = token
    if signs.left_half is not None:
        canvas[first + 1 + 2 * signs.lives :: 2, 0][: signs.left_half[1]] = token
    if signs.mourning:
        _mourn(canvas, signs.lives, breath)
    else:
        canvas[first - 1 :: 2, 0][: signs.lives] = _SHIELDED_LIFE if signs.shielded else _LIFE
    return canvas


def clear_holes(canvas: Canvas, stack: Canvas, signs: Signs, top: int) -> None:
    """Take the dots out of a stack that is `top` rows high, where they would pass for blocks."""
    dots = signs.lives + signs.tokens + (signs.left_half[1] if signs.left_half else 0)
    if dots and top + 2 * dots + _first_dot(len(canvas)) > len(canvas):
        covered = np.logical_or.accumulate(stack) & (stack == 0)
        canvas[covered] = ink(signs.tint, Texture.NONE)


def _first_dot(height: int) -> int:
    return 2 if height <= _SHORT_WELL else 5


def _name_mover(canvas: Canvas, seat: int) -> None:
    """The name is written twice, once for each end of the table."""
    marks = lettering(f"P{seat + 1}")
    value = ink(glow(seat_hue(seat), 0.06), Texture.NONE)
    x = (GRID_WIDTH - marks.shape[1]) // 2
    stamp(canvas, marks[::-1, ::-1], x, 4, value)
    stamp(canvas, marks, x, 6 + len(marks), value)


def _mourn(canvas: Canvas, lives: int, breath: float) -> None:
    """A heart, and under it the number of lives that are left."""
    height, width = canvas.shape
    heart = next((marks for marks in map(stencil, _HEARTS) if marks.shape[1] <= width), stencil("#"))
    number, y = lettering(str(lives)), max(1, (height - len(heart) - 6) // 2)
    stamp(canvas, heart, (width - heart.shape[1]) // 2, y, ink(dim(RED, 0.7 * breath)))
    y = min(y + len(heart) + 1, height - len(number))
    stamp(canvas, number, (width - number.shape[1] + 1) // 2, y, ink(dim(WHITE, 0.55)))
