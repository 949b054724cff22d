"""A case that needs no glue: four walls with finger joints, held between a floor and a lid.

The walls' tabs stand in mortises of the floor and the lid, and M3 screws run into nuts that are trapped in
the walls. The box and the racks are both made this way.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from firmware.blueprint.lettering import lettering
from firmware.blueprint.part import Area, Material, Part, centred, disc, rectangle, rounded, shaped
from firmware.blueprint.sizes import FIT

LIP = 5.0  # how far the floor and the lid reach past the walls
TAB, TAB_FROM_SCREW = 14.0, 18.0
TAB_PLAY = 0.3  # along a mortise
SCREW_HOLE = 3.2
NUT_WIDTH, NUT_HEIGHT = 5.6, 2.6  # the pocket for an M3 nut, which measures 5.5 by 2.4
_SCREW_LENGTHS = (12, 16, 20, 25)
_SCREW_SPACING = 220.0
_FINGER = 12.0
_PORT, _PORT_FROM_CORNER = 10.0, 18.0


def _screws(start: float, end: float) -> list[float]:
    count = math.ceil((end - start) / _SCREW_SPACING)
    return [start + (end - start) * (at + 0.5) / count for at in range(count)]


def _tabs(start: float, end: float) -> list[float]:
    return [screw + side * TAB_FROM_SCREW for screw in _screws(start, end) for side in (-1, 1)]


@dataclass(frozen=True, slots=True)
class Case:
    """A case by the space inside it. The floor's upper face is at z = 0."""

    material: Material
    left: float
    near: float
    right: float
    far: float
    height: float
    nut_depth: float = 6.0  # from a wall's edge to its nuts
    shelf_at: float | None = None  # the lower face of a plate that the walls carry

    @property
    def inside(self) -> Area:
        return rectangle(self.left, self.near, self.right, self.far)

    @property
    def screw_length(self) -> int:
        reach = self.material.thickness + self.nut_depth + NUT_HEIGHT
        return next(length for length in _SCREW_LENGTHS if length >= reach)

    @property
    def screw_count(self) -> int:
        return 4 * (len(_screws(self.left, self.right)) + len(_screws(self.near, self.far)))

    def plate(self, openings: Iterable[Area] = ()) -> Area:
        """The floor or the lid."""
        thickness = self.material.thickness
        reach = thickness + LIP
        whole = rectangle(self.left - reach, self.near - reach, self.right + reach, self.far + reach)
        xs, ys = self._wall_centres()
        holes = [disc(x, y, SCREW_HOLE) for x in _screws(self.left, self.right) for y in ys]
        holes += [disc(x, y, SCREW_HOLE) for x in xs for y in _screws(self.near, self.far)]
        mortises = self._at_tabs(TAB + TAB_PLAY, thickness + FIT)
        return shaped([rounded(whole, 4)], [*mortises, *holes, *openings])

    def shelf(self, openings: Iterable[Area] = ()) -> Area:
        return shaped([self.inside, *self._at_tabs(TAB, self.material.thickness)], openings)

    def walls(self, name: str, ports_all_round: bool) -> list[Part]:
        """The far wall always has notches for cables."""
        thickness = self.material.thickness

        def wall(title: str, across: bool, ports: bool, *at: float) -> Part:
            start, end = (self.left, self.right) if across else (self.near, self.far)
            outline = self._wall(start, end, across, ports)
            label = lettering(f"^ {name} {title}", (start + end) / 2, 22, 3.5, end - start - 10)
            return Part(f"{name} {title} wall", self.material, outline, label, "xz" if across else "yz", at)

        sides = wall("side", False, ports_all_round, self.left - thickness, self.right)
        if ports_all_round:
            return [sides, wall("end", True, True, self.near - thickness, self.far)]
        return [sides, wall("near", True, False, self.near - thickness), wall("far", True, True, self.far)]

    def _wall_centres(self) -> tuple[tuple[float, float], tuple[float, float]]:
        half = self.material.thickness / 2
        return (self.left - half, self.right + half), (self.near - half, self.far + half)

    def _at_tabs(self, length: float, width: float) -> list[Area]:
        xs, ys = self._wall_centres()
        ends = [centred(x, y, length, width) for x in _tabs(self.left, self.right) for y in ys]
        return ends + [centred(x, y, width, length) for x in xs for y in _tabs(self.near, self.far)]

    def _wall(self, start: float, end: float, owns_corners: bool, ports: bool) -> Area:
        thickness, height = self.material.thickness, self.height
        add, remove = [rectangle(start, 0, end, height)], []
        fingers = 2 * round((height / _FINGER - 1) / 2) + 1
        step = height / fingers
        for at in range(0 if owns_corners else 1, fingers, 2):
            add.append(rectangle(start - thickness, at * step, end + thickness, (at + 1) * step))
        for tab in _tabs(start, end):
            add.append(centred(tab, height / 2, TAB, height + 2 * thickness))
            if self.shelf_at is not None:  # the play is above the shelf, which rests at its true height
                left, right = tab - (TAB + TAB_PLAY) / 2, tab + (TAB + TAB_PLAY) / 2
                remove.append(rectangle(left, self.shelf_at, right, self.shelf_at + thickness + FIT))
        nut, tip = self.nut_depth + NUT_HEIGHT / 2, self.screw_length - thickness + 1
        for screw in _screws(start, end):
            for edge, inward in ((0.0, 1), (height, -1)):
                remove.append(centred(screw, edge, SCREW_HOLE, 2 * tip))
                remove.append(centred(screw, edge + inward * nut, NUT_WIDTH, NUT_HEIGHT))
        if ports:  # open to the floor, so that a cable can be laid in with its plug on
            for port in (start + _PORT_FROM_CORNER, end - _PORT_FROM_CORNER):
                remove.append(rounded(centred(port, 0, _PORT, 2 * _PORT), 4))
        return shaped(add, remove)
