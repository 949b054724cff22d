"""Letting phones join, and the code that they scan."""

from dataclasses import replace

from firmware.draw.cards import Card
from firmware.draw.pages import invite_page
from firmware.draw.palette import CYAN
from firmware.phones.switch import PhoneSwitch
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import Context
from hal import Scene
from hal.scene import Panel


class PhonesMenu(Menu):
    """Switches the phone server on and off, and shows its QR code."""

    title = "Phones"

    def __init__(self, context: Context, phones: PhoneSwitch) -> None:
        super().__init__(context)
        self._phones = phones

    def items(self) -> list[Item]:
        phones = self._phones
        switch = Item("Let phones join", "ON?", "phone", note="Guests scan a code and play.", owner_only=True)
        items = [switch.with_dial((False, True), phones.on, self._switch), self.back_item()]
        if phones.invite:
            items.insert(0, Item("Scan to play", "QR", "phone", value=phones.invite.address))
        return items

    def _switch(self, on: bool) -> None:
        self.context.preferences.change({("phones", "enabled"): on})
        self.cursor = 0
        if on:
            self._phones.turn_on(self.context.preferences.settings.phones)
        else:
            self._phones.turn_off()

    def compose_scene(self, card: Card, panel: Panel) -> Scene:
        scene, invite = super().compose_scene(card, panel), self.context.invite
        return replace(scene, tracker=invite_page(invite)) if invite and not self.cursor else scene


def phones_item(context: Context, phones: PhoneSwitch) -> Item:
    return Item(
        "Phones", "PHN", "phone", lambda _: context.screens.push(PhonesMenu(context, phones)), colour=CYAN
    )
