"""Puzzle Architect as the home menu lists it."""

from engine.puzzle.ruleset import PUZZLE
from firmware.draw.palette import GOLD
from firmware.ui.mode import Mode

_ICON = "..###.../...#..../......../......../##...###/###.####/########"
MODES = (
    Mode(
        PUZZLE,
        "PUZ",
        _ICON,
        GOLD,
        "Clear every obstacle with a fixed hand. 1 or 2 players.",
        "firmware.games.puzzle.ui:PuzzleUi",
    ),
)
