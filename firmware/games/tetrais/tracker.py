"""The tracker during TetrAIs: score, next piece, piece counter and challenge."""

from functools import lru_cache
from typing import NamedTuple

from engine.shapes import Shape
from engine.tetrais.game import COUNTER_LIMIT
from engine.tracker import Reading
from firmware.draw.canvas import enlarged, stamp
from firmware.draw.dashboard import readout
from firmware.draw.fonts import LARGE, SMALL
from firmware.draw.pages import page, put
from firmware.draw.palette import outline
from firmware.games.tetrais.controls import Axes
from hal.scene import TRACKER_WIDTH, Panel, Row, TrackerView


class Facts(NamedTuple):
    """All that is shown in words and figures."""

    reading: Reading
    next: Shape
    counter: int
    challenge: str  # its title, or ""
    seconds: int
    axes: Axes | None
    status: str


@lru_cache(maxsize=2)
def tracker(facts: Facts) -> TrackerView:
    picture, reading = page(), facts.reading
    put(picture, str(reading.score), 0, 0, LARGE, 2)
    stamp(picture, enlarged(outline(facts.next), 5), TRACKER_WIDTH - 20, 2)
    put(picture, f"UNITS {reading.lines}", 0, 17, SMALL)
    put(picture, f"SPEED {reading.speed / 1000:.1f}", 50, 17, SMALL)
    put(picture, "NEXT", -3, 17, SMALL)
    put(picture, f"{facts.counter}/{COUNTER_LIMIT}", -1, 26)
    picture[26:33, : 3 * facts.counter] = True
    picture[32, : 3 * COUNTER_LIMIT] = True
    picture[26:33, 2 : 3 * COUNTER_LIMIT : 3] = False
    if facts.challenge:
        put(picture, facts.challenge, 2, 38)
        put(picture, f"0:{facts.seconds:02}", -2, 38)
        picture[36:47] ^= True
    if facts.status:
        put(
            picture, facts.status, 0, 53, LARGE if len(facts.status) <= TRACKER_WIDTH // LARGE.step else SMALL
        )
    elif facts.axes:
        put(picture, f"MOVE {facts.axes.move}", 0, 53)
        put(picture, f"TURN {facts.axes.turn}", -1, 53)
    return TrackerView(picture, readout(reading))


def panel(facts: Facts, title: str) -> Panel:
    """The same for screens that have no room for the tracker's picture."""
    rows = [Row("Piece counter", f"{facts.counter}/{COUNTER_LIMIT}")]
    if facts.challenge:
        rows.append(Row(facts.challenge, f"{facts.seconds} s", selected=True))
    else:
        rows.append(Row("Challenge", "none"))
    if facts.axes:
        rows.append(Row("Move, turn", f"{facts.axes.move}, {facts.axes.turn}"))
    return Panel(title, tuple(rows))
