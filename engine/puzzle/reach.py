"""Every place where a player can lock a piece. A set of places is one number for each turn, with a bit for
each (x, y), so a move is tried from all of them at once."""

from functools import cache

from engine.puzzle.position import COLUMN, STRIDE, Placement, piece_in, place_of
from engine.puzzle.puzzle import HEIGHT, WIDTH
from engine.puzzle.technique import Technique
from engine.shapes import SHAPES, masks
from engine.xl.kicks import kicks_for

_SKY = (HEIGHT - 8) * STRIDE  # a stack below this is out of the way of any turn at the spawn
_SPANS = tuple(STRIDE << step for step in range(5))


class _Geometry:
    """What never changes about a shape, by turn."""

    def __init__(self, name: str) -> None:
        shape = SHAPES[name]
        poses = shape.poses
        self.masks = masks(shape.picture, STRIDE)
        self.cells = [[y * STRIDE + x for x, y in pose.cells] for pose in poses]
        self.inside = [COLUMN * ((2 << WIDTH - pose.width) - 1) for pose in poses]
        self.twin = [self.masks.index(mask) for mask in self.masks]  # the first turn that looks the same
        kicks = kicks_for(shape.side, long_kicks=False)
        self.jumps = {
            (old, new): [
                (poses[new].bottom - poses[old].bottom + dy) * STRIDE + poses[new].left - poses[old].left + dx
                for dx, dy in kicks
            ]
            for old in range(4)
            for new in (old + 1 & 3, old - 1 & 3)
        }

    def free(self, bits: int) -> list[int]:
        """The places where it fits."""
        places = []
        for inside, cells in zip(self.inside, self.cells, strict=True):
            blocked = 0
            for cell in cells:
                blocked |= bits >> cell
            places.append(inside & ~blocked)
        return places


_geometry = cache(_Geometry)


def _fall(places: int, free: int) -> int:
    """These places and all that lie straight beneath them."""
    for span in _SPANS:
        places |= places >> span & free
        free &= free >> span
    return places


def _turn(places: int, free: int, jumps: list[int]) -> int:
    """Each place takes the first jump that fits."""
    arrived = 0
    for jump in jumps:
        landed = (places << jump if jump >= 0 else places >> -jump) & free
        arrived |= landed
        places ^= landed >> jump if jump >= 0 else landed << -jump
    return arrived


def _steer(shape: _Geometry, free: list[int], places: list[int], without: Technique) -> list[int]:
    """The places one shift or turn away."""
    shifts, turns, kicks, both_ways = _allowed(without)
    near = [0] * 4
    for old, here in enumerate(places):
        if here and shifts:
            near[old] |= (here << 1 | here >> 1) & free[old]
        if here and turns:
            for new in (old + 1 & 3, old - 1 & 3)[: 1 + both_ways]:
                jumps = shape.jumps[old, new]
                near[new] |= _turn(here, free[new], jumps if kicks else jumps[:1])
    return near


@cache
def _allowed(without: Technique) -> tuple[bool, ...]:
    return tuple(
        each not in without for each in (Technique.TUCK, Technique.SPIN, Technique.KICK, Technique.CCW)
    )


def _aloft(name: str, bits: int, start: Placement | None, one_way: bool) -> list[int]:
    """The places that it reaches before it is lowered."""
    shape = _geometry(name)
    free, reached = shape.free(bits), [0] * 4
    turns, x, y = start or place_of(piece_in(bits, name))
    reached[turns] = 1 << y * STRIDE + x & free[turns]
    fresh = reached
    while any(fresh):
        near = _steer(shape, free, fresh, Technique.CCW if one_way else Technique.NONE)
        fresh = [new & ~old for new, old in zip(near, reached, strict=True)]
        reached = [new | old for new, old in zip(fresh, reached, strict=True)]
    return reached


@cache
def _open_sky(name: str) -> list[int]:
    return _aloft(name, 0, None, one_way=True)


def landings(
    bits: int, name: str, start: Placement | None = None, without: Technique = Technique.NONE
) -> list[int]:
    """The cells, as bits, of each different way to lock this piece. None at all if it cannot spawn."""
    shape = _geometry(name)
    free = shape.free(bits)
    resting = [places & ~(places << STRIDE) for places in free]
    stops = resting if Technique.HOVER in without else free
    if start is None and not bits >> _SKY:
        near = _open_sky(name)
    else:
        near = _aloft(name, bits, start, Technique.CCW in without)
    fresh = reached = [_fall(near[t], free[t]) & stops[t] for t in range(4)]
    while any(fresh) and any(resting[t] & ~reached[t] for t in range(4)):
        near = _steer(shape, free, fresh, without)
        near = [near[t] & ~reached[t] for t in range(4)]
        fresh = [near[t] and (near[t] | _fall(near[t], free[t]) & stops[t]) & ~reached[t] for t in range(4)]
        reached = [reached[t] | fresh[t] for t in range(4)]

    locks = [0] * 4
    for turns in range(4):
        locks[shape.twin[turns]] |= reached[turns] & resting[turns]
    found = []
    for mask, places in zip(shape.masks, locks, strict=True):
        while places:
            lowest = places & -places
            found.append(mask * lowest)
            places ^= lowest
    return found
