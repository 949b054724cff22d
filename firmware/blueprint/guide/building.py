"""The chapters for the maker: what to buy, what to cut, and how it goes together."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from firmware.blueprint.guide.pen import GREY, INK, WHITE, WIDTH, Figure, Pen, mixed
from firmware.blueprint.guide.text import Block, heading, paragraph, steps, table, title, warning
from firmware.blueprint.guide.views import exploded, plan, section
from firmware.blueprint.guide.wiring import TRACKERS, power
from firmware.blueprint.kerf_test import KEY
from firmware.blueprint.kit import Kit, Sheet
from firmware.blueprint.part import Part, rectangle, rings

UNTRIED = (
    "Nobody has cut or assembled this kit. Its joints have been checked by calculation only, so cut and try "
    "sheet 0, the kerf test, before the rest."
)
_MAPS_A_ROW = 3


def _by(*lengths: float) -> str:
    return " \u00d7 ".join(f"{round(length, 1):g}" for length in lengths)


def _outside(parts: Sequence[Part], inside_height: float) -> str:
    return _by(*parts[0].size, inside_height + 2 * parts[0].material.thickness) + " mm"


def cover(kit: Kit) -> list[Block]:
    sizes = kit.sizes
    facts = [
        ("LED pitch", f"{sizes.pitch:g} mm, which makes a grid of {_by(*kit.box.layout.grid)} mm"),
        ("Box", _outside(kit.box_parts, kit.box.case.height)),
        (
            "Sheets",
            f"{_by(*kit.sheet_size)} mm, {sizes.thickness:g} mm thick; diffuser {sizes.diffuser:g} mm",
        ),
        ("Kerf", f"{sizes.kerf:g} mm, already allowed for: turn your laser's own kerf offset off"),
    ]
    return [
        title("Tetrix XL: Matrix Blueprint Guide"),
        warning(UNTRIED),
        exploded(kit.box_parts, 138),
        table((25, 165), ("This kit", ""), facts),
    ]


def parts_list(kit: Kit) -> list[Block]:
    build, sizes = kit.build, kit.sizes
    supply, fuse, wire = power(build.supply_ma)
    cases = [kit.box.case, *(rack.case for rack in kit.racks)]
    screws: Counter[int] = Counter()
    for case in cases:
        screws[case.screw_length] += case.screw_count
    leds = f"tiles or mapped, {sizes.pitch:g} mm apart both ways"
    if build.plain_strip:
        leds = f"strip {sizes.strip:g} mm wide, {1000 / sizes.pitch:.0f} a metre"
    rows = [
        ("Raspberry Pi, its supply and a card", "1", "with 4 M2.5 spacers of 6 mm, and their screws"),
        (f"LEDs, 5 V, {build.order}", str(build.length), leds),
        ("5 V supply, enclosed", supply, "it stays outside the box"),
        ("Inline fuse", fuse, "required"),
        ("Power wire, copper", wire, "and thin wire for signals"),
        ("Capacitor", "1,000 \u00b5F, 10 V", "close to the first LED"),
    ]
    if build.data_pin is None:
        rows.append(("WLED controller", "1", "it drives the LEDs in the Pi's place"))
    else:
        rows.append(("74AHCT125 and a 330 ohm resistor", "1 each", "for the LEDs' data"))
    if build.tracker in TRACKERS:
        rows.append((TRACKERS[build.tracker], "1", "with double-sided foam tape"))
        length = 2 * math.ceil((sizes.thickness + 6) / 2)
        rows.append((f"M3 \u00d7 {length} screws and nuts", "2", "for the tracker's window"))
    if build.tilt:
        rows.append(("LIS3DH tilt sensor", "1", "taped flat to the floor"))
    if kit.racks:
        buttons = sum(len(rack.buttons) for rack in kit.racks)
        rows.append(
            (f"Arcade buttons, {sizes.button} mm", str(buttons), "the kind with a nut, at most 40 mm deep")
        )
        rows.append(
            ("Cable for the racks", f"{len(kit.racks)} lengths", "a core for each button, and one more")
        )
    rows += [
        (f"M3 \u00d7 {length} screws and nuts", str(count), "pan heads") for length, count in screws.items()
    ]
    rows.append(
        (
            "Rubber feet",
            str(4 * len(cases) + len(kit.box.props)),
            "4 mm or higher, to clear the screws and let air in",
        )
    )
    cuts = [
        (
            sheet.name,
            sheet.material.description,
            f"{sheet.material.thickness:g}",
            _by(*sheet.used),
            len(sheet.parts),
        )
        for sheet in kit.sheets
    ]
    return [
        title("Parts"),
        table((64, 40, 86), ("To buy", "How many", "Notes"), rows),
        heading("Sheets"),
        paragraph(
            "Each is there as SVG and as DXF, with its parts at the bottom left. An offcut of the size given "
            "will do. Only the opaque and the opal sheets must have exactly this thickness."
        ),
        table((42, 80, 20, 32, 16), ("File", "Material", "Thick", "Needs, mm", "Parts"), cuts),
    ]


def cut_list(kit: Kit) -> list[Block]:
    def sheets(names: set[str]) -> str:
        found = (sheet for sheet in kit.sheets if any(part.name in names for part in sheet.parts))
        return ", ".join(str(sheet.number) for sheet in found)

    single = [*kit.box_parts, *(part for rack in kit.rack_parts for part in rack)]
    rows = [(part.name, part.count, _by(*part.size), sheets({part.name})) for part in single]
    for name, parts in (("pieces", kit.pieces), ("tokens", kit.tokens)):
        if parts:
            rows.append((name, sum(part.count for part in parts), "", sheets({part.name for part in parts})))
    cutting = [
        "Measure your sheet with calipers, and write the kit with that --thickness. A sheet sold as 3 mm can "
        "be 2.7 or 3.3.",
        "Cut sheet 0 from it. Find the tightest slot of the comb that the key enters without force: the "
        "number under it is your kerf. Write the kit again with that --kerf, which should make the key "
        f"measure {KEY:g} mm.",
        "Cut sheet 0 again. Its wall should slide into its scrap of lid, and take a screw and a nut. Try a "
        "button in the hole.",
        "On every sheet, score the blue lines at low power, and then cut the red ones. Cut inner shapes "
        "first, since some parts lie within the frame's opening.",
    ]
    maps = [kit.sheets[at : at + _MAPS_A_ROW] for at in range(0, len(kit.sheets), _MAPS_A_ROW)]
    return [
        title("Cut list"),
        *steps(cutting),
        warning(
            "Never cut PVC or vinyl, which give off a corrosive gas, and never leave a laser while it runs."
        ),
        table((70, 20, 50, 50), ("Part", "Count", "Size, mm", "On sheet"), rows),
        heading("The used part of each sheet"),
        *(Figure(40, partial(_sheet_maps, row)) for row in maps),
    ]


def _sheet_maps(sheets: Sequence[Sheet], page: Pen) -> None:
    for at, sheet in enumerate(sheets):
        left, (width, height) = at * WIDTH / _MAPS_A_ROW, sheet.used
        pen = page.at(left, 7, min(59 / width, 31 / height, 0.3))
        pen.lines(rings(rectangle(0, 0, width, height)), GREY, 0.15)
        for part in sheet.parts:
            pen.lines(rings(part.outline), INK, 0.08, mixed(part.material.colour, WHITE, 0.3))
        page.text(f"{sheet.name}, {_by(width, height)}", left, 4, 7)


def assembly(kit: Kit) -> list[Block]:
    layout, case = kit.box.layout, kit.box.case
    lay = "Stick the LEDs to the back plate's engraved face, each on its cross"
    if kit.build.plain_strip:
        lay += ", with the strip's arrows the way of the engraved ones"
    else:
        lay += ", after drilling the plate wherever leads leave a panel's back"
    stands = "on their legs" if layout.on_legs else "between the runs"
    order = [
        f"{lay}. Join the runs in the gutters, with joints under 4 mm high and wires clear of the baffle's "
        "mortises. Bring power up through the holes marked 5V, and data at DIN.",
        "Screw the Pi to the floor on its spacers, and wire it as the next chapter shows. Leave slack, so "
        "that the floor can lie beside the box. Light the LEDs now, while every joint can still be reached.",
        "Push the two side walls, then the two end walls, onto the back plate's tabs, with their labels "
        "inside and their arrows up. Tape holds the corners for now.",
        f"Stand the ribs {stands}, slots up, with the two outer ones in their mortises. Lower the two "
        "narrower crossbars into the end slots, nudging each rib into line. Press in the rest until all the "
        "top edges are level.",
        "Peel the diffuser, and lay it on the baffle with its matt face up.",
    ]
    if kit.build.tracker in TRACKERS:
        order.append(
            "Screw the window onto the frame. Tape the tracker under it, at the edges of its face, and pass "
            "its wires down through the back plate."
        )
    props = " Each prop stands in the floor's mortises, and gets a foot under it." if kit.box.props else ""
    order += [
        "Put the frame on the walls' tabs. Hold a nut in each cross-shaped slot from outside, and drive an "
        f"M3 \u00d7 {case.screw_length} screw into it. Stop when it is snug: acrylic cracks.",
        "Lay each cable in a notch of the walls, with a cable tie round it on the inside to take a pull. "
        f"Screw on the floor in the same way, and stick on the feet.{props}",
    ]
    return [
        title("Assembly"),
        paragraph("The first page shows the parts in their order. No joint needs glue."),
        *steps(order),
        heading("A section through a row of LEDs, with heights in millimetres"),
        section(kit),
    ]


def racks(kit: Kit) -> list[Block]:
    rack, parts = kit.racks[0], kit.rack_parts[0]
    order = [
        f"Fit the buttons to the top. Rack 1, which is shown, measures {_outside(parts, rack.case.height)}.",
        "Join one leg of every button to the cable's ground core, and give each other leg a core of its own.",
        "Stand the walls in the floor, labels inside. Lay the cable in a notch of the far wall, with a cable "
        f"tie on the inside. Screw on the floor and the top with M3 \u00d7 {rack.case.screw_length} screws.",
    ]
    return [title("Racks"), *steps(order), exploded(parts, 100), plan(parts[-1], 105)]
