"""The chapter on this table's own wiring: its pins, its power and the way that its LEDs run."""

from functools import partial
from itertools import cycle, pairwise

from firmware.blueprint.guide.pen import ACCENT, GREY, INK, PALE, RED, WHITE, WIDTH, Figure, Pen
from firmware.blueprint.guide.text import Block, paragraph, table, title, warning
from firmware.blueprint.kit import Kit
from firmware.blueprint.part import centred, disc, rectangle, rings, rounded
from firmware.blueprint.sources import Build
from firmware.blueprint.symbols import BUTTONS

TRACKERS = {"oled": "I2C OLED, 0.96 or 1.3 inch", "ht16k33": "HT16K33 four-character display"}
# The Pi's header, from pin 1 to pin 40. A number is a GPIO.
_HEADER = """
3V3 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3V3 24  10 GND
9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21
"""
PINS = {pin: f"GPIO{name}" if name.isdigit() else name for pin, name in enumerate(_HEADER.split(), 1)}
_PIN_OF = {name: pin for pin, name in PINS.items()}
_RACK_GROUNDS = (39, 34, 14, 20, 30, 6)
_LED_GROUND, _I2C_GROUND, _I2C_POWER = 25, 9, 1
_WIRES = ((3, "0.5 mm\u00b2"), (5, "0.75 mm\u00b2"), (10, "1.5 mm\u00b2"))  # by the fuse's amps
_FOUR_FEEDS_AMPS = 20
_SHADE = (218, 208, 238)


def power(supply_ma: int) -> tuple[str, str, str]:
    """The supply, the fuse and the wire. `supply_ma` is four fifths of the supply's rating."""
    amps = supply_ma / 800
    supply = f"{round(amps, 1):g} A"
    for most, wire in _WIRES:
        if amps <= most:
            return supply, f"{supply} at most", wire
    if amps <= _FOUR_FEEDS_AMPS:
        return supply, "5 A in each feed", "0.75 mm\u00b2 after the fuses, 2.5 mm\u00b2 before"
    return (
        supply,
        "5 A in each feed; add feeds to match",
        "0.75 mm\u00b2 after the fuses, each from the supply",
    )


def pin_uses(build: Build) -> dict[int, str]:
    """What each used pin of the header goes to."""
    uses: dict[int, list[str]] = {}
    if build.data_pin is not None:
        uses[_PIN_OF[f"GPIO{build.data_pin}"]] = ["LED data, to shifter pin 2"]
        uses[_LED_GROUND] = ["LED supply's minus"]
    devices = ["tracker"] if build.tracker in TRACKERS else []
    devices += ["tilt sensor"] if build.tilt else []
    if devices:
        lines = {_I2C_POWER: "VCC", _PIN_OF["GPIO2"]: "SDA", _PIN_OF["GPIO3"]: "SCL", _I2C_GROUND: "GND"}
        uses |= {pin: [f"{' and '.join(devices)} {line}"] for pin, line in lines.items()}
    for (number, rack), ground in zip(enumerate(build.racks, 1), cycle(_RACK_GROUNDS)):
        if rack.pins:
            uses.setdefault(ground, []).append(f"rack {number} ground")
            for button, gpio in zip(rack.buttons, rack.pins, strict=True):
                uses[_PIN_OF[f"GPIO{gpio}"]] = [f"rack {number} {BUTTONS[button][1].lower()}"]
    return {pin: ", ".join(names) for pin, names in uses.items()}


def _header(uses: dict[int, str], pen: Pen) -> None:
    middle, step = WIDTH / 2, 5.6
    pen.lines(rings(rounded(centred(middle, 10.5 * step, 13.5, 20 * step + 2), 1.5)), GREY, fill=PALE)
    for pin, name in PINS.items():
        side, y = -1 if pin % 2 else 1, (20 - (pin - 1) // 2) * step
        x, used = middle + 3 * side, pin in uses
        colour = INK if name == "GND" else RED if "V" in name else ACCENT
        pad = centred(x, y, 4.8, 4.8) if pin == 1 else disc(x, y, 4.8)
        pen.lines(rings(pad), colour if used else GREY, fill=colour if used else WHITE)
        pen.text(str(pin), x, y, 6.5, 0.5, WHITE if used else GREY, used)
        pen.text(name, middle + 9 * side, y, 7.5, side < 0, INK if used else GREY)
        if used:
            pen.text(uses[pin], middle + 24 * side, y, 8, side < 0, colour, True)


def _chain(kit: Kit, height: float, page: Pen) -> None:
    layout, path, pitch = kit.box.layout, kit.box.path, kit.sizes.pitch
    left, near, right, far = layout.field
    scale = min((height - 24) / (far - near), WIDTH / (right - left))
    pen = page.at((WIDTH - (left + right) * scale) / 2, (height - (near + far) * scale) / 2, scale)
    for bounds in ((0, 0, *layout.grid), *map(layout.around, kit.build.bays)):
        pen.lines(rings(rectangle(*bounds)), GREY, fill=_SHADE)
    size = min(6.0, 3 * pitch * scale / len(str(path.leds[-1].number)) * 0.9)
    runs = path.runs()
    pen.lines(([before[-1].at, after[0].at] for before, after in pairwise(runs)), GREY, 0.3)
    pen.lines(([run[0].at, run[-1].at] for run in runs), ACCENT, 0.7)
    fed = {led.number for led, _ in path.feeds()}
    for led in path.leds:
        feed = led.number in fed
        pad = centred(*led.at, 0.68 * pitch, 0.5 * pitch)
        pen.lines(rings(pad), RED if feed else ACCENT, 0.15, RED if feed else WHITE)
        pen.text(str(led.number), *led.at, size, 0.5, WHITE if feed else INK)
    page.text("far end: the top of the well", WIDTH / 2, height - 8, align=0.5, colour=GREY)
    page.text("near end: the floor of the well", WIDTH / 2, 8, align=0.5, colour=GREY)


def wiring(kit: Kit) -> list[Block]:
    build = kit.build
    supply, fuse, wire = power(build.supply_ma)
    *others, last = (str(led.number) for led, _ in kit.box.path.feeds())
    feeds = f"{', '.join(others)} and {last}" if others else last
    wires = [
        (f"Plus of the {supply} supply", f"the fuse ({fuse}), right at the supply"),
        ("The fuse", f"5V at LED {feeds}, in {wire}"),
        ("Minus of the supply", "GND at the same LEDs, in the same wire"),
        ("Capacitor", "across 5V and GND at the first LED, with its striped leg to GND"),
    ]
    if build.data_pin is None:
        wires.append(("WLED controller", "its data pin to DIN, and its ground to the supply's minus"))
    else:
        wires += [
            ("Shifter pin 14", "5 V, after the fuse"),
            (
                "Shifter pins 1 and 7",
                "the supply's minus, and so do its unused inputs: 4, 5, 9, 10, 12 and 13",
            ),
            ("Shifter pin 3", "the 330 ohm resistor, and from there to DIN of LED 1"),
        ]
    wires += [
        (f"Rack {number}", f"USB port {rack.port}") for number, rack in enumerate(build.racks, 1) if rack.port
    ]
    blocks = [
        title("Wiring"),
        paragraph(
            "These are the pins in this table's settings. Pin 1 is at the end of the header nearest the card."
        ),
        Figure(119, partial(_header, pin_uses(build))),
        warning(
            "Wire with both supplies unplugged. Never join the LED supply's 5 V to the Pi. Fit the fuse."
        ),
        table((50, 140), ("From", "To"), wires),
    ]
    if len(kit.racks) > len(build.racks):
        blocks.append(
            paragraph(
                f"The kit has {len(kit.racks)} racks and the settings have {len(build.racks)}. Wire the "
                "rest to free pins, and the wizard will learn them."
            )
        )
    return blocks


def led_chain(kit: Kit) -> list[Block]:
    build = kit.build
    notes = ["Seen from above. What the frame leaves in sight is shaded, and red LEDs take a power feed."]
    if unused := build.length - len(build.leds):
        kinds = (
            "are unused or lie on further panels, for which the box has no place"
            if build.panels
            else "stay dark"
        )
        notes.append(f"The chain has {unused} more, which {kinds}.")
    if build.data_pin is None:
        notes.append("This is the order that the Pi sends. WLED's own settings may wire it another way.")
    return [title("The LED chain"), paragraph(" ".join(notes)), Figure(222, partial(_chain, kit, 222))]
