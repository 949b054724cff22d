"""Who sits where: in the lobby, in the queue, and in a running game."""

from dataclasses import replace

from engine.match import Seat, Skill
from firmware.controls.racks import Racks
from firmware.play.request import Displays, Participant, can_play
from firmware.play.session import Session
from hal import RackInfo

MOST_WAITING = 32
FILLER = Participant(Seat(Skill.MEDIUM))
_FREE, _BOT, _GONE, _TAKEN = range(4)  # a newcomer gets the seat that comes first in this order


class Seats:
    """Decides which rack gets which seat. No screen seats anyone by itself."""

    def __init__(self, racks: Racks, displays: Displays) -> None:
        self.displays = displays
        self.lineup: list[Participant | None] = []  # for the next match
        self._racks = racks
        self._waiting: dict[str, RackInfo] = {}
        self._worst_first: list[str | None] = []  # the racks of the last match

    # The queue.

    @property
    def queue(self) -> list[RackInfo]:
        """Those who wait for a seat. A phone that sleeps has its place again when it wakes."""
        return [self._racks.present[rack] for rack in self._waiting if rack in self._racks.present]

    def is_waiting(self, rack: RackInfo) -> bool:
        return rack.id in self._waiting

    def enqueue(self, rack: RackInfo) -> None:
        self._waiting[rack.id] = rack
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]

    def keep_only_guests_waiting(self) -> None:
        """The table cannot tell when someone has walked away from one of its own racks."""
        self._waiting = {name: rack for name, rack in self._waiting.items() if rack.guest}

    def note_result(self, worst_first: list[str | None]) -> None:
        """Remember who gives way first when the queue comes in."""
        self._worst_first = worst_first

    def admit_queue(self) -> None:
        """Seat those who have waited: in a free seat, or after a match in place of whoever did worst."""
        losers, self._worst_first = self._worst_first, []
        for rack in self.queue:
            if not self.join(rack) and losers and (seat := self.seat_of(losers.pop(0))) is not None:
                loser, self.lineup[seat] = self.lineup[seat], None
                self.join(rack)
                if loser and loser.rack:
                    self.enqueue(loser.rack)

    # The lobby.

    def open_lobby(self, size: int) -> None:
        self.lineup = [None] * size

    def seat_of(self, rack: str | None) -> int | None:
        return next((n for n, each in enumerate(self.lineup) if each and rack and each.rack_id == rack), None)

    def join(self, rack: RackInfo) -> bool:
        """Give a rack a seat in the lobby, and say whether there was one."""
        seat = self.seat_of(rack.id)
        if seat is None:
            own = self._racks.ordinal(rack)
            seat = min(range(len(self.lineup)), key=lambda each: (self._claim_on(each), each != own))
            if self._claim_on(seat) == _TAKEN:
                return False
            self.lineup[seat] = Participant(rack=rack, turned=rack.far)
        elif seated := self.lineup[seat]:
            self.lineup[seat] = replace(seated, rack=rack)
        self._waiting.pop(rack.id, None)
        return True

    def _claim_on(self, seat: int) -> int:
        seated = self.lineup[seat]
        if seated is None or seated.rack is None:
            return _FREE if seated is None else _BOT
        return _TAKEN if seated.rack.id in self._racks.present else _GONE

    def put(self, seat: int, participant: Participant | None) -> None:
        self.lineup[seat] = participant

    def participants(self, fewest: int) -> list[Participant]:
        """Return those in the lobby, with as many bots as it takes to have `fewest`."""
        seated = [each for each in self.lineup if each]
        return seated + [FILLER] * (fewest - len(seated))

    def close_gaps(self, fewest: int) -> list[Participant]:
        """Move everyone up, so that each player's colour in the match is the one shown in the lobby."""
        participants = self.participants(fewest)
        self.lineup = [*participants, *[None] * (len(self.lineup) - len(participants))]
        return participants

    # A running game.

    def absent(self, session: Session) -> list[int]:
        present = self._racks.present
        return [seat for seat, each in enumerate(session.players) if each.rack and each.rack not in present]

    def deserted(self, session: Session) -> bool:
        """Whether there are people in the game, and none of their racks is there."""
        return bool(session.people) and self.absent(session) == session.people

    def stranded(self, session: Session) -> bool:
        """Whether the game cannot go on: all its people have gone, or it is the turn of one who has."""
        absent = self.absent(session)
        if not absent:
            return False
        movers = {seat for seat in range(len(session.players)) if session.match.falling(seat)}
        return self.deserted(session) or (bool(movers) and movers <= set(absent))

    def refresh(self, session: Session) -> dict[int, RackInfo]:
        """Bring the players' names and displays up to date, and return the racks that are there, by seat."""
        racks = {}
        for seat in session.people:
            rack = self._racks.present.get(session.players[seat].rack or "")
            if rack is not None and self._sit(session, seat, rack):
                racks[seat] = rack
            elif rack is None and not self.displays.has_screen(None, seat):
                session.on_grid.add(seat)
        return racks

    def claim(self, session: Session, rack: RackInfo) -> int | None:
        """Seat a new rack where nobody sits, or where a rack sat before a restart and has not come back."""
        free = [seat for seat in session.people if session.players[seat].rack not in self._racks.seen]
        if not free:
            return None
        ordinal = self._racks.ordinal(rack)
        seat = min(free, key=lambda each: each != ordinal)
        return seat if self._sit(session, seat, rack) else None

    def take_over(self, session: Session, rack: RackInfo) -> None:
        """A rack of the table can step in for one that has gone, or for a lone player who has not come back
        since a restart. A guest cannot, so that a sleeping phone keeps its seat."""
        seats = sorted(self.absent(session), key=lambda seat: session.match.falling(seat) is None)
        if len(session.people) == 1 and session.players[session.people[0]].rack not in self._racks.used:
            seats = session.people
        if seats and not rack.guest:
            self._sit(session, seats[0], rack)

    def _sit(self, session: Session, seat: int, rack: RackInfo) -> bool:
        if not can_play(rack, session.ruleset):
            return False
        session.players[seat] = replace(session.players[seat], name=rack.name, rack=rack.id)
        session.on_grid.discard(seat)
        if not self.displays.has_screen(rack, seat):
            session.on_grid.add(seat)
        self._waiting.pop(rack.id, None)
        return True
