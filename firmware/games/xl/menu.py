"""The menu of a Tetrix XL mode."""

from collections.abc import Sequence
from typing import Any

from engine.ruleset import Choice, Value
from engine.xl.ruleset import PIECES, names_a_file
from firmware.games.xl.piece_sets import PieceLibrary
from firmware.ui.mode import ModeUi
from firmware.ui.mode_menu import ModeMenu
from hal import RackInfo


class XlMenu(ModeMenu):
    """Offers the user's own piece sets after the built-in ones."""

    def __init__(self, ui: ModeUi, library: PieceLibrary) -> None:
        super().__init__(ui)
        self._library = library
        library.refresh()

    def values(self, choice: Choice) -> Sequence[Value]:
        return (*choice.values, *self._library.sets) if choice.key == PIECES.key else choice.values

    def picks(self) -> dict[str, Any]:
        """A piece set whose file has gone gives way to the default."""
        picks = super().picks()
        if names_a_file(picks[PIECES.key]) and picks[PIECES.key] not in self._library.sets:
            picks[PIECES.key] = self.ui.ruleset.preselected()[PIECES.key]
        return picks

    def start(self, rack: RackInfo) -> None:
        picks = self.picks()
        picks[PIECES.key] = self._library.sets.get(picks[PIECES.key], picks[PIECES.key])
        self.start_with(rack, picks)
