"""Giving a puzzle its name, by typing or by browsing the letters."""

from collections.abc import Mapping
from dataclasses import replace
from string import ascii_uppercase, digits

from firmware.controls.menu import Nav
from firmware.draw.canvas import blank, dim, ink, stamp, surface
from firmware.draw.cards import write
from firmware.draw.fonts import lettering
from firmware.draw.pages import panel_page
from firmware.draw.palette import GOLD, LIME, RED, WHITE
from firmware.games.puzzle.editor.workbench import Workbench
from firmware.ui.initials import BACKSPACE
from firmware.ui.screen import Context, Screen
from hal import Point, RackInfo, Scene
from hal.scene import GRID_WIDTH, Cue, Panel, Row

MOST_LETTERS = 20
_DONE = "\n"
_WHEEL = _DONE + ascii_uppercase + digits + " " + BACKSPACE
_SPECIAL = {_DONE: ("OK", "Done", LIME), " ": ("SPC", "Space", GOLD), BACKSPACE: ("DEL", "Delete", RED)}


class Naming(Screen):
    """The wheel of letters starts on Done, so that Enter finishes a typed name. Going back keeps it too."""

    claims = _WHEEL[1:].lower()

    def __init__(self, context: Context, bench: Workbench) -> None:
        super().__init__(context)
        self._bench, self.text, self.cursor = bench, bench.draft.name, 0

    def actions(self) -> Mapping[str, Nav]:
        return {"Space": Nav.OK, "Done": Nav.BACK}

    def point(self, point: Point, rack: RackInfo) -> None:
        """A phone's letters have no space bar."""
        if point.row == 0:
            self.char(" ", rack)
        else:
            super().point(point, rack)

    def char(self, char: str, rack: RackInfo) -> None:
        self._enter(char)
        self.cursor = 0

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        self.context.sound(Cue.MOVE)
        if nav.step:
            self.cursor = (self.cursor + nav.step) % len(_WHEEL)
        elif nav is Nav.OK and self.cursor:
            self._enter(_WHEEL[self.cursor])
        else:
            self.screens.pop()

    def _enter(self, char: str) -> None:
        if char == BACKSPACE:
            self.text = self.text[:-1]
        elif len(self.text) >= MOST_LETTERS:
            self.context.sound(Cue.REFUSED)
        else:
            self.text += char.lower() if self.text[-1:].strip() else char.upper().strip()
        self._bench.change(replace(self._bench.draft, name=self.text.strip()), stroke=self)

    def draw(self) -> Scene:
        letter, canvas = _WHEEL[self.cursor], blank()
        code, word, colour = _SPECIAL.get(letter, (letter, letter, GOLD))
        stamp(canvas, lettering(f"{self.text[-2:]}_"), 0, 2, ink(dim(WHITE, 0.8)))
        if letter in _SPECIAL:
            write(canvas, code, 13, colour)
        else:
            stamp(canvas, lettering(letter, scale=2), GRID_WIDTH // 2 - 3, 11, ink(colour))
        name, wheel = Row(f"{self.text}_"), Row(f"< {word} >", selected=True)
        tracker = panel_page(Panel("Name", (name, wheel), "Browse the letters, and choose each."))
        panel = Panel("Name", (name, wheel) if self.cursor else (name,), "Type a name.")
        return Scene(surface(canvas), tracker, panels=(panel,), typing=True)
