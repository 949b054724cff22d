"""A hint or a puzzle's note on the grid. It has to be clear with no other display."""

from functools import lru_cache

import numpy as np

from engine.puzzle.moves import SINK, Move
from engine.puzzle.position import Placement
from engine.shapes import SHAPES
from firmware.draw.canvas import Canvas, blank, dim, ink, stamp, stencil
from firmware.draw.cards import reading_ticks, scrolled, write
from firmware.draw.icons import ICONS
from firmware.draw.palette import CYAN, GOLD, LIME, RED, WHITE
from firmware.draw.wells import behind, pulse
from firmware.games.puzzle.hints import Advice
from hal.scene import GRID_HEIGHT, Texture

_RUN_UP = 5  # rows above its first stop, where the stand-in piece appears
_ROW_TICKS, _MOVE_TICKS, _REST_TICKS = 6, 36, 70
_STAND_IN = ink(WHITE)
_DIMMED_OBSTACLE = ink((76, 76, 76), Texture.OBSTACLE)  # so that the hint is the brightest thing down there
_NOTE_ROW = 7  # below the piece and the corner previews
_VERDICTS = {
    Advice.THINKING: ("clock", GOLD, "THINKING"),
    Advice.HOPELESS: ("cross", RED, "CANNOT BE WON: UNDO"),
    Advice.UNKNOWN: ("help", GOLD, "NO ANSWER IN TIME"),
}


def words_for(advice: Advice, move: Move | None) -> str:
    if advice in _VERDICTS:
        return _VERDICTS[advice][2]
    if move is None:
        return ""
    if move.by_hold:
        return "HOLD THIS PIECE"
    return "FOLLOW THE WHITE ONE" if _film(move) else "DROP IT ON THE GREEN"


@lru_cache(maxsize=2)
def _film(move: Move) -> tuple[Placement | None, ...]:
    """Where a stand-in is in each tick, as it shows a tuck or a spin. A straight drop needs no film."""
    words = move.words.split()[move.by_hold :]
    first = next((at for at, word in enumerate(words) if word in (SINK, "soft")), None)
    spawn_row = GRID_HEIGHT - SHAPES[move.name].side - 1
    if first is None and (len(words) == 1 or move.trail[0][2] >= spawn_row):
        return ()
    places = move.trail[first or 0 :]
    frames: list[Placement | None] = []
    for before, place, word in zip(places, places[1:], words[first or 0 :], strict=False):
        if word in (SINK, "hard", "soft"):
            for y in range(min(before[2], place[2] + _RUN_UP), place[2], -1):
                frames += [(place[0], place[1], y)] * _ROW_TICKS
        frames += [place] * (_MOVE_TICKS if word != "soft" else 0)
    return (*frames, *[None] * _REST_TICKS)


def _draw(canvas: Canvas, name: str, place: Placement, value: int) -> None:
    turns, left, bottom = place
    for x, y in SHAPES[name].poses[turns].cells:
        if bottom + y < GRID_HEIGHT:
            canvas[GRID_HEIGHT - 1 - bottom - y, left + x] = value


def draw_move(canvas: Canvas, move: Move, lined_up: bool, age: int, reduced_motion: bool) -> None:
    """The place breathes in green, and shines steadily once a drop would land there."""
    canvas[canvas >> 24 == Texture.OBSTACLE] = _DIMMED_OBSTACLE
    light = 1.0 if lined_up else 0.7 * pulse(age, reduced_motion)
    _draw(canvas, move.name, move.trail[-1], ink(dim(LIME, light), Texture.SPARK))
    if move.by_hold:
        write(canvas, "HLD", 6, LIME)
    elif not lined_up and (film := _film(move)) and (place := film[age % len(film)]):
        _draw(canvas, move.name, place, _STAND_IN)


def draw_verdict(canvas: Canvas, advice: Advice, age: int) -> None:
    """Words cover the well, so they go once they have been read."""
    icon, colour, words = _VERDICTS[advice]
    if advice is Advice.THINKING:
        stamp(canvas, stencil(ICONS[icon]), 2, 3, ink(colour))
    elif age < reading_ticks(words):
        canvas[3:18] = 0
        stamp(canvas, stencil(ICONS[icon]), 2, 3, ink(colour))
        write(canvas, words, 12, colour, scrolled(age, words))


def draw_note(canvas: Canvas, note: str, age: int) -> None:
    """It scrolls behind the blocks, and in place of the sign that says whose turn it is."""
    behind(canvas[_NOTE_ROW - 2 : _NOTE_ROW + 5], 0)
    words = blank()
    write(words, note, _NOTE_ROW, dim(CYAN, 0.5), scrolled(age, note))
    np.copyto(canvas, words, where=(words != 0) & (canvas >> 24 == Texture.NONE))
