"""Entering three letters: to sign a ranked game, or to name a rack."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from string import ascii_uppercase, digits

from firmware.controls.menu import Nav
from firmware.draw.canvas import dim, ink, stamp, surface
from firmware.draw.cards import Card, card_canvas
from firmware.draw.fonts import lettering
from firmware.draw.pages import banner_page
from firmware.draw.palette import GOLD, GREY, WHITE
from firmware.play.seats import GRACE_TICKS, IDLE_TICKS
from firmware.ui.screen import Context, Screen
from hal import Point, RackInfo, Scene
from hal.scene import Panel, Row

LETTERS = ascii_uppercase + digits
BACKSPACE = "\b"


class Initials(Screen):
    """Takes three letters from one rack, by browsing or by typing. Going back cancels it."""

    claims = LETTERS.lower() + BACKSPACE
    interruptible = False

    def __init__(self, context: Context, rack: RackInfo, title: str, keep: Callable[[str], object]) -> None:
        super().__init__(context)
        self._writer, self._title, self._keep = rack, title, keep
        guess = context.night.initials_of(rack) or (rack.name if rack.guest else context.night.initials)
        self.letters = [*(each for each in guess.upper() if each in LETTERS), *"AAA"][:3]
        self.cursor = 0

    def hears(self, rack: RackInfo) -> bool | None:
        """The racks of the simulator share one keyboard. Any other must wait until the writer has left."""
        writer = self._writer
        one_computer = all(each.screen and not each.guest for each in (rack, writer))
        return one_computer or self.context.seats.has_say(rack, [writer.id])

    def turn_away(self, rack: RackInfo) -> None:
        self.context.announce(f"{self._writer.name} is writing")

    def actions(self) -> Mapping[str, Nav]:
        return {"Done": Nav.OK, "Cancel": Nav.BACK}

    def point(self, point: Point, rack: RackInfo) -> None:
        if point.row is not None:
            self.cursor = len(self.letters) - 1
        super().point(point, rack)

    def char(self, char: str, rack: RackInfo) -> None:
        if char == BACKSPACE:
            self.cursor = max(0, self.cursor - 1)
        else:
            self.letters[self.cursor] = char.upper()
            self.cursor = min(self.cursor + 1, len(self.letters) - 1)

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        if nav.step:
            self.letters[self.cursor] = LETTERS[
                (LETTERS.index(self.letters[self.cursor]) + nav.step) % len(LETTERS)
            ]
        elif nav is Nav.BACK:
            self.screens.pop()
        elif self.cursor < len(self.letters) - 1:
            self.cursor += 1
        else:
            self.screens.pop()
            self._keep("".join(self.letters))

    def tick(self) -> None:
        """A guest who has left must not hold up the table."""
        racks, writer = self.context.racks, self._writer
        gone = (racks.gone_for(writer.id) or 0) >= GRACE_TICKS
        if gone or (writer.guest and racks.silent_for(writer.id) >= IDLE_TICKS):
            self.screens.pop()

    def draw(self) -> Scene:
        canvas = card_canvas(Card("pen", "", colour=GOLD))
        for at, letter in enumerate(self.letters):
            stamp(canvas, lettering(letter), 4 * at, 13, ink(WHITE if at == self.cursor else dim(GREY, 0.9)))
        canvas[19, 4 * self.cursor : 4 * self.cursor + 3] = ink(GOLD)
        marked = "".join(f"[{each}]" if at == self.cursor else each for at, each in enumerate(self.letters))
        note = "Type three letters." if self._writer.screen else "Browse the letters, and choose each."
        panel = Panel(self._title, (Row(self._writer.name, marked, True),), note)
        scene = Scene(surface(canvas), banner_page(marked, self._title, "Your initials"), panels=(panel,))
        return replace(scene, typing=True)
