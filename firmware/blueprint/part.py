"""A flat part, what it is cut from, and where it sits when it is assembled. Lengths are in millimetres."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import shapely
from shapely import affinity

Area = Any  # a shapely polygon
Point = tuple[float, float]
Stroke = Sequence[Point]
Plane = Literal["xy", "xz", "yz"]


@dataclass(frozen=True, slots=True)
class Material:
    """A kind of sheet. `name` goes into file names, and `colour` fills the part in drawings."""

    name: str
    description: str
    thickness: float
    colour: tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Part:
    """A part at its finished size, with the lines that are engraved on it.

    A part of the box or of a rack is drawn where it belongs: x runs to the right, y away from the first
    player, and z up. It lies in `plane`, and `at` gives the lower face of each copy along the third axis.
    """

    name: str
    material: Material
    outline: Area
    marks: Sequence[Stroke] = ()
    plane: Plane = "xy"
    at: tuple[float, ...] = (0.0,)

    @property
    def count(self) -> int:
        return len(self.at)

    @property
    def size(self) -> Point:
        left, bottom, right, top = self.outline.bounds
        return right - left, top - bottom

    def moved(self, x: float, y: float, turned: bool = False) -> "Part":
        """One copy with the corner of its bounds at (x, y), after a quarter turn if `turned`."""
        outline, marks = self.outline, self.marks
        if turned:
            outline = affinity.affine_transform(outline, (0, -1, 1, 0, 0, 0))
            marks = [[(-v, u) for u, v in stroke] for stroke in marks]
        dx, dy = x - outline.bounds[0], y - outline.bounds[1]
        outline = affinity.translate(outline, dx, dy)
        return replace(self, outline=outline, marks=placed(marks, dx, dy), at=(0.0,))


def placed(strokes: Iterable[Stroke], x: float, y: float, scale: float = 1.0) -> list[Stroke]:
    return [[(x + u * scale, y + v * scale) for u, v in stroke] for stroke in strokes]


def rectangle(left: float, bottom: float, right: float, top: float) -> Area:
    return shapely.box(left, bottom, right, top)


def centred(x: float, y: float, width: float, height: float) -> Area:
    return rectangle(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def disc(x: float, y: float, diameter: float) -> Area:
    """A polygon that strays from the circle by less than 0.02 mm."""
    return shapely.Point(x, y).buffer(diameter / 2, quad_segs=6 + int(diameter / 2.5))


def grown(area: Area, distance: float) -> Area:
    """The area with every edge moved outward, and its corners still sharp."""
    return area.buffer(distance, join_style="mitre")


def rounded(area: Area, radius: float) -> Area:
    """The area with its outer corners rounded."""
    return grown(area, -radius).buffer(radius, quad_segs=4)


def shaped(add: Iterable[Area], remove: Iterable[Area] = ()) -> Area:
    """Snapping to a micron makes edges that should meet do so exactly."""
    whole = shapely.union_all(list(add), grid_size=0.001)
    cut = shapely.difference(whole, shapely.union_all(list(remove), grid_size=0.001), grid_size=0.001)
    return shapely.set_precision(cut.simplify(0), 0)


def rings(area: Area) -> list[Stroke]:
    """The closed lines round an area, holes first, which is the order in which to cut them."""
    return [
        [(x, y) for x, y in shapely.get_coordinates(ring).tolist()]
        for polygon in shapely.get_parts(area)
        for ring in (*polygon.interiors, polygon.exterior)
    ]
