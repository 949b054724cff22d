"""Playing: the countdown, the game, keeping it safe, and storing it when it ends."""

from dataclasses import replace

from engine.buttons import Button
from engine.match import TICKS_PER_SECOND
from engine.replay import Kind
from firmware.controls.menu import OPPOSITE
from firmware.controls.schemes import PAUSE_KEYS, ControlScheme, EightButtons, FourButtons, OneButton, Pad
from firmware.draw.cards import with_count
from firmware.draw.pages import controls_page
from firmware.play.pad import SeatPad
from firmware.play.session import Session
from firmware.settings.handling import HandlingSettings
from firmware.storage.records import StoredRank
from firmware.ui.game import GameScreen
from firmware.ui.hints import play_hints
from firmware.ui.menu import Item
from firmware.ui.mode import ModeUi
from firmware.ui.pause import Pause
from firmware.ui.result import Result
from firmware.ui.screen import Screen
from hal import Action, Key, RackEvent, RackInfo, RackKind, Scene
from hal.scene import Cue, Hint

COUNT_TICKS = 40  # for each of three, two, one
SAVE_TICKS = 4 * TICKS_PER_SECOND
LINGER_TICKS = 75  # on the final position, before the result
_MOVES = {
    Button.HOLD: ("Hold", "HLD", "box"),
    Button.CCW: ("Turn back", "CCW", "turns"),
    Button.SOFT: ("Down a row", "ROW", "down"),
    Button.POWER: ("Play token", "TOK", "star"),
    Button.UNDO: ("Undo", "UND", "back"),
}


class PlayScreen(GameScreen):
    """A game that people play. A mode with other controls overrides the three methods after `__init__`."""

    interruptible = False
    counts_down = True

    def __init__(self, ui: ModeUi, session: Session) -> None:
        super().__init__(ui, session)
        self.countdown = 3 * COUNT_TICKS if self.counts_down else 0
        self.saves = bool(session.people)
        self.keeps_awake = not session.people
        self.stored = False  # the store has answered, with `rank` or a fault
        self.rank: StoredRank | None = None
        self.seated: dict[int, RackInfo] = {}  # the rack that each control scheme was made for, by seat
        self._seats = self.context.seats
        self._ended_at: int | None = None
        self._connect_racks()

    def control_scheme(self, kind: RackKind, pad: Pad, handling: HandlingSettings) -> ControlScheme:
        if kind is RackKind.ONE:
            return OneButton(pad, handling)
        return FourButtons(pad, handling) if kind is RackKind.FOUR else EightButtons(pad, handling)

    def key_hints(self, kind: RackKind) -> tuple[Hint, ...]:
        return play_hints(kind)

    def pause_items(self, seat: int, kind: RackKind) -> list[Item]:
        """Return further items for the pause menu, such as moves that this rack has no button for."""
        return []

    def move_item(self, seat: int, button: Button) -> Item:
        """Return an item for the pause menu that resumes the game with a tap of this button."""
        return Item(*_MOVES[button], lambda _: self.resume_with(seat, button))

    @property
    def playing(self) -> bool:
        return not self.countdown and not self.session.over

    def hints(self) -> tuple[Hint, ...]:
        rack = next(iter(self.seated.values()), self.rack)
        return self.key_hints(rack.kind if rack else RackKind.EIGHT)

    def event(self, event: RackEvent) -> None:
        if event.action is Action.ARRIVE:
            self._connect_racks()
        super().event(event)

    def key(self, rack: RackInfo, key: Key, down: bool) -> None:
        session = self.session
        seat = session.seat_of(rack.id)
        if seat is None and down:
            seat = self._seats.claim(session, rack)
            self._connect_racks()
        if seat is None or seat not in session.controls:
            if down and (not session.controls or self._seats.deserted(session)):
                self.pause()
            elif down and (rack.guest or len(session.players) > 1):
                self._seats.enqueue(rack)
        elif key in PAUSE_KEYS:
            if down:
                self.pause(seat)
        elif self.playing:
            scheme, key = session.controls[seat], self._facing(seat, rack, key)
            (scheme.press if down else scheme.release)(key)

    def _connect_racks(self) -> None:
        """Give a control scheme to each seat whose rack is new or of another kind than before."""
        session = self.session
        for seat, rack in self._seats.refresh(session).items():
            known = self.seated.get(seat)
            if known is None or (known.id, known.kind) != (rack.id, rack.kind):
                pad, handling = SeatPad(session, seat, self.pause), self.context.preferences.handling(rack)
                session.let_go(seat)
                session.controls[seat], self.seated[seat] = (
                    self.control_scheme(rack.kind, pad, handling),
                    rack,
                )

    def _facing(self, seat: int, rack: RackInfo, key: Key) -> Key:
        """Swap left and right for a player who sees the well mirrored. A turned well is upright from across
        the table, but not on a screen."""
        mirrored = rack.screen if self.session.players[seat].turned else rack.far
        swapped = mirrored != self.context.preferences.handling(rack).swap_sides
        return OPPOSITE.get(key, key) if swapped else key

    def rack_left(self, rack: RackInfo) -> None:
        seat = self.session.seat_of(rack.id)
        if seat is not None:
            self.session.let_go(seat)
            if self._seats.stranded(self.session):
                self.pause(seat)

    def pause(self, seat: int | None = None) -> None:
        if self.on_top and not self.session.over:
            self.screens.push(Pause(self, seat))
            self._save()

    def interrupt(self) -> None:
        if self.session.people:
            self.pause()

    def resume(self, count: bool = True) -> None:
        self.screens.pop_to(self)
        self.countdown = 3 * COUNT_TICKS if self.counts_down and count else 0

    def resume_with(self, seat: int, button: Button) -> None:
        """Make a move that was chosen from the pause menu."""
        self.resume(count=False)
        self.session.send(seat, Kind.TAP, button)

    def abandon(self, instead: Screen | None = None) -> None:
        """Leave the game unfinished and unstored."""
        self.saves = False
        self.context.saved_game.discard(self.session)
        self.screens.pop_to(self)
        self.screens.pop(instead)

    def result(self) -> Screen:
        return Result(self, self.rank)

    def cover(self) -> None:
        super().cover()
        for seat in self.session.people:
            self.session.let_go(seat)

    def reveal(self) -> None:
        self._connect_racks()

    def close(self) -> None:
        if self.session.over:
            self._store()
        else:
            self._save(last=True)

    def tick(self) -> None:
        session = self.session
        if self.countdown:
            self.countdown -= 1
            return
        for scheme in list(session.controls.values()):
            scheme.tick()
        if self._seats.stranded(session):
            self.pause()
        if not self.on_top:
            return
        if not session.over:
            self.step()
        self.follow()
        if session.over:
            self._store()
        if self._ended_at is not None and self.stored and self.age - self._ended_at >= LINGER_TICKS:
            self.screens.pop(self.result())

    def step(self) -> None:
        """Run one tick of the game itself."""
        if (degrees := self.context.tilt()) is not None:
            self.session.tilt(degrees)
        self.session.step()
        if self.session.match.ticks % SAVE_TICKS == 1:
            self._save()

    def draw(self) -> Scene:
        scene = super().draw()
        if not self.countdown:
            return scene
        count = str(-(-self.countdown // COUNT_TICKS))
        seats = tuple(
            replace(seat, status=f"READY {count}", well=seat.well and with_count(seat.well, count))
            for seat in scene.seats
        )
        # Nobody would guess the chords of a small rack, so a new game begins by showing them.
        small = any(rack.kind is not RackKind.EIGHT for rack in self.seated.values())
        tracker = controls_page(self.hints()) if small and not self.session.match.ticks else scene.tracker
        return replace(scene, grid=with_count(scene.grid, count), seats=seats, tracker=tracker)

    def _save(self, last: bool = False) -> None:
        if self.saves:
            self.context.saved_game.save(self.session, last=last)

    def _store(self) -> None:
        if self._ended_at is None:
            self._ended_at = self.age
            self.context.sound(Cue.GAME_OVER)
            self.context.saved_game.finish(self.session, self._ranked)

    def _ranked(self, rank: StoredRank | None) -> None:
        self.stored, self.rank = True, rank
