"""Laying parts out on sheets, by their bounding boxes, with the maximal-rectangles method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import shapely

from firmware.blueprint.part import Part, Point

GAP = 2.5  # between finished parts, which leaves 2 mm or more between their cuts
_SLACK = 1e-6


class _Space(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, other: "_Space") -> bool:
        return (
            self.left <= other.left
            and self.bottom <= other.bottom
            and self.right >= other.right
            and self.top >= other.top
        )

    def without(self, used: "_Space") -> list["_Space"]:
        """The largest rectangles that are left of this one."""
        if used.left >= self.right or used.right <= self.left:
            return [self]
        if used.bottom >= self.top or used.top <= self.bottom:
            return [self]
        sides = (
            self._replace(right=used.left),
            self._replace(left=used.right),
            self._replace(top=used.bottom),
            self._replace(bottom=used.top),
        )
        return [side for side in sides if side.right - side.left > GAP and side.top - side.bottom > GAP]


# Each scores a spot within a free space, and the lowest wins. No one rule is best for every set of parts.
_Rule = Callable[[_Space, _Space], tuple[float, float]]
_RULES: tuple[_Rule, ...] = (
    lambda spot, free: (min(free.right - spot.right, free.top - spot.top), spot.right),
    lambda spot, free: (spot.right, spot.top),
    lambda spot, free: (spot.top, spot.right),
    lambda spot, free: (max(spot.right, spot.top), spot.right + spot.top),
)


@dataclass(slots=True)
class _Bin:
    free: list[_Space]
    taken: list[tuple[Part, _Space, bool]] = field(default_factory=list)

    def take(self, part: Part, size: Point, opening: _Space | None, rule: _Rule) -> bool:
        spots = [
            (rule(spot, free), turned, spot)
            for free in self.free
            for turned, (width, height) in ((False, size), (True, size[::-1]))
            if width + GAP <= free.right - free.left + _SLACK
            and height + GAP <= free.top - free.bottom + _SLACK
            for spot in [_Space(free.left, free.bottom, free.left + width + GAP, free.bottom + height + GAP)]
        ]
        if not spots:
            return False
        _, turned, spot = min(spots)
        self.taken.append((part, spot, turned))
        left = list(dict.fromkeys(rest for free in self.free for rest in free.without(spot)))
        self.free = [free for free in left if not any(other != free and other.holds(free) for other in left)]
        if opening is not None:
            x0, y0, x1, y1 = opening
            if turned:
                x0, y0, x1, y1 = size[1] - y1, x0, size[1] - y0, x1
            self.free.append(
                _Space(spot.left + x0 + GAP, spot.bottom + y0 + GAP, spot.left + x1, spot.bottom + y1)
            )
        return True

    def half_perimeter(self) -> float:
        return max(spot.right for _, spot, _ in self.taken) + max(spot.top for _, spot, _ in self.taken)


def _opening(part: Part) -> _Space | None:
    """The part's largest hole, measured from the corner of its bounds, if that is a large rectangle."""
    hole = max(map(shapely.Polygon, part.outline.interiors), key=lambda hole: hole.area, default=None)
    if hole is None or hole.area < 5000 or hole.envelope.area - hole.area > 0.01:
        return None
    x, y = part.outline.bounds[:2]
    left, bottom, right, top = hole.bounds
    return _Space(left - x, bottom - y, right - x, top - y)


def fits(part: Part, width: float, height: float) -> bool:
    pairs = zip(sorted(part.size), sorted((width, height)), strict=True)
    return all(side <= room + _SLACK for side, room in pairs)


def nest(
    parts: Sequence[Part], width: float, height: float, margin: float = 0.0, fill_openings: bool = True
) -> list[list[Part]]:
    """Every copy of each part, moved to its place on as few sheets as the rules find. Parts are turned but
    never mirrored. One that lies in another's opening comes before it, because it must be cut first."""
    measured = [(part, part.size, _opening(part) if fill_openings else None) for part in parts]
    measured.sort(key=lambda each: (-max(each[1]), -min(each[1])))

    def attempt(rule: _Rule) -> list[_Bin]:
        bins: list[_Bin] = []
        for part, size, opening in measured:
            for _ in range(part.count):
                if not any(each.take(part, size, opening, rule) for each in bins):
                    bins.append(_Bin([_Space(margin, margin, width - margin + GAP, height - margin + GAP)]))
                    if not bins[-1].take(part, size, opening, rule):
                        raise ValueError(f"{part.name} is larger than the sheet")
        return bins

    best = min(map(attempt, _RULES), key=lambda bins: (len(bins), [b.half_perimeter() for b in bins[-1:]]))
    return [
        [part.moved(spot.left, spot.bottom, turned) for part, spot, turned in reversed(each.taken)]
        for each in best
    ]
