"""The places where a falling piece can lock, and the taps that bring it to each, tucks and spins included."""

from collections import deque
from collections.abc import Iterator, Sequence

from engine.buttons import Button
from engine.piece import Piece
from engine.shapes import Cell
from engine.well import Well

Route = tuple[Button, ...]
_Place = tuple[int, int, int]  # turns, x and y
_STEERING = (Button.CW, Button.CCW, Button.LEFT, Button.RIGHT)
_SHIFTS = {Button.LEFT: (-1, 0), Button.RIGHT: (1, 0), Button.SOFT: (0, -1)}


def _tap(piece: Piece, button: Button, kicks: Sequence[Cell]) -> bool:
    if shift := _SHIFTS.get(button):
        return piece.move(*shift)
    return piece.turn(1 if button is Button.CW else -1, kicks) is not None


def _put(piece: Piece, place: _Place) -> None:
    piece.turns, piece.x, piece.y = place
    piece.pose = piece.shape.poses[piece.turns]


def _dropped(piece: Piece, stack: Well) -> int:
    """Drop the piece, and return its cells as bits, or 0 if it only lies on another falling piece."""
    piece.y = piece.landing()
    mask = piece.mask
    return mask if not piece.y or mask >> stack.stride & stack.bits else 0


def follow(start: Piece, stack: Well, kicks: Sequence[Cell], route: Route) -> int:
    """Return the cells, as bits, where these taps and a hard drop would lock the piece, or 0."""
    piece = start.copy()
    for button in route:
        _tap(piece, button, kicks)
    return _dropped(piece, stack)


def routes(start: Piece, stack: Well, kicks: Sequence[Cell]) -> Iterator[tuple[int, Route]]:
    """Yield the cells of each different landing, as bits, and the taps before its hard drop. Those that need
    no soft drop come first. The well of `start` may hold another falling piece, which `stack` lacks."""
    piece, found = start.copy(), {0}
    top = stack.top if piece.well.bits == stack.bits else piece.well.top
    seen: set[_Place] = set()
    steered: deque[tuple[_Place, Route]] = deque([((piece.turns, piece.x, piece.y), ())])
    lowered: deque[tuple[_Place, Route]] = deque()
    while steered or lowered:
        place, route = (steered or lowered).popleft()
        if place in seen:
            continue
        seen.add(place)
        _put(piece, place)
        if (mask := _dropped(piece, stack)) not in found:
            found.add(mask)
            yield mask, route
        turns, x, y = place
        if piece.y < y:
            rows = max(1, y - top)  # above the stack, one row is as good as another
            lowered.append(((turns, x, y - rows), route + (Button.SOFT,) * rows))
        for button in _STEERING:
            _put(piece, place)
            if _tap(piece, button, kicks) and (reached := (piece.turns, piece.x, piece.y)) not in seen:
                steered.append((reached, (*route, button)))
