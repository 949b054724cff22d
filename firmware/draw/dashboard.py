"""The tracker during play: the numbers and, since the well takes every LED, hold, next and tokens."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.shapes import Shape
from engine.tracker import Reading
from firmware.draw.canvas import Stencil, enlarged, stamp, stencil
from firmware.draw.fonts import LARGE, SMALL
from firmware.draw.pages import page, put
from firmware.draw.palette import outline
from hal.scene import TRACKER_HEIGHT, TRACKER_WIDTH, Readout, Row, TrackerView

_NAME_LENGTH = 9
_SMALL_COLUMNS = TRACKER_WIDTH // SMALL.step
_BANNER_HEIGHT = 8
_HEART = ".#.#./#####/#####/.###./..#.."


class Console(NamedTuple):
    """One player's part of the tracker."""

    name: str
    reading: Reading
    hold: Shape | None
    next: tuple[Shape, ...]
    tokens: tuple[str, ...] = ()  # 3x3 pictures
    status: str = ""
    combo_and_tilt: bool = True  # the game has them
    lives: int | None = None

    def __hash__(self) -> int:
        """Shapes are slow to hash, and the figures tell consoles apart well enough."""
        return hash((self.name, self.reading, self.status))


def short_name(name: str, seat: int) -> str:
    """Return a player's name if the tracker has room for it, and otherwise the number of the seat."""
    return name if len(name) <= _NAME_LENGTH else f"P{seat + 1}"


def readout(reading: Reading) -> Readout:
    score, level, lines, speed, combo, tilt = reading
    return Readout(score, level, lines, speed / 1000, combo, tilt)


@lru_cache(maxsize=256)
def _slot(shape: Shape | None, scale: int, height: int) -> Stencil:
    """A piece in the middle of a slot six cells wide; smaller, if it is too tall for it."""
    slot = np.zeros((height, 7 * scale), np.bool_)
    if shape is not None:
        marks = enlarged(outline(shape), min(scale, height // shape.poses[0].height))
        stamp(slot, marks, (6 * scale - marks.shape[1]) // 2, (height - len(marks)) // 2)
    return slot


@lru_cache(maxsize=32)
def _slots(hold: Shape | None, coming: tuple[Shape, ...], scale: int, height: int) -> Stencil:
    slots = [_slot(shape, scale, height) for shape in coming]
    row = np.concatenate([_slot(hold, scale, height), np.zeros((height, 2), np.bool_), *slots], axis=1)
    row[::2, 7 * scale - 1] = True
    return row


def _tokens(picture: Stencil, tokens: tuple[str, ...], y: int) -> None:
    for number, token in enumerate(tokens):
        stamp(picture, enlarged(token, 2), TRACKER_WIDTH - 24 + 9 * number, y)


def _tilt(reading: Reading) -> str:
    return f"<{-reading.tilt}" if reading.tilt < 0 else f"{reading.tilt}>" if reading.tilt else "0"


def _single(console: Console, aim: str) -> Stencil:
    picture, reading = page(), console.reading
    put(picture, str(reading.score), 0, 0, LARGE, 2)
    _tokens(picture, console.tokens, 4)
    put(picture, f"LV {reading.level}", 0, 17)
    put(picture, aim or f"LINES {reading.lines}", -1, 17)
    put(picture, f"SPEED {reading.speed / 1000:.1f}", 0, 27, SMALL)
    if console.combo_and_tilt:
        put(picture, f"COMBO {reading.combo}", 50, 27, SMALL)
        put(picture, f"TILT {_tilt(reading)}", -1, 27, SMALL)
    if console.status:
        put(picture, console.status, 2, 35)
        picture[34:43] ^= True
    else:
        put(picture, "HOLD  NEXT", 1, 38, SMALL)
    row = _slots(console.hold, console.next, 3, 18)
    picture[45:63, : row.shape[1]] = row
    return picture


@lru_cache(maxsize=32)
def _rack(
    hold: Shape | None, coming: tuple[Shape, ...], tokens: tuple[str, ...], lives: int | None, height: int
) -> Stencil:
    """The lower part of a band: the pieces, then the lives and the tokens. No message is written here."""
    rack = np.zeros((height, TRACKER_WIDTH), np.bool_)
    row = _slots(hold, coming, 2, min(height - 1, 12))
    rack[: len(row), : row.shape[1]] = row
    if lives is not None:
        stamp(rack, stencil(_HEART), 89, 1)
        put(rack, str(lives), 95, 1, SMALL)
    _tokens(rack, tokens, 0)
    rack[-1, ::3] = True
    return rack


@lru_cache(maxsize=16)
def _band(console: Console, height: int) -> Stencil:
    band, reading = np.zeros((height, TRACKER_WIDTH), np.bool_), console.reading
    numbers = f"TILT {_tilt(reading)}" if reading.tilt else f"LV {reading.level} LINES {reading.lines}"
    left, right = f"{console.name}: {reading.score}", console.status or numbers
    if height < 24:
        top = 7
        if len(left) + len(right) >= _SMALL_COLUMNS:
            left = console.name if console.status else left
            right = right.replace("LINES ", "L")[: _SMALL_COLUMNS - 1 - len(left)]
        put(band, left, 0, 1, SMALL)
        put(band, right, -1, 1, SMALL)
    else:
        top = 15
        put(band, left, 0, 1)
        put(band, console.status or f"{numbers}  {reading.speed / 1000:.1f}/S  X{reading.combo}", 0, 9, SMALL)
    band[top:] = _rack(console.hold, console.next, console.tokens, console.lives, height - top)
    return band


@lru_cache(maxsize=4)
def _banner(rows: tuple[Row, ...], height: int) -> Stencil:
    """The goal on the left and the clock, which is the last row, on the right."""
    strip = np.zeros((height, TRACKER_WIDTH), np.bool_)
    if rows:
        *goal, time = rows
        put(strip, "  ".join(f"{row.label} {row.value}" for row in goal), 0, 0, SMALL)
        put(strip, time.value, -1, 0, SMALL)
        strip[6] = True
    return strip


@lru_cache(maxsize=2)
def dashboard(
    consoles: tuple[Console, ...], aim: str | tuple[Row, ...] = "", featured: int = 0
) -> TrackerView:
    """For one player, `aim` stands in for the count of lines, as in "LINES 12/300". For several it is a
    Scene's banner, which has a strip of its own where no message can hide it."""
    if len(consoles) == 1:
        picture = _single(consoles[0], aim if isinstance(aim, str) else "")
    else:
        height = (TRACKER_HEIGHT - _BANNER_HEIGHT) // len(consoles)
        banner = _banner(() if isinstance(aim, str) else aim, TRACKER_HEIGHT - height * len(consoles))
        picture = np.concatenate([banner, *[_band(console, height) for console in consoles]])
    return TrackerView(picture, readout(consoles[featured].reading))
