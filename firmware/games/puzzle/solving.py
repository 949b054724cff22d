"""The solver with a clock. Run as a program, it reads a question as JSON and writes the answer."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from engine.puzzle.position import Position
from engine.puzzle.solver import Search
from engine.puzzle.technique import FIDDLY, Technique

_REPORT_SECONDS = 0.1
_NICENESS = 10


def search_for(
    seconds: float,
    position: Position,
    without: Technique = Technique.NONE,
    report: Callable[[float, Search], object] | None = None,
) -> Search:
    """It is not `done` if the time ran out. `report` is told now and then how many seconds have gone."""
    search, began, reported = Search(position, without), time.monotonic(), 0.0
    while not search.done and (spent := time.monotonic() - began) < seconds:
        search.step()
        if report is not None and spent - reported >= _REPORT_SECONDS:
            report(reported := spent, search)
    return search


def _main() -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # the table's service runs above normal priority, which this would inherit
            os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
    seconds, (bits, goal, piece, hold, rest, can_hold, place) = json.load(sys.stdin)
    position = Position(bits, goal, piece, hold, tuple(rest), can_hold, place and tuple(place))
    search = search_for(seconds, position)
    solution = search.solution
    if solution and {"ccw", "soft"} & set(" ".join(solution).split()):  # is there a way that suits any rack?
        solution = search_for(seconds / 10, position, FIDDLY).solution or solution
    json.dump([search.done, solution], sys.stdout)


if __name__ == "__main__":
    _main()
