"""The lobby: press to join, fill seats with bots, and set up each seat."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.match import Skill
from firmware.draw.canvas import dim, ink, stamp, stencil, surface
from firmware.draw.cards import Card, card_canvas, scrolled
from firmware.draw.pages import invite_page
from firmware.draw.palette import LIME, RED, SEAT_COLOURS
from firmware.play.request import MatchRequest
from firmware.play.seats import FILLER
from firmware.ui.launch import launch
from firmware.ui.menu import Item, Menu
from firmware.ui.mode import ModeUi
from hal import Action, RackEvent, RackInfo, Scene
from hal.scene import Cue, Panel, SeatView

SETTLE_TICKS = 45  # a newcomer who presses twice has not asked to start
_PERSON, _BOT, _FREE = ".##./.##./####/####", "####/#..#/####/#..#", "..../.##./.##./...."


class Lobby(Menu):
    """Shows the seats of the next match. A rack that presses takes one, or joins the queue."""

    def __init__(self, ui: ModeUi, rack: RackInfo, picks: Mapping[str, Any]) -> None:
        super().__init__(ui.context)
        self.title, self.colour = ui.ruleset.title, ui.mode.colour
        self._ui, self._picks, self._seats = ui, picks, ui.context.seats
        self._joined_at: dict[str, int] = {}
        self._seats.open_lobby(ui.ruleset.seats[-1])
        self._seats.join(rack)

    def reveal(self) -> None:
        super().reveal()
        self._seats.admit_queue()

    def event(self, event: RackEvent) -> None:
        rack, seats = event.rack, self._seats
        if seats.seat_of(rack.id) is not None:
            seats.join(rack)  # it may have a new name
        elif event.action is Action.PRESS and event.key:
            if seats.join(rack):
                self._joined_at[rack.id] = self.age
                self.context.sound(Cue.CLEAR)
                return
            if not seats.is_waiting(rack) or rack.guest:
                seats.enqueue(rack)
                return
        super().event(event)

    def items(self) -> list[Item]:
        lineup, waiting = self._seats.lineup, len(self._seats.queue)
        bots = len(self._seats.participants(self._ui.ruleset.seats[0])) - sum(map(bool, lineup))
        note = f"{waiting} waiting for the next match." if waiting else "Others: press any button to join."
        start = Item("Start", "GO", "", self._start, f"+{bots} bot" if bots else "", note, LIME)
        return [start, *map(self._seat_item, range(len(lineup))), self.back_item()]

    def _seat_item(self, seat: int) -> Item:
        seated = self._seats.lineup[seat]
        item = Item(f"P{seat + 1}", f"P{seat + 1}", "", colour=SEAT_COLOURS[seat])
        if seated is None:
            return item._replace(
                act=lambda _: self._seats.put(seat, FILLER), value="free", note="Choose to add a bot."
            )
        who = f"{seated.seat.bot} bot" if seated.seat.bot else seated.name(seat)
        return item._replace(
            act=lambda _: self.screens.push(SeatMenu(self._ui, seat, seated.name(seat))),
            value=who + self._ui.seat_suffix(seated),
        )

    def _start(self, rack: RackInfo) -> None:
        if self.age - self._joined_at.get(rack.id, -SETTLE_TICKS) >= SETTLE_TICKS:
            ruleset = self._ui.ruleset
            launch(self._ui, MatchRequest(ruleset, self._seats.close_gaps(ruleset.seats[0]), self._picks))

    def compose_scene(self, card: Card, panel: Panel) -> Scene:
        canvas = card_canvas(card._replace(icon=""), scrolled(self.shown_for, card.words))
        for seat, seated in enumerate(self._seats.lineup):
            picture = _FREE if seated is None else _BOT if seated.seat.bot else _PERSON
            colour = dim(SEAT_COLOURS[seat], 1 if seated else 0.35)
            stamp(canvas, stencil(picture), 1 + seat % 2 * 6, 5 - seat // 2 * 5, ink(colour))
        seats = tuple(
            SeatView(each.name(seat), SEAT_COLOURS[seat], each.rack_id, status="READY")
            for seat, each in enumerate(self._seats.lineup)
            if each
        )
        scene = replace(super().compose_scene(card, panel), grid=surface(canvas), seats=seats)
        invite = self.context.invite
        if invite and not self.cursor and None in self._seats.lineup and self.shown_for // 300 % 2:
            return replace(scene, tracker=invite_page(invite))
        return scene


class SeatMenu(Menu):
    """Sets up one seat of the lobby."""

    def __init__(self, ui: ModeUi, seat: int, name: str) -> None:
        super().__init__(ui.context)
        self._ui, self._seat = ui, seat
        self.title, self.colour = f"P{seat + 1} {name}", SEAT_COLOURS[seat]

    def _leave(self, rack: RackInfo) -> None:
        self.context.seats.put(self._seat, None)
        self.back()

    def items(self) -> list[Item]:
        seats, items = self.context.seats, []
        if seated := seats.lineup[self._seat]:
            if seated.seat.bot:
                strength = Item("Strength", "BOT", "robot")
                items.append(
                    strength.with_dial(
                        list(Skill),
                        seated.seat.bot,
                        lambda skill: seats.put(self._seat, seated.with_seat(bot=skill)),
                    )
                )
            items += self._ui.seat_items(self._seat, seated)
        return [*items, Item("Free the seat", "OUT", "cross", self._leave, colour=RED), self.back_item()]
