"""Pyturis as the home menu lists it."""

from engine.pyturis.ruleset import PYTURIS
from firmware.draw.palette import GOLD
from firmware.ui.mode import Mode

_ICON = ".....###/.....#.#/.....###/.###.#../.#.#.#../.#.#.#../.#.###../##......"
MODES = (
    Mode(
        PYTURIS,
        "PYT",
        _ICON,
        GOLD,
        "The classic 10x20 game, where a held piece comes back in mid-air.",
        "firmware.games.pyturis.ui:PyturisUi",
    ),
)
