"""A phone asks to be the owner's, the table grants it, and the table takes it back."""

from collections.abc import Mapping
from functools import partial

from engine.match import TICKS_PER_SECOND
from firmware.controls.menu import Nav
from firmware.draw.canvas import ink, surface
from firmware.draw.cards import Card, card_canvas, scrolled
from firmware.draw.pages import banner_page
from firmware.draw.palette import GOLD, ORANGE, RED
from firmware.files.text import plain
from firmware.owner.context import OwnerTools
from firmware.owner.phones import Phone
from firmware.phones.offers import Offer
from firmware.ui.menu import Confirm, Item, Menu
from firmware.ui.screen import Screen
from hal import Key, RackInfo, Scene
from hal.scene import GRID_WIDTH, Cue, Hint, Panel

HOLD_TICKS = 3 * TICKS_PER_SECOND
PATIENCE_TICKS = 30 * TICKS_PER_SECOND


class Asking(Screen):
    """Shows the name of the phone that asks, until a button of the table's own is kept down for it."""

    interruptible = False
    claims = "y"

    def __init__(self, tools: OwnerTools, asker: RackInfo) -> None:
        super().__init__(tools.context)
        self._tools, self._asker = tools, asker
        self._held = 0

    def hears(self, rack: RackInfo) -> bool:
        return not rack.guest or rack.secret_hash == self._asker.secret_hash

    def reveal(self) -> None:
        """Two names can look alike, so the phone that asks is told that it is the one."""
        super().reveal()
        self._tools.phones.offers.current = Offer(
            "It is this phone that asks.", self._asker.secret_hash.__eq__
        )

    def cover(self) -> None:
        super().cover()
        self._tools.phones.offers.current = None

    def key(self, rack: RackInfo, key: Key, down: bool) -> None:
        """A phone's keys never get as far as `holds_ok`. The one that asks can only give up."""
        if not rack.guest:
            super().key(rack, key, down)
        elif down and key is Key.BACK:
            self.screens.pop()

    def char(self, char: str, rack: RackInfo) -> None:
        """A terminal sends no releases, so on the simulator's keyboard a letter stands for the hold."""
        if not rack.guest and rack.id.startswith("keyboard:"):
            self._grant()

    def _grant(self) -> None:
        self._tools.owners.grant(self._asker)
        self.context.sound(Cue.MOVE)
        self.context.announce(f"{self._asker.name} is the owner's phone", "YES")
        self.screens.pop()

    def actions(self) -> Mapping[str, Nav]:
        return {"Cancel": Nav.BACK}

    def hints(self) -> tuple[Hint, ...]:
        return (
            Hint((Key.HARD, Key.DROP, Key.ACTION), "hold to allow"),
            Hint((), "allow", "y"),
            Hint((Key.BACK,), "refuse"),
        )

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        if nav not in (Nav.OK, Nav.SCAN):
            self.screens.pop()

    def tick(self) -> None:
        self._held = self._held + 1 if self.holds_ok else 0
        if self._held >= HOLD_TICKS:
            self._grant()
        elif self._asker.id not in self.context.racks.present or (
            not self._held and self.age > PATIENCE_TICKS
        ):
            self.screens.pop()

    def draw(self) -> Scene:
        name = self._asker.name
        words = name if self.context.look.tracker else f"{name} - hold to allow"
        canvas = card_canvas(Card("phone", "OWN", words, GOLD), scrolled(self.age, words))
        canvas[-1, : GRID_WIDTH * self._held // HOLD_TICKS] = ink(GOLD)
        note = (
            f"{name} asks to be the owner's phone. To allow it, keep the drop button of one of the table's "
            "own racks down for 3 seconds."
        )
        fits = len(name) <= 10  # in the tracker's big letters
        tracker = banner_page(
            name if fits else "Owner?", "Owner's phone?" if fits else name, "Hold DROP to allow"
        )
        return Scene(surface(canvas), tracker, panels=(Panel("Owner's phone?", note=note),))


class PhoneList(Menu):
    """Lists the owner's phones. The table can revoke any of them, and a phone only itself."""

    title, colour = "Owner's phones", ORANGE
    owner_only = True

    def __init__(self, tools: OwnerTools) -> None:
        super().__init__(tools.context)
        self._owners = tools.owners

    def _item(self, phone: Phone) -> Item:
        def refuse(rack: RackInfo) -> str:
            other = rack.guest and rack.secret_hash != phone.secret_hash
            return "Another phone is revoked on the table." if other else ""

        name = plain(phone.name)
        revoke = Item(
            f"Revoke {name}", "DEL", "cross", partial(self._revoke, phone), colour=RED, refuse=refuse
        )
        question = revoke._replace(note="It becomes a guest's phone at once.")
        here = any(rack.secret_hash == phone.secret_hash for rack in self.context.racks.present.values())
        return Item(
            name,
            name[:3].upper(),
            "phone",
            lambda _: self.screens.push(Confirm(self.context, question)),
            "here" if here else "",
            "Choose to revoke it.",
            refuse=refuse,
        )

    def _revoke(self, phone: Phone, rack: RackInfo) -> None:
        self._owners.revoke(phone)
        self.context.announce(f"{plain(phone.name)} is a guest now", "DEL")
        self.screens.pop()
        # A phone that has revoked itself could not leave the owner's screens by itself.
        while rack.guest and self.screens.top.owner_only:
            self.screens.pop()

    def items(self) -> list[Item]:
        items = [self._item(phone) for phone in self._owners.phones]
        note = "" if items else "None yet. On a phone, choose Owner."
        return [*items, self.back_item()._replace(note=note)]
