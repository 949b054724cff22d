"""The pause menu."""

from dataclasses import replace
from typing import Protocol

from engine.match import TICKS_PER_SECOND
from firmware.controls.menu import Nav
from firmware.draw.cards import Card
from firmware.draw.palette import GOLD, LIME, RED
from firmware.play.session import Session
from firmware.ui.launch import follow_up
from firmware.ui.menu import Item, Menu
from firmware.ui.mode import ModeUi, View
from firmware.ui.options import Options
from firmware.ui.screen import Context, Screen
from hal import Key, RackInfo, RackKind, Scene
from hal.scene import Panel

QUIET_TICKS = 40
WORTH_ASKING = 10 * TICKS_PER_SECOND  # a shorter game is left without a question


class Pausable(Protocol):
    """What the pause menu may ask of the game beneath it."""

    ui: ModeUi
    session: Session
    view: View
    age: int
    seated: dict[int, RackInfo]

    def pause_items(self, seat: int, kind: RackKind) -> list[Item]: ...

    def resume(self) -> None: ...

    def abandon(self, instead: Screen | None = None) -> None: ...


class Confirm(Menu):
    """Asks once more before doing what an item says."""

    def __init__(self, context: Context, question: Item) -> None:
        super().__init__(context)
        self.title, self._question = f"{question.label}?", question

    def items(self) -> list[Item]:
        return [self.back_item()._replace(label="No, go back"), self._question._replace(label="Yes")]


class Pause(Menu):
    """The menu over a game that is paused."""

    title, colour = "Paused", GOLD

    def __init__(self, play: Pausable, seat: int | None) -> None:
        """`seat` is whoever paused, if anyone did."""
        super().__init__(play.ui.context)
        self.play = play
        self.seat = next(iter(play.session.people), None) if seat is None else seat
        players = play.session.players
        if seat is not None and len(players) > 1:
            self.title = f"Paused by P{seat + 1}"
        # Everyone else is still playing, and is not heard until they have stopped.
        pauser = None if seat is None else players[seat].rack
        surprised = [rack for rack in self.context.racks.present if rack != pauser and play.age]
        self._busy_until = dict.fromkeys(surprised, self.context.racks.now + QUIET_TICKS)

    def key(self, rack: RackInfo, key: Key, down: bool) -> None:
        if down and self.context.racks.now < self._busy_until.get(rack.id, 0):
            self._busy_until[rack.id] = self.context.racks.now + QUIET_TICKS
        else:
            super().key(rack, key, down)

    def _careful(self, item: Item) -> Item:
        item = item._replace(note="This game is not stored.")
        if self.play.session.match.ticks < WORTH_ASKING:
            return item
        return item._replace(act=lambda _: self.screens.push(Confirm(self.context, item)))

    def items(self) -> list[Item]:
        play, context = self.play, self.context
        moves = []
        if self.seat is not None:
            rack = play.seated.get(self.seat)
            moves = play.pause_items(self.seat, rack.kind if rack else RackKind.EIGHT)
        return [
            Item("Resume", "GO", "pause", self._resume, colour=LIME),
            *moves,
            play.ui.help_item(),
            Item("Options", "OPT", "sliders", lambda _: self.screens.push(Options(context))),
            self._careful(Item("Start again", "NEW", "turns", self._start_again)),
            self._careful(Item("End game", "END", "cross", lambda _: play.abandon(), colour=RED)),
        ]

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        """A guest who is only watching has no say while any player is there."""
        play = self.play
        watching = rack.guest and play.session.seat_of(rack.id) is None
        if watching and play.session.controls and not self.context.seats.deserted(play.session):
            return
        if nav is Nav.BACK:
            self._resume(rack)
        else:
            super().nav(nav, rack)

    def _start_again(self, rack: RackInfo) -> None:
        self.play.abandon(follow_up(self.play.ui, self.play.session, seed=self.context.new_seed()))

    def _resume(self, rack: RackInfo) -> None:
        seats, session = self.context.seats, self.play.session
        if session.seat_of(rack.id) is None and seats.claim(session, rack) is None:
            seats.take_over(session, rack)
        if not seats.stranded(session):
            self.play.resume()

    def compose_scene(self, card: Card, panel: Panel) -> Scene:
        scene, look = super().compose_scene(card, panel), self.context.look
        queue = self.play.view.paused_grid(look, self.seat or 0) if look.bare and not self.cursor else None
        game = self.play.view.draw(look, self.play.age)
        return replace(scene, grid=queue or scene.grid, seats=game.seats)
