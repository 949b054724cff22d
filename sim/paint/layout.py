"""Where everything goes on the sheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from hal.scene import Panel, Scene, SeatView
from sim.keys import typed_hints
from sim.look import AMBER, PINK, VIOLET, side_boards, waiting
from sim.paint.backdrop import SUN, sun
from sim.paint.cells import Cells, bezel, well
from sim.paint.console import console
from sim.paint.frame import TableFrame
from sim.paint.gauges import current, tracker_height, tracker_parts
from sim.paint.legend import legend, rack_kind
from sim.paint.panels import (
    BUTTONS_HEIGHT,
    button_parts,
    invite_parts,
    panel_heights,
    panel_parts,
    picture_parts,
)
from sim.paint.pen import GAP, Box, Part, card, words
from sim.paint.spots import grid_mark, row_spot

_BODY = Box(24, 60, 1232, 644)
_KEYS = Box(24, 714, 1232, 80)
_SIDE = 428
_NARROW_SIDE = 276
_FLAT_CONSOLE, _ROOMY_CONSOLE = 152, 260
_INVITE = 172
_OVERLAY = 500


@dataclass(frozen=True, slots=True)
class _Card:
    parts: Callable[[Box], Iterable[Part]]
    height: float  # preferred
    least: float


def arrange(frame: TableFrame, first: int | None = None) -> Iterator[Part]:
    """The parts of a frame, back to front. `first` is the row that its menu was last scrolled to."""
    scene = frame.scene
    if scene.queue:
        yield Part(words, Box(260, 16, 240, 28), (waiting(scene).upper(), 14, AMBER))
    yield Part(rack_kind, Box(532, 16, 260, 28), (frame.kind,))
    yield Part(current, Box(828, 16, _SIDE, 28), (round(frame.milliamps), frame.supply_ma))
    yield Part(legend, _KEYS, (typed_hints(scene), frame.kind, frame.gamepads > 0))
    own_wells = any(seat.well is not None for seat in scene.seats)
    yield from _arena(frame, first) if own_wells else _table(frame, first)


def _table(frame: TableFrame, first: int | None) -> Iterator[Part]:
    """The grid in the middle, the tracker on its left and the seats on its right."""
    scene = frame.scene
    left_side, rest = _BODY.cut_left(_SIDE)
    middle, right_side = rest.cut_left(rest.w - _SIDE)
    yield from _grid(middle, frame)
    tracker, left_side = left_side.cut_top(tracker_height(_SIDE), GAP)
    yield from tracker_parts(tracker, scene.tracker)

    left = _texts(scene, _SIDE, first) + _invite(scene)
    right = _pictures(scene, _BODY.h)
    # Text that would be cramped on the left moves across, if the seats can make room for it.
    spare = right_side.h - len(scene.seats) * (_FLAT_CONSOLE + GAP)
    if left and not right and not scene.seats:
        right.append(left.pop(0))
    elif left and not right and _height(left) > left_side.h:
        tallest = max(left, key=lambda each: each.height)
        if spare > left_side.h or (len(left) > 1 and spare >= tallest.least):
            left.remove(tallest)
            right.append(tallest)
    idle = scene.panels and not any(seat.next or seat.hold for seat in scene.seats)
    height = _FLAT_CONSOLE if right or idle else _BODY.h if len(scene.seats) == 1 else _ROOMY_CONSOLE
    right += [_Card(partial(_seat, seat=seat), height, _FLAT_CONSOLE) for seat in scene.seats]
    left += _boards(scene, _SIDE, left_side.h - _height(left))
    if not left:
        yield Part(sun, SUN)
    yield from _stack(left_side, left)
    yield from _stack(right_side, right)


def _arena(frame: TableFrame, first: int | None) -> Iterator[Part]:
    """The seats' own wells fill the sheet, with a small grid on the left and any text on top of them."""
    scene = frame.scene
    side, seats = _BODY.cut_left(_NARROW_SIDE, GAP)
    tracker, grid = side.cut_top(tracker_height(_NARROW_SIDE), GAP)
    yield from tracker_parts(tracker, scene.tracker)
    yield Part(card, grid, (VIOLET,))
    yield from _grid(grid.inset(6), frame)
    for box, seat in zip(seats.columns(len(scene.seats), GAP), scene.seats, strict=True):
        yield from console(box, seat)
    cards = _pictures(scene, _OVERLAY) + _texts(scene, _OVERLAY, first)
    if cards:
        cards += _invite(scene)
        overlay = seats.centred(_OVERLAY, min(seats.h - 40, _height(cards)))
        yield from _stack(overlay, cards)
        below = overlay._replace(y=overlay.y + overlay.h + GAP, h=(seats.h - overlay.h) / 2)
        yield from _stack(below, _boards(scene, _OVERLAY, below.h))


def _grid(box: Box, frame: TableFrame) -> Iterator[Part]:
    grid = frame.scene.grid
    cell = (box.h - 14) // grid.height
    rim = (box.h - cell * grid.height) / 2
    outside = box.centred(cell * grid.width + 2 * rim, box.h)
    yield Part(bezel, outside, (PINK,))
    yield Part(well, outside.inset(rim), (Cells.of(grid, frame.lights),))
    if frame.scene.drawable:
        yield Part(grid_mark, outside.inset(rim))


def _seat(box: Box, seat: SeatView) -> Iterator[Part]:
    yield from console(box, seat)
    if seat.row is not None:
        yield row_spot(box, seat.row)


def _texts(scene: Scene, width: float, first: int | None) -> list[_Card]:
    cards = [_panel(panel, width, first) for panel in scene.panels]
    if scene.actions and not any(panel.menu for panel in scene.panels):
        cards.append(_Card(partial(button_parts, actions=scene.actions), BUTTONS_HEIGHT, BUTTONS_HEIGHT))
    return cards


def _panel(panel: Panel, width: float, first: int | None = None) -> _Card:
    return _Card(partial(panel_parts, panel=panel, first=first), *panel_heights(panel, width))


def _boards(scene: Scene, width: float, room: float) -> list[_Card]:
    """As many as fit in the room that is left over, so that they squeeze nothing."""
    cards = [_panel(board, width) for board in side_boards(scene)]
    while cards and _height(cards) + GAP > room:
        cards.pop()
    return cards


def _pictures(scene: Scene, height: float) -> list[_Card]:
    return [_Card(partial(picture_parts, picture=picture), height, 100) for picture in scene.pictures]


def _height(cards: list[_Card]) -> float:
    return sum(each.height + GAP for each in cards) - GAP


def _invite(scene: Scene) -> list[_Card]:
    return [_Card(partial(invite_parts, invite=scene.invite), _INVITE, _INVITE - 20)] if scene.invite else []


def _stack(box: Box, cards: list[_Card]) -> Iterator[Part]:
    """Cards from the top down. Short of room, each gives up the same share of what it can spare; a card
    that still does not fit is left out."""
    cards = list(cards)
    while sum(each.least + GAP for each in cards) - GAP > box.h:
        cards.pop()
    excess = _height(cards) - box.h
    squeeze = excess / sum(each.height - each.least for each in cards) if excess > 0 else 0
    for each in cards:
        place, box = box.cut_top(each.height - squeeze * (each.height - each.least), GAP)
        yield from each.parts(place)
