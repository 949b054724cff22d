"""TetrAIs 3D as the home menu lists it."""

from engine.tetrais.ruleset import TETRAIS
from firmware.draw.palette import VIOLET
from firmware.ui.mode import Mode

MODES = (
    Mode(
        TETRAIS,
        "3D",
        "cube",
        VIOLET,
        "A well with depth. Keep clearing, or 25 pieces end the game.",
        "firmware.games.tetrais.ui:TetraisUi",
    ),
)
