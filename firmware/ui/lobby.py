"""The lobby: press to join, fill seats with bots, set up each seat, and say that you are ready."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from engine.match import Skill
from firmware.controls.menu import Nav
from firmware.draw.canvas import dim, ink, stamp, stencil, surface
from firmware.draw.cards import Card, card_canvas, scrolled
from firmware.draw.pages import invite_page
from firmware.draw.palette import LIME, RED, SEAT_COLOURS
from firmware.play.request import MatchRequest, Participant
from firmware.play.seats import FILLER, Seats
from firmware.ui.launch import launch
from firmware.ui.menu import Item, Menu
from firmware.ui.mode import ModeUi
from firmware.ui.player_items import name_item, side_item
from firmware.ui.players import PLAY_NEXT, queue_up
from hal import RackInfo, Scene
from hal.scene import Cue, Panel, SeatView

INVITE_TICKS = 300  # the tracker shows the menu and the QR code in turns
_PERSON, _READY = ".##./.##./..../####", ".##./.##./####/####"
_BOT, _FREE = "####/#..#/####/#..#", "..../.##./.##./...."


def _not_theirs(seats: Seats, seat: int, rack: RackInfo) -> str:
    """A guest may not change another person's seat. A rack of the table may, since it speaks for the host."""
    seated = seats.lineup[seat]
    if seated and seated.rack and seated.rack.id != rack.id and rack.guest and seated.rack.id in seats.seated:
        return f"That seat belongs to {seated.rack.name}."
    return ""


class Lobby(Menu):
    """Shows the seats of the next match, which starts when everyone who is seated is ready."""

    def __init__(self, ui: ModeUi, rack: RackInfo, picks: Mapping[str, Any]) -> None:
        super().__init__(ui.context)
        self.title, self.colour = ui.ruleset.title, ui.mode.colour
        self._ui, self._picks, self._seats, self._opener = ui, picks, ui.context.seats, rack.id
        self._seats.open_lobby(ui.ruleset)
        self.turn_away(rack)

    def hears(self, rack: RackInfo) -> bool:
        seats = self._seats
        if seats.seat_of(rack.id) is not None or (rack.id == self._opener and not seats.has_room):
            return True
        return rack in seats.queue and seats.has_say(rack, seats.seated)

    def turn_away(self, rack: RackInfo) -> None:
        if self._seats.seat_of(rack.id) is not None:
            return
        if self._seats.join(rack):
            self.context.sound(Cue.CLEAR)
        else:
            queue_up(self.context, rack)

    def welcome(self) -> str:
        return "Press any button to join" if self._seats.has_room else PLAY_NEXT

    def reveal(self) -> None:
        super().reveal()
        self._seats.admit_queue()

    def tick(self) -> None:
        seats, ruleset = self._seats, self._ui.ruleset
        if seats.has_room and seats.queue:
            seats.admit_queue()
        if seats.seated and not seats.not_ready():
            self.cursor = 0
            launch(self._ui, MatchRequest(ruleset, seats.close_gaps(ruleset.seats[0]), self._picks))

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        """Going back closes the lobby only for the rack of the table that opened it. Others just leave."""
        if nav is Nav.BACK and (rack.guest or rack.id != self._opener):
            self._leave(rack)
        else:
            super().nav(nav, rack)

    def items(self) -> list[Item]:
        other_game = self.back_item()._replace(
            label="Other game", note="Everyone keeps their seat.", refuse=self._not_the_host
        )
        leave = Item("Leave", "OUT", "", self._leave, note="Only you leave.", colour=RED)
        return [self._start_item(), *map(self._seat_item, range(len(self._seats.lineup))), leave, other_game]

    def _start_item(self) -> Item:
        seats, ruleset = self._seats, self._ui.ruleset
        people, awaited = len(seats.seated), seats.not_ready()
        bots = len(seats.participants(ruleset.seats[0])) - len(seats.participants(0))
        value = f"{people - len(awaited)}/{people} ready" if people > 1 else "+1 bot" if bots else ""
        if len(awaited) < people:
            note = f"Waiting for {', '.join(rack.name for rack in awaited)}."
        elif seats.queue:
            note = f"{len(seats.queue)} waiting for the next match."
        elif people > 1:
            note = "Everyone chooses Start when ready."
        else:
            note = "Others: press any button to join."
        return Item("Start", "GO", "", self._ready, value, note, LIME)

    def _seat_item(self, seat: int) -> Item:
        seated = self._seats.lineup[seat]
        item = Item(f"P{seat + 1}", f"P{seat + 1}", "", colour=SEAT_COLOURS[seat])
        if seated is None:
            return item._replace(
                act=lambda _: self._seats.put(seat, FILLER), value="free", note="Choose to add a bot."
            )
        who = f"{seated.seat.bot} bot" if seated.seat.bot else seated.name(seat)
        return item._replace(
            act=lambda _: self.screens.push(SeatMenu(self._ui, seat, seated)),
            value=who + self._ui.seat_suffix(seated) + (" (away)" if self._is_away(seated) else ""),
            refuse=partial(_not_theirs, self._seats, seat),
        )

    def _is_away(self, seated: Participant) -> bool:
        return seated.rack is not None and seated.rack.id not in self.context.racks.present

    def _not_the_host(self, rack: RackInfo) -> str:
        """The host is whoever opened the lobby or, once they have left, anyone who is still there."""
        host = self.context.racks.present.get(self._opener)
        if (
            host is None
            or not rack.guest
            or host.id not in self._seats.seated
            or self._seats.has_say(rack, [host.id])
        ):
            return ""
        return f"{host.name} chooses the game."

    def _ready(self, rack: RackInfo) -> None:
        self.turn_away(rack)  # the mouse is heard even if its rack has no seat yet
        self._seats.set_ready(rack)
        self.tick()

    def _leave(self, rack: RackInfo) -> None:
        if (seat := self._seats.seat_of(rack.id)) is not None:
            self._seats.put(seat, None)
            self._seats.admit_queue()
            self.cursor = 0
        if not self._seats.seated:
            self.back()

    def compose_scene(self, card: Card, panel: Panel) -> Scene:
        canvas = card_canvas(card._replace(icon=""), scrolled(self.shown_for, card.words))
        seats = []
        for seat, seated in enumerate(self._seats.lineup):
            picture, light = _FREE, 0.35
            if seated:
                ready = seated.ready or seated.seat.bot is not None
                picture = _BOT if seated.seat.bot else _READY if ready else _PERSON
                light = 0.35 if self._is_away(seated) else 1 if ready else 0.6
                view = SeatView(
                    seated.name(seat), SEAT_COLOURS[seat], seated.rack_id, ready=ready, row=seat + 1
                )
                seats.append(replace(view, status="READY" if ready else "NOT READY"))
            colour = ink(dim(SEAT_COLOURS[seat], light))
            stamp(canvas, stencil(picture), 1 + seat % 2 * 6, 5 - seat // 2 * 5, colour)
        scene = replace(super().compose_scene(card, panel), grid=surface(canvas), seats=tuple(seats))
        invite = self.context.invite
        if invite and not self.cursor and self._seats.has_room and self.shown_for // INVITE_TICKS % 2:
            return replace(scene, tracker=invite_page(invite))
        return scene


class SeatMenu(Menu):
    """Sets up one seat of the lobby. It closes if that seat changes hands."""

    def __init__(self, ui: ModeUi, seat: int, seated: Participant) -> None:
        super().__init__(ui.context)
        self._ui, self._seat, self._rack = ui, seat, seated.rack_id
        self.title, self.colour = f"P{seat + 1} {seated.name(seat)}", SEAT_COLOURS[seat]

    def _seated(self) -> Participant | None:
        seated = self.context.seats.lineup[self._seat]
        return seated if seated and seated.rack_id == self._rack else None

    def tick(self) -> None:
        if self._seated() is None:
            self.back()

    def _free(self, rack: RackInfo) -> None:
        self.context.seats.put(self._seat, None)
        self.back()

    def items(self) -> list[Item]:
        context, seat, seated = self.context, self._seat, self._seated()
        if seated is None:
            return [self.back_item()]
        items = self._ui.seat_items(seat, seated)
        if seated.seat.bot:
            strength = Item("Strength", "BOT", "robot").with_dial(
                list(Skill),
                seated.seat.bot,
                lambda skill: context.seats.put(seat, seated.with_seat(bot=skill)),
            )
            items.insert(0, strength)
        elif seated.rack:
            items.append(side_item(context, seated.rack))
            if not seated.rack.guest:
                items.append(name_item(context, seated.rack))
        items.append(Item("Free the seat", "OUT", "cross", self._free, colour=RED))
        theirs = partial(_not_theirs, context.seats, seat)
        return [*(item._replace(refuse=theirs) for item in items), self.back_item()]
