"""The engraved textures of the pieces and icons of the buttons. Each fills the square from -1 to 1."""

import math
from collections.abc import Mapping

from firmware.blueprint.part import Stroke


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360, steps: int = 16) -> Stroke:
    angles = (math.radians(start + (end - start) * at / steps) for at in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mirrored(strokes: list[Stroke]) -> list[Stroke]:
    return [[(-x, y) for x, y in stroke] for stroke in strokes]


_RISING: list[Stroke] = [[(-1, 0), (0, 1)], [(-1, -1), (1, 1)], [(0, -1), (1, 0)]]

# By the name of the texture that the simulator and the phones draw on the same piece.
TEXTURES: Mapping[str, list[Stroke]] = {
    "lines": [[(-1, y), (1, y)] for y in (-0.75, -0.25, 0.25, 0.75)],
    "dots": [_arc(x, y, 0.2, steps=8) for x in (-0.55, 0.55) for y in (-0.55, 0.55)],
    "cross-hatch": _RISING + _mirrored(_RISING),
    "bricks": [
        *([(-1, y), (1, y)] for y in (-0.33, 0.33)),
        *([(0, y), (0, y + 0.67)] for y in (-1, 0.33)),
        *([(x, -0.33), (x, 0.33)] for x in (-0.55, 0.55)),
    ],
    "rising": _RISING,
    "falling": _mirrored(_RISING),
    "ring": [_arc(0, 0, 0.75)],
    "plus": [[(-0.8, 0), (0.8, 0)], [(0, -0.8), (0, 0.8)]],
    "chevron": [[(-0.8, y), (0, y + 0.8), (0.8, y)] for y in (-0.8, 0)],
}

_RIGHT: list[Stroke] = [[(-0.7, -0.9), (0.9, 0), (-0.7, 0.9), (-0.7, -0.9)]]
_CW: list[Stroke] = [_arc(0, 0, 0.8, 300, 20), [(0.2, 0.4), (0.75, 0.27), (0.95, 0.85)]]
_DOWN: list[Stroke] = [[(0, 1), (0, -0.6)], [(-0.6, 0), (0, -0.6), (0.6, 0)]]
_TO_FLOOR: list[Stroke] = [*_DOWN, [(-0.9, -0.95), (0.9, -0.95)]]

# By the button's name in the settings: its icon and its caption.
BUTTONS: Mapping[str, tuple[list[Stroke], str]] = {
    "left": (_mirrored(_RIGHT), "LEFT"),
    "right": (_RIGHT, "RIGHT"),
    "cw": (_CW, "TURN"),
    "ccw": (_mirrored(_CW), "TURN BACK"),
    "drop": (_TO_FLOOR, "DROP"),
    "hard": (_TO_FLOOR, "HARD DROP"),
    "soft": (_DOWN, "SOFT DROP"),
    "hold": ([[(-0.9, 0.8), (-0.9, -0.8), (0.9, -0.8), (0.9, 0.8)], _arc(0, 0, 0.5, 45, 405, 4)], "HOLD"),
    "power": ([[(0.3, 1), (-0.6, -0.15), (0, -0.15), (-0.3, -1), (0.6, 0.15), (0, 0.15), (0.3, 1)]], "TOKEN"),
    "action": ([_arc(0, 0, 0.9), _arc(0, 0, 0.4)], "PLAY"),
    "start": ([[(x, -0.8), (x, 0.8)] for x in (-0.35, 0.35)], "START"),
    "back": ([[(0.9, 0), (-0.9, 0)], [(-0.3, 0.6), (-0.9, 0), (-0.3, -0.6)]], "BACK"),
}
