"""The games that wait to be resumed, as the home menu offers them."""

from collections.abc import Callable
from functools import partial

from firmware.draw.palette import GREY, LIME, RED
from firmware.play.session import Session
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import Context
from firmware.words import clock
from hal import RackInfo

Resume = Callable[[Session, RackInfo], None]


def _describe(saved: Session) -> str:
    return f"{saved.ruleset.title}, {clock(saved.match.ticks)} in."


def resume_item(saved: Session, resume: Resume) -> Item:
    return Item("Resume game", "RES", "play", partial(resume, saved), note=_describe(saved), colour=LIME)


def waiting_items(context: Context, resume: Resume) -> list[Item]:
    """Return an item for the newest game, and one that leads to them all if there are others."""
    saves = context.saved_game
    items = [resume_item(saved, resume) for saved in saves.games[:1]]
    count = len(saves.games) + len(saves.unusable)
    if count > len(items):

        def show(rack: RackInfo) -> None:
            context.screens.push(SavedGames(context, resume))

        items.append(Item("Saved games", "SAV", "box", show, str(count), "The newest comes first.", LIME))
    return items


class SavedGames(Menu):
    """Lists every saved game, the newest first, and then those that cannot be resumed."""

    title, colour = "Saved games", LIME

    def __init__(self, context: Context, resume: Resume) -> None:
        super().__init__(context)
        self._resume = resume

    def items(self) -> list[Item]:
        saves, items = self.context.saved_game, []
        for number, saved in enumerate(saves.games, 1):
            title, resume = saved.ruleset.title, [resume_item(saved, self._resume)]
            act = partial(self._open, title, resume, partial(saves.discard, saved))
            names = ", ".join(player.name for player in saved.players)
            items.append(
                Item(f"{number}. {title}", f"#{number}", "play", act, clock(saved.match.ticks), names)
            )
        for token, reason in saves.unusable.items():
            act = partial(self._open, "Cannot be resumed", [], partial(saves.discard_token, token))
            note = reason[:1].upper() + reason[1:200]
            items.append(Item("Cannot be resumed", "BAD", "warning", act, note=note, colour=GREY))
        return [*items, self.back_item()]

    def _open(self, title: str, resume: list[Item], discard: Callable[[], None], rack: RackInfo) -> None:
        self.screens.push(_OneSave(self.context, title, resume, discard))


class _OneSave(Menu):
    def __init__(self, context: Context, title: str, resume: list[Item], discard: Callable[[], None]) -> None:
        super().__init__(context)
        self.title, self._resume, self._discard_save = title, resume, discard

    def items(self) -> list[Item]:
        """Discarding never comes first, so that a double press cannot do it."""
        discard = Item("Discard it", "DEL", "cross", self._discard, colour=RED, owner_only=True)
        return [*self._resume, discard, self.back_item()] if self._resume else [self.back_item(), discard]

    def _discard(self, rack: RackInfo) -> None:
        self._discard_save()
        self.back()
