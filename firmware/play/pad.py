"""The link from a rack's control scheme to its seat in a running game."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.buttons import Button
from engine.match import PieceStatus
from engine.replay import Kind
from firmware.play.session import Session


@dataclass(frozen=True, slots=True)
class SeatPad:
    """Sends the buttons of one seat to its session."""

    session: Session
    seat: int
    on_pause: Callable[[int], None]

    def press(self, button: Button) -> None:
        self.session.send(self.seat, Kind.PRESS, button)

    def release(self, button: Button) -> None:
        self.session.send(self.seat, Kind.RELEASE, button)

    def tap(self, button: Button) -> None:
        self.session.send(self.seat, Kind.TAP, button)

    def falling(self) -> PieceStatus | None:
        return self.session.match.falling(self.seat)

    def pause(self) -> None:
        self.on_pause(self.seat)
