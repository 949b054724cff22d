"""Draws a mock table as a player would see the hardware: diffused LEDs and a small OLED.

An LED's light is proportional to its drive value, so all mixing is done in linear light and encoded as sRGB
at the end. The exposure is fixed: a drive of 255 is the screen's full value. Nothing undoes the gamma, the
brightness setting or the current limit.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hal.scene import GRID_HEIGHT, Bytes, Colour
from sim.mock import MockTable, MockTracker

__all__ = ["photograph"]

PITCH_MM = 1000 / 60
OLED_MM = (21.74, 10.86)  # the lit area of a 0.96 inch, 128x64 display
TABLE_TOP: Colour = (24, 24, 24)

# The diffuser, in cells from an LED's centre.
_WALL = 0.44  # the baffle halves the light here
_SOFTNESS = 0.03  # how gradually the light ends at the baffle
_FALLOFF = 1.1  # light falls by this times the square of the distance

_MARGIN = 0.5  # cells around the picture
_GAP = 1  # cells between the grid, the tracker and the bays
_STEPS = 8192  # levels of linear light in the sRGB table
_LINEAR = np.linspace(0, 1, _STEPS + 1)
_ENCODED = np.where(_LINEAR <= 0.0031308, 12.92 * _LINEAR, 1.055 * _LINEAR ** (1 / 2.4) - 0.055)
_SRGB = (255 * _ENCODED).round().astype(np.uint8)


@dataclass(frozen=True, slots=True, eq=False)
class Glow:
    """Everything on a mock table that gives light, at one moment."""

    blocks: tuple[Bytes, ...]  # drive values as (rows, columns, 3): the grid first, then each bay
    oled: NDArray[np.bool_] | None  # None if the table has no pixel display

    @classmethod
    def of(cls, table: MockTable) -> "Glow":
        chain, blocks = table.soldered or table.stage.chain, [table.panel()]
        for bay in chain.panels:
            # The mock decodes the wire for a chain's grid, so the bay takes the grid's place.
            reader = MockTable(table.stage, replace(chain, grid=bay.places))
            reader.strip.show(table.strip.wire)
            blocks.append(reader.panel())
        if isinstance(table.tracker, MockTracker) and table.shows_pictures:
            return cls(tuple(blocks), table.tracker.view.picture)
        return cls(tuple(blocks), None)


@dataclass(frozen=True, slots=True)
class Patch:
    """The OLED, or one row of LEDs. Patches compare by value, so unchanged ones need no redrawing.

    The values of a row include the rows above and below it, whose light spills over.
    """

    corner: tuple[int, int]
    size: tuple[int, int]
    shape: tuple[int, ...]  # of the values: three dimensions for LEDs, two for the OLED
    values: bytes

    def image(self) -> Image.Image:
        values = np.frombuffer(self.values, np.uint8).reshape(self.shape)
        if values.ndim == 2:
            share = Image.fromarray(values.astype(np.float32)).resize(self.size, Image.Resampling.BOX)
            return _encoded(np.asarray(share) * _STEPS).convert("RGB")
        width, height = self.size
        across = _spread(self.shape[1], width) @ (values * np.float32(_STEPS / 255))
        down = _spread(3, 3 * height)[height : 2 * height]
        return _encoded((down @ across.reshape(3, -1)).reshape(height, width, 3))


def _encoded(light: NDArray[np.floating]) -> Image.Image:
    return Image.fromarray(_SRGB.take(light.astype(np.intp), mode="clip"))


@lru_cache(maxsize=32)
def _spread(cells: int, pixels: int) -> NDArray[np.float32]:
    """How much of each LED's light reaches each pixel, along one axis."""
    away = np.abs((np.arange(pixels)[:, None] + 0.5) * cells / pixels - np.arange(cells) - 0.5).clip(0, 0.9)
    weights = (1 - _FALLOFF * away**2) / (1 + np.exp((away - _WALL) / _SOFTNESS))
    spread: NDArray[np.float32] = weights.astype(np.float32)
    return spread


def _plan(glow: Glow) -> tuple[list[tuple[int, int]], tuple[float, float]]:
    """Each block's corner and the size of the whole, in cells. The tracker has the top left corner, and
    the bays fill columns to the right of the grid."""
    left = 0 if glow.oled is None else 2 + _GAP
    corners, top, right = [], 0, left
    for block in glow.blocks:
        rows, columns, _ = block.shape
        if top and top + rows > GRID_HEIGHT:
            left, top = right + _GAP, 0
        corners.append((left, top))
        top, right = top + rows + _GAP, max(right, left + columns)
    return corners, (right + 2 * _MARGIN, max(map(len, glow.blocks)) + 2 * _MARGIN)


def patches(glow: Glow, size: tuple[int, int]) -> list[Patch]:
    """The lit rectangles, as large as fits a picture of this size, and centred in it."""
    corners, (width, height) = _plan(glow)
    pitch = max(1, int(min(size[0] / width, size[1] / height)))
    x, y = (
        round((room - (cells - 2 * _MARGIN) * pitch) / 2)
        for room, cells in zip(size, (width, height), strict=True)
    )
    found = []
    for (left, top), block in zip(corners, glow.blocks, strict=True):
        padded = np.pad(block, ((1, 1), (0, 0), (0, 0)))
        for row in range(len(block)):
            corner, near = (x + left * pitch, y + (top + row) * pitch), padded[row : row + 3]
            found.append(Patch(corner, (block.shape[1] * pitch, pitch), near.shape, near.tobytes()))
    if glow.oled is not None:
        wide, high = (max(1, round(side / PITCH_MM * pitch)) for side in OLED_MM)
        found.append(Patch((x + 2 * pitch - wide, y), (wide, high), glow.oled.shape, glow.oled.tobytes()))
    return found


def photograph(table: MockTable, pitch: int = 32) -> Image.Image:
    """What the table shows just now, with `pitch` pixels (1 to 200) from one LED to the next."""
    if not 1 <= pitch <= 200:
        raise ValueError(f"pitch must be 1 to 200 pixels, not {pitch}")
    glow = Glow.of(table)
    width, height = _plan(glow)[1]
    picture = Image.new("RGB", (round(width * pitch), round(height * pitch)), TABLE_TOP)
    for patch in patches(glow, picture.size):
        picture.paste(patch.image(), patch.corner)
    return picture
