"""Every mode, in the order of the home menu. Add-ons join MODES as they are loaded."""

from firmware.games.puzzle import modes as puzzle
from firmware.games.pyturis import modes as pyturis
from firmware.games.tetrais import modes as tetrais
from firmware.games.xl import modes as xl

MODES = {mode.ruleset.name: mode for game in (xl, puzzle, pyturis, tetrais) for mode in game.MODES}
BUILT_IN = tuple(MODES)
