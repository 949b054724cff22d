"""The menu and the play screens of Tetrix XL."""

from collections.abc import Sequence
from typing import Any

from engine.buttons import Button
from engine.ruleset import Choice, Value
from engine.xl.ruleset import PIECES, names_a_file
from firmware.games.xl.mode_views import only_bots_stand
from firmware.games.xl.piece_sets import PieceLibrary
from firmware.games.xl.skip import skip_item
from firmware.ui.hints import play_hints
from firmware.ui.menu import Item
from firmware.ui.mode import ModeUi
from firmware.ui.mode_menu import ModeMenu
from firmware.ui.play import PlayScreen
from hal import RackInfo, RackKind
from hal.scene import Hint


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


class XlPlay(PlayScreen):
    """Adds the tokens to the hints, and gives a one-button rack its other moves in the pause menu."""

    def key_hints(self, kind: RackKind) -> tuple[Hint, ...]:
        return play_hints(kind, power="token" if self.session.setup.options.nexus else "")

    def pause_items(self, seat: int, kind: RackKind) -> list[Item]:
        if kind is not RackKind.ONE:
            return []
        buttons = [Button.HOLD, Button.CCW, Button.SOFT]
        if self.session.setup.options.nexus:
            buttons.append(Button.POWER)
        return [self.move_item(seat, button) for button in buttons]


class BattlePlay(XlPlay):
    """Lets players who are out skip to the result when only bots stand."""

    def pause_items(self, seat: int, kind: RackKind) -> list[Item]:
        return [skip_item(self)] if only_bots_stand(self.session) else super().pause_items(seat, kind)
