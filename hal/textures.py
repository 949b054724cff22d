"""How a cell looks on a screen. The window, the terminal and the phone pages all draw from this module."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hal.scene import Texture

Field = NDArray[np.floating]
Mask = NDArray[np.bool_]

SMALLEST_PATTERN = 9  # pixels to a cell; a smaller cell is drawn plain
_LIFT_EXPONENT = 0.5


def lift_factor(brightest: int) -> float:
    """What a screen multiplies a block's colour by, given the colour's brightest channel.

    Colours that suit dim LEDs are hard to see on a screen. The curve raises them and keeps their order.
    """
    return float((brightest / 255) ** (_LIFT_EXPONENT - 1)) if brightest else 1.0


@dataclass(frozen=True, slots=True)
class Marking:
    """The pattern that tells one kind of block from the others."""

    characters: str  # two, for a terminal
    covers: Callable[[Field, Field], Mask]  # where it is bright; x runs right and y down, from -1 to 1


def sample_points(count: int) -> tuple[Field, Field]:
    """The x and y of `count` by `count` evenly spread points of a cell, indexed as [column, row]."""
    steps = (np.arange(count) + 0.5) / count * 2 - 1
    x, y = np.meshgrid(steps, steps, indexing="ij")
    return x, y


def _stripes(at: Field, pitch: float, width: float) -> Mask:
    return np.abs((at + pitch / 2) % pitch - pitch / 2) < width / 2


# NONE, PLAIN and GHOST have no marking: they are a tint, a full cell and an outline.
MARKINGS: Mapping[Texture, Marking] = {
    Texture.LINES: Marking("==", lambda x, y: _stripes(y, 0.42, 0.17) & (np.abs(x) < 0.58)),
    Texture.DOTS: Marking("::", lambda x, y: np.hypot(np.abs(x) - 0.3, np.abs(y) - 0.3) < 0.18),
    Texture.CROSS_HATCH: Marking(
        "##", lambda x, y: _stripes(x + y, 0.74, 0.17) | _stripes(x - y, 0.74, 0.17)
    ),
    Texture.BRICKS: Marking(
        "_|", lambda x, y: _stripes(y + 0.26, 0.52, 0.13) | _stripes(x + 0.4 * (np.abs(y) > 0.26), 0.8, 0.13)
    ),
    Texture.RISING: Marking("//", lambda x, y: _stripes(x + y, 0.7, 0.24)),
    Texture.FALLING: Marking("\\\\", lambda x, y: _stripes(x - y, 0.7, 0.24)),
    Texture.RING: Marking("()", lambda x, y: np.abs(np.hypot(x, y) - 0.4) < 0.1),
    Texture.PLUS: Marking(
        "++",
        lambda x, y: (np.minimum(np.abs(x), np.abs(y)) < 0.11) & (np.maximum(np.abs(x), np.abs(y)) < 0.52),
    ),
    Texture.CHEVRON: Marking(
        "^^", lambda x, y: (np.abs(np.abs(y - np.abs(x) + 0.24) - 0.25) < 0.11) & (np.abs(x) < 0.5)
    ),
    Texture.GARBAGE: Marking("%%", lambda x, y: (x // 0.38 + y // 0.38) % 2 == 0),
    Texture.OBSTACLE: Marking("><", lambda x, y: np.abs(np.abs(x) - np.abs(y)) < 0.2),
    Texture.SPARK: Marking("**", lambda x, y: np.sqrt(np.abs(x)) + np.sqrt(np.abs(y)) < 0.92),
}
