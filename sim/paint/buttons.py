"""Cards of buttons for the mouse: the actions of a screen that has no menu, and letters to type."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, digits

from hal.scene import Row
from sim.keys import BACKSPACE
from sim.look import BLACK, VIOLET, WHITE, mix
from sim.paint.pen import Box, Part, Pen, card
from sim.paint.spots import char_spot, row_spot

BUTTONS_HEIGHT, LETTERS_HEIGHT = 68, 196
_ACROSS = 10


def button_parts(box: Box, actions: tuple[Row, ...]) -> Iterator[Part]:
    yield Part(card, box, (VIOLET,))
    for index, place in enumerate(box.inset(12).columns(len(actions), 8)):
        yield Part(_button, place, (actions[index].label,))
        yield row_spot(place, index)


@lru_cache(maxsize=2)
def letter_parts(box: Box) -> tuple[Part, ...]:
    places = [place for line in box.inset(12).rows(4, 5) for place in line.columns(_ACROSS, 5)]
    keys = dict(zip(ascii_lowercase + digits, places, strict=False))
    rest = places[len(keys)]
    keys[BACKSPACE] = rest._replace(w=places[-1].right - rest.x)
    parts = [Part(card, box, (VIOLET,))]
    for char, place in keys.items():
        parts += (
            Part(_button, place, ("Backspace" if char == BACKSPACE else char.upper(),)),
            char_spot(place, char),
        )
    return tuple(parts)


def _button(pen: Pen, box: Box, label: str) -> None:
    pen.plate(box, mix(BLACK, VIOLET, 0.3), VIOLET)
    pen.text(box.inset(4, 0), label, 17, WHITE, "centre")
