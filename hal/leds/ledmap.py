"""Reads WLED's ledmap.json, which gives each cell's place on the chain, row by row from the top left."""

import numpy as np

from hal.leds.matrix import rotation_for
from hal.leds.wiring import MAX_LEDS, Places
from hal.scene import GRID_HEIGHT, GRID_WIDTH

_EXAMPLE = '{"width": 12, "height": 24, "map": [0, 1, 2, ...]}'


def parse_ledmap(data: object) -> Places:
    """Returns the whole matrix's places, from the file's parsed JSON. Raises ValueError with the cause."""
    if isinstance(data, list) and data and all(entry in (-1, 0, 1) for entry in data):
        raise ValueError(
            "this is WLED's 2d-gaps.json, which marks the missing LEDs but does not give their order. "
            f"Leave it on the controller, or use a ledmap.json, as in {_EXAMPLE}"
        )
    document = {key.strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    entries = document.get("map")
    if not isinstance(entries, list):
        raise ValueError(f'not a WLED map: it has no "map" list, as in {_EXAMPLE}')
    width, height = _size(document.get("width"), document.get("height"), len(entries))

    def where(cell: int) -> str:
        return f"row {cell // width + 1}, column {cell % width + 1}"

    places = entries + list(range(len(entries), width * height))  # as in WLED, the rest keep their numbers
    users: dict[int, int] = {}
    for cell, place in enumerate(places):
        if type(place) is not int or place >= MAX_LEDS:
            raise ValueError(
                f"{where(cell)} holds {repr(place)[:20]}; allowed are whole numbers from 0 to "
                f"{MAX_LEDS - 1}, and -1 for no LED"
            )
        if place >= 0 and users.setdefault(place, cell) != cell:
            past = (
                ", which lies past the map's end and so keeps its own number" if cell >= len(entries) else ""
            )
            raise ValueError(f"LED {place} is used twice: by {where(users[place])} and {where(cell)}{past}")
    if not users:
        raise ValueError("the map has no LED: every entry is negative")
    return np.array([max(place, -1) for place in places], np.intp).reshape(height, width)


def _size(width: object, height: object, count: int) -> tuple[int, int]:
    """Returns the map's width and height. One that is left out follows from the number of entries."""
    across, down = _side("width", width), _side("height", height)
    if not across and not down and count == GRID_WIDTH * GRID_HEIGHT:
        return GRID_WIDTH, GRID_HEIGHT
    if not across or not down:
        known = across or down
        if not known or count % known:
            raise ValueError(
                f"the map has {count} entries and does not give both its width and its height. "
                f"The grid needs {GRID_WIDTH} by {GRID_HEIGHT}, which makes {GRID_WIDTH * GRID_HEIGHT}"
            )
        across, down = across or count // known, down or count // known
    rotation_for(across, down)
    size = f"{across} wide and {down} high, which makes {across * down}"
    if across * down > MAX_LEDS:
        raise ValueError(f"the map is {size} cells; at most {MAX_LEDS} are allowed")
    if count > across * down:
        raise ValueError(f"the map has {count} entries, but is {size}")
    return across, down


def _side(name: str, size: object) -> int:
    """Returns 0 for a size that is left out."""
    if size is None:
        return 0
    if type(size) is not int or not 0 < size <= MAX_LEDS:
        raise ValueError(f"{name} is {repr(size)[:20]}, not a whole number from 1 to {MAX_LEDS}")
    return size
