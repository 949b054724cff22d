"""The colours of TetrAIs. A block's colour tells its layer, the same in every view, and not its piece."""

import numpy as np

from engine.tetrais.space import HEIGHT
from hal.scene import Colour

# Each layer is brighter than the one below. Most play is in the lowest few, so the big steps are there.
_STOPS = {
    0: (30, 60, 220),
    1: (170, 30, 200),
    2: (0, 145, 160),
    3: (40, 180, 50),
    4: (235, 160, 0),
    5: (170, 205, 20),
    6: (235, 205, 50),
    HEIGHT - 1: (255, 215, 140),
}
LAYERS: tuple[Colour, ...] = tuple(
    (round(red), round(green), round(blue))
    for red, green, blue in zip(
        *(np.interp(range(HEIGHT), list(_STOPS), channel) for channel in zip(*_STOPS.values(), strict=True)),
        strict=True,
    )
)

PIECE: Colour = (255, 255, 255)
GHOST: Colour = (56, 56, 56)
HOLE: Colour = (255, 30, 30)  # where the piece would leave a gap beneath it
