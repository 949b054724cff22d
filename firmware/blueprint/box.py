"""The box: floor, props, walls, back plate, baffle, diffuser, frame and the tracker's window."""

from firmware.blueprint.baffle import Baffle
from firmware.blueprint.case import SCREW_HOLE, TAB, TAB_PLAY, Case
from firmware.blueprint.layout import CELLAR, Layout
from firmware.blueprint.led_path import FEED_HOLE, LedPath
from firmware.blueprint.lettering import lettering
from firmware.blueprint.part import (
    Area,
    Material,
    Part,
    centred,
    disc,
    grown,
    rectangle,
    rings,
    rounded,
    shaped,
)
from firmware.blueprint.sizes import FIT

TRAY_PLAY = 0.25  # round the grid, in the frame's opening
_DIFFUSER_PLAY = 0.5  # acrylic grows with warmth more than plywood does
_TRACKER_BORDER = 5.0
_WINDOW_EAR = 11.0
# The opening that takes each kind of tracker, board and all.
_TRACKERS = {"oled": (38.0, 35.0), "ht16k33": (56.0, 32.0)}
# Every Pi has holes 58 mm apart along its header. The second row is 23 mm away on a Zero and 49 on the rest.
_PI_HOLES = [(x, y) for x in (-29.0, 29.0) for y in (0.0, -23.0, -49.0)]
_PI_HOLE = 2.8
_LONGEST_SPAN = 200.0  # a wider back plate would sag under the players' hands without props
_PROP_SPACING = 300.0


class Box:
    """The parts of the box, each drawn where it sits."""

    def __init__(self, layout: Layout, material: Material) -> None:
        self.layout, self._material = layout, material
        self.path = LedPath(layout)
        self._baffle = Baffle(layout, material)
        left, near, right, far = layout.room
        self._middle = (left + right) / 2
        self._tracker: Area | None = None
        if layout.build.tracker in _TRACKERS:
            width, height = _TRACKERS[layout.build.tracker]
            self._tracker = centred(self._middle, far + height / 2, width, height)
            far += height + _TRACKER_BORDER
        diffuser = layout.sizes.diffuser
        height = layout.plate_top + layout.depth + diffuser
        self.case = Case(material, left, near, right, far, height, max(6.0, diffuser + 1), CELLAR)
        count = max(1, round((far - near) / _PROP_SPACING) - 1) if right - left > _LONGEST_SPAN else 0
        self.props = [near + (far - near) * (at + 1) / (count + 1) for at in range(count)]
        self._prop_tabs = [self._middle + side * (right - left) / 5 for side in (-1, 1)]

    def parts(self) -> list[Part]:
        """From the floor up."""
        return [
            self._floor(),
            *self._props(),
            *self.case.walls("box", ports_all_round=True),
            self._back_plate(),
            *self._baffle.parts(),
            self._diffuser(),
            self._frame(),
            *self._window(),
        ]

    def _floor(self) -> Part:
        x, y = self._middle - 18, self.case.far - 45  # to the left, which leaves room for USB plugs
        holes = [disc(x + dx, y + dy, _PI_HOLE) for dx, dy in _PI_HOLES]
        vents = [
            rounded(centred(x + 8 * at, centre, 3, 36), 1.4)
            for centre in (y - 24.5, self.case.near + 40)
            for at in range(-2, 3)
        ]
        marks = [
            *rings(rounded(rectangle(x - 32.5, y - 52.5, x + 52.5, y + 3.5), 3)),
            *lettering("PI: HEADER ON THIS SIDE", x + 10, y + 8, 3),
            *lettering("^ BOX FLOOR: THIS FACE UP", self._middle, y - 70, 3.5),
        ]
        width = self._material.thickness + FIT
        holes += [centred(tab, prop, TAB + TAB_PLAY, width) for tab in self._prop_tabs for prop in self.props]
        outline = self.case.plate([*holes, *vents])
        return Part("box floor", self._material, outline, marks, at=(-self._material.thickness,))

    def _props(self) -> list[Part]:
        """They stand in the floor and carry the back plate's middle. Wires pass round their ends."""
        if not self.props:
            return []
        thickness, (first, last) = self._material.thickness, self._prop_tabs
        tabs = [centred(tab, 0, TAB, 2 * thickness) for tab in self._prop_tabs]
        outline = shaped([rectangle(first - TAB, 0, last + TAB, CELLAR), *tabs])
        label = lettering("^ BOX PROP", self._middle, CELLAR / 2, 3.5)
        at = tuple(prop - thickness / 2 for prop in self.props)
        return [Part("box prop", self._material, outline, label, "xz", at)]

    def _back_plate(self) -> Part:
        holes = [disc(x, y, FEED_HOLE) for _, (x, y) in self.path.feeds()]
        holes += self._baffle.mortises()
        if self._tracker is not None:
            holes.append(rounded(self._tracker, 1))
        label = lettering("^ BACK PLATE: THIS FACE UP", self._middle, self.case.near + 2, 2)
        marks = [*self.path.marks(), *label]
        return Part("back plate", self._material, self.case.shelf(holes), marks, at=(CELLAR,))

    def _diffuser(self) -> Part:
        thickness = self.layout.sizes.diffuser
        opal = Material("opal", "opal acrylic, 30 to 50% light transmission", thickness, (238, 242, 248))
        notch = []
        if self._tracker is not None:  # wide enough for the nuts under the window
            left, near, right, _ = self._tracker.bounds
            notch.append(rectangle(left - _WINDOW_EAR, near - 1, right + _WINDOW_EAR, self.case.far))
        outline = shaped([grown(self.case.inside, -_DIFFUSER_PLAY)], notch)
        return Part("diffuser", opal, outline, at=(self.case.height - thickness,))

    def _frame(self) -> Part:
        """Its large opening is the tray in which the pieces lie."""
        openings = [grown(rectangle(0, 0, *self.layout.grid), TRAY_PLAY), *self._window_holes()]
        openings += [rectangle(*self.layout.around(bay)) for bay in self.layout.build.bays]
        if self._tracker is not None:
            openings.append(rounded(self._tracker, 1))
        title = lettering("TETRIX XL", self._middle, self.case.near + 5, 5)
        return Part("frame", self._material, self.case.plate(openings), title, at=(self.case.height,))

    def _window_holes(self) -> list[Area]:
        if self._tracker is None:
            return []
        left, near, right, far = self._tracker.bounds
        return [
            disc(x, (near + far) / 2, SCREW_HOLE) for x in (left - _WINDOW_EAR / 2, right + _WINDOW_EAR / 2)
        ]

    def _window(self) -> list[Part]:
        if self._tracker is None:
            return []
        left, near, right, far = self._tracker.bounds
        whole = rounded(rectangle(left - _WINDOW_EAR, near - 2, right + _WINDOW_EAR, far + 2), 3)
        clear = Material("clear", "clear or smoked acrylic", 3.0, (205, 228, 240))
        at = (self.case.height + self._material.thickness,)
        return [Part("tracker window", clear, shaped([whole], self._window_holes()), at=at)]
