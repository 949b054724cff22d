"""The whole kit: every part, and the numbered sheets that they are cut from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from firmware.blueprint.box import Box
from firmware.blueprint.kerf_test import joint_test, kerf_test
from firmware.blueprint.layout import Layout
from firmware.blueprint.nesting import fits, nest
from firmware.blueprint.part import Material, Part, Point
from firmware.blueprint.pieces import piece, token
from firmware.blueprint.racks import FOUR_BUTTONS, Rack
from firmware.blueprint.sizes import LONGEST_SHEET, Sizes
from firmware.blueprint.sources import Build, PieceKind, Rules
from firmware.files.text import InputError

MARGIN = 5.0  # left uncut round a sheet
USUAL_SHEETS = ((600.0, 400.0), (900.0, 600.0), (1200.0, 900.0), (2440.0, 1220.0))
MOST_PIECES = 500


@dataclass(frozen=True, slots=True)
class Sheet:
    """The parts that are cut from one sheet, each at its place and in the order of cutting."""

    number: int  # 0 is the kerf test
    size: Point
    parts: Sequence[Part]

    @property
    def material(self) -> Material:
        return self.parts[0].material

    @property
    def name(self) -> str:
        return f"sheet-{self.number:02}-{self.material.name if self.number else 'kerf-test'}"

    @property
    def used(self) -> tuple[int, int]:
        """The smallest offcut that would do."""
        right, top = (max(part.outline.bounds[side] for part in self.parts) for side in (2, 3))
        return math.ceil(round(right + MARGIN, 3)), math.ceil(round(top + MARGIN, 3))


class Kit:
    """Plans a kit. Raises InputError, with what would work, if it cannot be built."""

    def __init__(self, sizes: Sizes, build: Build, rules: Rules, pouch: Sequence[PieceKind]) -> None:
        if (count := sum(kind.copies for kind in pouch)) > MOST_PIECES:
            raise InputError(
                f"this set has {count} pieces, and a kit holds {MOST_PIECES}; lower their copies"
            )
        if build.plain_strip and sizes.strip > sizes.pitch:
            raise InputError(
                f"runs of a strip {sizes.strip:g} mm wide would overlap at a pitch of {sizes.pitch:g} mm. "
                f"Use a narrower strip, and give its width: --strip {sizes.pitch:g} or less"
            )
        self.sizes, self.build, self.rules, self.pouch = sizes, build, rules, pouch
        opaque = Material("opaque", "black acrylic, plywood or MDF", sizes.thickness, (200, 196, 208))
        self.box = Box(Layout(sizes, build), opaque)
        buttons = [*(rack.buttons for rack in build.racks), *[FOUR_BUTTONS] * sizes.racks][: sizes.racks]
        self.racks = [
            Rack(number, names, sizes.button, rules.bay, opaque) for number, names in enumerate(buttons, 1)
        ]
        self.box_parts = self.box.parts()
        self.rack_parts = [rack.parts() for rack in self.racks]
        self.pieces = [piece(kind, sizes.pitch) for kind in pouch]
        self.tokens = [token(kind) for kind in rules.tokens] if pouch else []
        self.parts = [*self.box_parts, *(part for rack in self.rack_parts for part in rack)]
        self.parts += [*self.pieces, *self.tokens]
        self.test_parts = [*kerf_test(opaque, sizes.kerf), *joint_test(self.box.case, sizes.button)]
        self.sheet_size = _sheet_size([*self.parts, *self.test_parts], sizes.sheet)
        groups = [self.test_parts]
        for material in dict.fromkeys(part.material for part in self.parts):
            groups.append([part for part in self.parts if part.material == material])
        nested = [parts for group in groups for parts in nest(group, *self.sheet_size, MARGIN)]
        self.sheets = [Sheet(number, self.sheet_size, parts) for number, parts in enumerate(nested)]


def _sheet_size(parts: Sequence[Part], chosen: Point | None) -> Point:
    for width, height in [chosen] if chosen else USUAL_SHEETS:
        too_large = [part for part in parts if not fits(part, width - 2 * MARGIN, height - 2 * MARGIN)]
        if not too_large:
            return width, height
    largest = max(too_large, key=lambda part: part.size[0] * part.size[1])
    long, short = (math.ceil(max(side(part.size) for part in parts) + 2 * MARGIN) for side in (max, min))
    remedy = f"Use --sheet {long}x{short} or larger, or LEDs" if long <= LONGEST_SHEET else "Use LEDs"
    raise InputError(
        f"the {largest.name} measures {max(largest.size):.1f} x {min(largest.size):.1f} mm, which with a "
        f"margin of {MARGIN:g} mm does not fit a sheet of {width:g} x {height:g}. "
        f"{remedy} of a smaller --pitch"
    )
