"""Cells as characters: two columns to a cell with a pattern, or half a character to a cell."""

from collections.abc import Mapping
from functools import lru_cache

from hal.scene import Bytes, Colour, Texture
from hal.textures import MARKINGS
from sim.look import BLACK, EDGE, WHITE, lift, mix
from sim.terminal.canvas import Glyph, TextCanvas

WELL_FLOOR: Colour = (14, 12, 26)
_PATTERNS: Mapping[int, str] = {texture: marking.characters for texture, marking in MARKINGS.items()}


@lru_cache(maxsize=2048)
def _shade(colour: Colour, texture: int, empty: Colour) -> Colour:
    if not any(colour):
        return empty
    if texture == Texture.GHOST:
        return mix(BLACK, lift(colour), 0.7)
    return lift(colour, texture)


@lru_cache(maxsize=2048)
def _pair(colour: Colour, texture: int, empty: Colour) -> tuple[Glyph, Glyph]:
    paper = _shade(colour, texture, empty)
    if texture == Texture.GHOST and any(colour):
        chars, ink, paper = "[]", mix(lift(colour), WHITE, 0.3), empty
    elif texture == Texture.NONE or not any(colour):
        chars, ink = "  " if paper == BLACK or max(paper) > 60 else " .", EDGE
    else:
        chars, ink = _PATTERNS.get(texture, "  "), mix(paper, BLACK, 0.45)
    return (chars[0], ink, paper), (chars[1], ink, paper)


def large(canvas: TextCanvas, x: int, y: int, cells: Bytes, empty: Colour = BLACK) -> None:
    for row, line in enumerate(cells.tolist()):
        for column, (red, green, blue, texture) in enumerate(line):
            left, right = _pair((red, green, blue), texture, empty)
            canvas.put(x + 2 * column, y + row, *left)
            canvas.put(x + 2 * column + 1, y + row, *right)


def small(canvas: TextCanvas, x: int, y: int, cells: Bytes, empty: Colour = BLACK) -> None:
    shades = [[_shade((r, g, b), texture, empty) for r, g, b, texture in line] for line in cells.tolist()]
    shades.append([BLACK] * cells.shape[1])
    for row, (upper, lower) in enumerate(zip(shades[::2], shades[1::2], strict=False)):
        for column, (top, bottom) in enumerate(zip(upper, lower, strict=True)):
            canvas.put(x + column, y + row, " " if top == bottom else "▀", top, bottom)
