"""What the screens of one game share: they belong to its players, and anyone else who presses is queued."""

from firmware.play.session import Session
from firmware.ui.screen import Context
from firmware.words import ordinal
from hal import RackInfo
from hal.scene import Cue

PLAY_NEXT = "Press any button to play next"


def queue_up(context: Context, rack: RackInfo) -> None:
    place = context.seats.enqueue(rack)
    context.announce(f"{rack.name}: {ordinal(place)} in the queue", f"#{place}")
    context.sound(Cue.MOVE)


def is_heard(context: Context, session: Session, rack: RackInfo) -> bool:
    seats = context.seats
    unclaimed = any(session.players[seat].rack is None for seat in session.people)
    return unclaimed or seats.has_say(rack, seats.racks_in(session))
