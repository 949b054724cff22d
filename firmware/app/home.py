"""The home menu, and the offer to go on with a game that was cut short."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.match import TICKS_PER_SECOND
from firmware.draw.palette import GOLD, LIME, RED
from firmware.ui.menu import Item, Menu
from firmware.ui.mode import Catalogue
from firmware.ui.scores import Leaderboards, show_to_spectators
from firmware.ui.screen import Context
from firmware.ui.watch import Demo
from firmware.words import clock
from hal import RackInfo

DEMO_TICKS = 30 * TICKS_PER_SECOND


class Home(Menu):
    """The menu at the bottom of the stack: the modes, the scores, and then `more`."""

    title = "Tetrix XL"

    def __init__(self, context: Context, catalogue: Catalogue, more: Sequence[Item]) -> None:
        super().__init__(context)
        self._catalogue, self._offered = catalogue, False
        self._items = [
            *(mode.item()._replace(act=partial(self._open, name)) for name, mode in catalogue.modes.items()),
            Item(
                "Scores",
                "TOP",
                "crown",
                lambda _: self.screens.push(Leaderboards(context, catalogue)),
                colour=GOLD,
            ),
            *more,
        ]

    def reveal(self) -> None:
        super().reveal()
        self.context.seats.keep_only_guests_waiting()

    def open_store(self) -> None:
        """Look for a game to resume, and for rankings to show to spectators."""
        self.context.saved_game.look_for()
        self.context.scores.ask(lambda store: store.leaderboards(), self._show_rankings)

    def _show_rankings(self, leaderboards: list[tuple[str, str]] | None) -> None:
        modes = self._catalogue.modes
        for name, key in [each for name in modes for each in leaderboards or [] if each[0] == name][:2]:
            show_to_spectators(self.context, modes[name].ruleset, key)

    def _resume_items(self) -> list[Item]:
        saved = self.context.saved_game.waiting
        if saved is None:
            return []
        note = f"{saved.ruleset.title}, {clock(saved.match.ticks)} in."
        return [Item("Resume game", "RES", "play", self._resume, note=note, colour=LIME)]

    def _resume(self, rack: RackInfo) -> None:
        if saved := self.context.saved_game.take():
            play = self._catalogue.ui(saved.setup.mode).play(saved)
            self.screens.pop_to(self, play)
            play.interrupt()

    def _open(self, name: str, rack: RackInfo) -> None:
        self.screens.push(self._catalogue.ui(name).menu())

    def items(self) -> list[Item]:
        return [*self._resume_items(), *self._items]

    def back(self) -> None:
        self.cursor = 0

    def tick(self) -> None:
        if self.context.saved_game.waiting and not self._offered:
            self._offered, self.cursor = True, 0
            self.screens.push(ResumeOffer(self.context, self._resume_items))
        elif self.context.racks.idle >= DEMO_TICKS:
            self.screens.push(Demo(self._catalogue.ui(next(iter(self._catalogue.modes)))))


class ResumeOffer(Menu):
    """Asks, once after a start, what to do with the saved game."""

    title = "Game cut short"

    def __init__(self, context: Context, resume_items: Callable[[], list[Item]]) -> None:
        super().__init__(context)
        self._resume_items = resume_items

    def items(self) -> list[Item]:
        discard = Item("Discard it", "DEL", "cross", self._discard, colour=RED, owner_only=True)
        return [*self._resume_items(), discard, self.back_item()._replace(label="Not now")]

    def _discard(self, rack: RackInfo) -> None:
        if saved := self.context.saved_game.waiting:
            self.context.saved_game.discard(saved)
        self.back()
