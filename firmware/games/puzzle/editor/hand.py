"""The hand as a list, in which pieces are moved and removed."""

from functools import lru_cache

from engine.shapes import SHAPES
from firmware.draw.palette import LIME, RED, outline, palette
from firmware.games.puzzle.editor.picker import PiecePicker
from firmware.games.puzzle.editor.pictures import BADGES
from firmware.games.puzzle.editor.workbench import Workbench
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import Context
from firmware.words import ordinal
from hal import RackInfo

_PLUS = "...##.../...##.../...##.../########/########/...##.../...##.../...##..."
_ONWARD = "....#.../....##../.######./########/#######./....##../....#..."
_BACKWARD = "/".join(row[::-1] for row in _ONWARD.split("/"))


@lru_cache(maxsize=128)
def _piece_item(name: str, number: int, high_contrast: bool) -> Item:
    """Its icon is the piece at twice its size, and its code is its place in the hand."""
    shape = SHAPES[name]
    rows = (row.replace("#", "##").replace(".", "..") for row in outline(shape).split("/"))
    red, green, blue, _ = int(palette(high_contrast).preview[shape.code]).to_bytes(4, "little")
    icon, code = "/".join(f"{row}/{row}" for row in rows), ordinal(number) if number < 10 else str(number)
    return Item(name, code, icon, None, ordinal(number), "Choose to move or remove it.", (red, green, blue))


class HandMenu(Menu):
    """Lists the pieces of the hand in the order in which they come."""

    title = "Hand"

    def __init__(self, context: Context, bench: Workbench) -> None:
        super().__init__(context)
        self.bench = bench
        self._made_from: object = None
        self._pieces: list[Item] = []

    def items(self) -> list[Item]:
        bench, source = self.bench, (self.bench.draft.hand, self.context.look.high_contrast)
        if source != self._made_from:
            self._made_from = source
            self._pieces = [
                _piece_item(name, number, source[1])._replace(act=self._open_piece)
                for number, name in enumerate(source[0], 1)
            ]
        note = f"{BADGES[bench.verdict.standing].words}. {bench.verdict.why}"
        add = Item("Add pieces", "ADD", _PLUS, self.add_pieces, note=note, colour=LIME)
        return [add, *self._pieces, self.back_item()]

    def add_pieces(self, rack: RackInfo) -> None:
        self.screens.push(PiecePicker(self.context, self.bench))

    def _open_piece(self, rack: RackInfo) -> None:
        self.screens.push(PieceMenu(self, self.cursor - 1))


class PieceMenu(Menu):
    """What can be done with one piece of the hand."""

    def __init__(self, menu: HandMenu, at: int) -> None:
        super().__init__(menu.context)
        self._menu, self._at, self._hand = menu, at, menu.bench.draft.hand
        self.title = f"{self._hand[at]}, the {ordinal(at + 1)} piece"

    def items(self) -> list[Item]:
        at, items = self._at, [Item("Remove", "DEL", "cross", lambda _: self._put(None), colour=RED)]
        if at:
            items.append(Item("Move earlier", "<<", _BACKWARD, lambda _: self._put(at - 1)))
        if at + 1 < len(self._hand):
            items.append(Item("Move later", ">>", _ONWARD, lambda _: self._put(at + 1)))
        return [*items, self.back_item()]

    def _put(self, place: int | None) -> None:
        hand, bench = list(self._hand), self._menu.bench
        piece = hand.pop(self._at)
        if place is not None:
            hand.insert(place, piece)
            self._menu.cursor = place + 1
        bench.change(bench.draft.with_hand(hand))
        self.back()
