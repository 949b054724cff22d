"""What one seat of Tetrix XL has besides its well, for the tracker and for screens."""

from collections.abc import Sequence
from functools import lru_cache

from engine.shapes import Shape
from engine.xl.tokens import Token
from firmware.draw.canvas import INK, Canvas, ink, stamp, stencil, surface
from firmware.draw.palette import CYAN, LIME, RED, VIOLET, Palette, preview
from hal.scene import Colour, Surface, TokenView

TOKEN_LOOKS: dict[Token, tuple[str, Colour]] = {
    Token.WIPE: (".../###/###", LIME),
    Token.FREEZE: ("#.#/.#./#.#", CYAN),
    Token.ROTATE: ("###/#.#/#.#", VIOLET),
    Token.GARBAGE: (".#./###/.#.", RED),
}


@lru_cache(maxsize=128)
def token_pictures(bay: tuple[Token, ...]) -> tuple[str, ...]:
    return tuple(TOKEN_LOOKS[token][0] for token in bay)


@lru_cache(maxsize=len(Token))
def _token_view(token: Token) -> TokenView:
    picture, colour = TOKEN_LOOKS[token]
    return TokenView(token.value, surface((stencil(picture) * ink(colour)).astype(INK)))


@lru_cache(maxsize=128)
def token_views(bay: tuple[Token, ...]) -> tuple[TokenView, ...]:
    return tuple(map(_token_view, bay))


class Previews:
    """The pictures of held and coming pieces in one match. They are kept by code, as shapes hash slowly."""

    def __init__(self, colours: Palette) -> None:
        self._colours = colours
        self._by_code: dict[int, Surface] = {}

    def held(self, shape: Shape, spent: bool) -> Surface:
        return preview(shape, self._colours, spent)

    def queue(self, shapes: tuple[Shape, ...]) -> tuple[Surface, ...]:
        known = self._by_code
        for shape in shapes:
            if shape.code not in known:
                known[shape.code] = preview(shape, self._colours)
        return tuple([known[shape.code] for shape in shapes])


def draw_bay(canvas: Canvas, bay: Sequence[Token]) -> None:
    """The tokens go up from the bottom left of a paused grid, the next to be played lowest."""
    for number, token in enumerate(bay):
        picture, colour = TOKEN_LOOKS[token]
        stamp(canvas, stencil(picture), 0, len(canvas) - 3 - 4 * number, ink(colour))
