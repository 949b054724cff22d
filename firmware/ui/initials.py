"""Signing a ranked game with three letters."""

from string import ascii_uppercase, digits

from firmware.controls.menu import Nav
from firmware.draw.canvas import dim, ink, stamp, surface
from firmware.draw.cards import Card, card_canvas
from firmware.draw.fonts import lettering
from firmware.draw.pages import banner_page
from firmware.draw.palette import GOLD, GREY, WHITE
from firmware.play.session import Session
from firmware.storage.records import StoredRank
from firmware.ui.scores import show_to_spectators
from firmware.ui.screen import Context, Screen
from hal import RackInfo, Scene
from hal.scene import Panel, Row

LETTERS = ascii_uppercase + digits


class Initials(Screen):
    """Takes three letters, by browsing or by typing, and signs a stored game with them."""

    claims = LETTERS.lower()
    interruptible = False

    def __init__(self, context: Context, rank: StoredRank, session: Session) -> None:
        super().__init__(context)
        self._rank, self._session = rank, session
        self.letters = list(context.night.initials)
        self.cursor = 0

    def char(self, char: str, rack: RackInfo) -> None:
        self.letters[self.cursor] = char.upper()
        self.cursor = min(self.cursor + 1, len(self.letters) - 1)

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        if nav.step:
            self.letters[self.cursor] = LETTERS[
                (LETTERS.index(self.letters[self.cursor]) + nav.step) % len(LETTERS)
            ]
        elif nav is Nav.BACK:
            self.cursor = max(0, self.cursor - 1)
        elif self.cursor < len(self.letters) - 1:
            self.cursor += 1
        else:
            initials = self.context.night.initials = "".join(self.letters)
            self.context.scores.ask(lambda store: store.sign(self._rank.id, initials))
            show_to_spectators(
                self.context, self._session.ruleset, self._session.ruleset.ranking_key(self._session.setup)
            )
            self.screens.pop()

    def draw(self) -> Scene:
        canvas = card_canvas(Card("pen", "", colour=GOLD))
        for place, letter in enumerate(self.letters):
            stamp(
                canvas,
                lettering(letter),
                4 * place,
                13,
                ink(WHITE if place == self.cursor else dim(GREY, 0.9)),
            )
        canvas[19, 4 * self.cursor : 4 * self.cursor + 3] = ink(GOLD)
        marked = "".join(f"[{each}]" if at == self.cursor else each for at, each in enumerate(self.letters))
        title = f"Rank {self._rank.rank}"
        panel = Panel(title, (Row("Your initials", marked, True),), "Browse the letters, then choose each.")
        return Scene(surface(canvas), banner_page(marked, title, "Your initials"), panels=(panel,))
