"""What every screen can do. By default a screen hears menu moves, from a rack of any kind."""

from abc import ABC, abstractmethod
from typing import Protocol

from firmware.controls.menu import OPPOSITE, MenuKeys, Nav
from firmware.controls.racks import Racks
from firmware.draw.look import Look
from firmware.play.game_night import GameNight
from firmware.play.preferences import Preferences
from firmware.play.saved_game import SavedGame
from firmware.play.seats import Seats
from firmware.storage.async_store import AsyncStore
from firmware.storage.folder import DataFolder
from firmware.ui.frame_times import FrameTimes
from firmware.ui.hints import MENU_HINTS
from firmware.ui.navigation import ScreenStack
from hal import Action, Key, RackEvent, RackInfo, RackKind, Scene
from hal.scene import Cue, Hint, Invite

SWEEPS_A_SCAN = 4


class Context(Protocol):
    """All that a screen may ask of the table."""

    screens: ScreenStack["Screen"]
    racks: Racks
    seats: Seats
    night: GameNight
    preferences: Preferences
    saved_game: SavedGame
    scores: AsyncStore
    folder: DataFolder
    frame_times: FrameTimes

    @property
    def look(self) -> Look: ...

    @property
    def invite(self) -> Invite | None: ...

    def sound(self, cue: Cue) -> None: ...

    def new_seed(self) -> int: ...

    def tilt(self) -> int | None:
        """Return the board's angle in degrees, or None if it has no sensor."""


class Screen(ABC):
    """Something that hears the racks and draws a Scene while it is on top of the stack."""

    owner_only = False  # guests' racks are not heard at all
    interruptible = True  # a warning may open over it
    keeps_awake = False  # the table does not go dark on it
    claims = ""  # typed characters that go to `char`, and press no button

    def __init__(self, context: Context) -> None:
        self.context, self.screens = context, context.screens
        self.age = 0  # ticks on top
        self._menu_keys: dict[str, MenuKeys] = {}
        self._still = 0

    @abstractmethod
    def draw(self) -> Scene: ...

    def nav(self, nav: Nav, rack: RackInfo) -> None:
        """Handle a menu move. By default, choosing or going back closes the screen."""
        if nav in (Nav.OK, Nav.BACK):
            self.screens.pop()

    def char(self, char: str, rack: RackInfo) -> None:
        """One of `claims` was typed."""
        return

    def tick(self) -> None:
        """A sixtieth of a second has passed."""
        return

    def reveal(self) -> None:
        """The screen has come to the top, for the first time or again."""
        self._still = 0

    def cover(self) -> None:
        """The screen is no longer on top. Keys that are down do nothing here until they are pressed again."""
        self._menu_keys.clear()

    def close(self) -> None:
        """The screen is gone for good, perhaps because the program is ending."""
        return

    def interrupt(self) -> None:
        """The loop has stalled, or the table is going dark."""
        return

    def rack_left(self, rack: RackInfo) -> None:
        self._menu_keys.pop(rack.id, None)

    @property
    def on_top(self) -> bool:
        return self.screens.top is self

    @property
    def playing(self) -> bool:
        """Whether a game is running."""
        return False

    @property
    def holds_ok(self) -> bool:
        return any(keys.holds_ok for keys in self._menu_keys.values())

    @property
    def rack(self) -> RackInfo | None:
        """The rack to suit hints and scanning to: the last one used, or else the best one there is."""
        racks = self.context.racks
        return racks.last or max(racks.present.values(), key=lambda rack: len(rack.kind.value), default=None)

    def hints(self) -> tuple[Hint, ...]:
        return MENU_HINTS[self.rack.kind if self.rack else RackKind.EIGHT]

    def event(self, event: RackEvent) -> None:
        """Every rack event comes here first."""
        rack, key = event.rack, event.key
        if event.action is Action.LEAVE:
            self.rack_left(rack)
        elif event.action is Action.PRESS and event.char and event.char in self.claims:
            self.char(event.char, rack)
        elif key is not None and event.action in (Action.PRESS, Action.RELEASE):
            self.key(rack, key, event.action is Action.PRESS)

    def key(self, rack: RackInfo, key: Key, down: bool) -> None:
        if rack.far != self.context.preferences.handling(rack).swap_sides:
            key = OPPOSITE.get(key, key)
        keys = self._menu_keys.setdefault(rack.id, MenuKeys(rack, self.context.preferences.handling(rack)))
        keys.rack = rack
        self._navigate(keys.press(key) if down else keys.release(key), rack)

    def advance(self) -> None:
        self.age += 1
        self._still += 1
        for keys in list(self._menu_keys.values()):
            self._navigate(keys.tick(), keys.rack)
        rack = self.rack
        due = self._still >= SWEEPS_A_SCAN * self.context.preferences.handling(rack).sweep
        if due and rack and rack.kind is RackKind.ONE and not self.holds_ok:
            self._navigate([Nav.SCAN], rack)
        if self.on_top:
            self.tick()

    def _navigate(self, moves: list[Nav], rack: RackInfo) -> None:
        for nav in moves:
            if self.on_top:
                self._still = 0
                self.nav(nav, rack)
