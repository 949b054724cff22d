"""The wizard's questions that find out which button is which."""

from collections.abc import Sequence

from firmware.draw.cards import Card
from firmware.draw.palette import SEAT_COLOURS
from firmware.settings.racks import ButtonName, Rack
from firmware.wizard.presses import Gesture, Press
from firmware.wizard.steps import Asking, Step
from hal.leds.wiring import Chain

MOST_RACKS = 4

# In the order they are asked for: a rack of one or four buttons stops early.
BUTTONS: dict[ButtonName, tuple[str, str]] = {
    "left": ("LFT", "...#..../..##..../.#######/########/.#######/..##..../...#...."),
    "right": ("RGT", "....#.../....##../#######./########/#######./....##../....#..."),
    "cw": ("CW", "..####.#/.#....##/#....###/#......./#......./#......#/.#....#./..####.."),
    "drop": ("DRP", "...##.../...##.../...##.../.######./..####../...##.../......../########"),
    "soft": ("SFT", "...##.../......../...##.../......../.######./..####../...##..."),
    "ccw": ("CCW", "#.####../##....#./###....#/.......#/.......#/#......#/.#....#./..####.."),
    "hold": ("HLD", "########/#......#/#......#/#..##..#/#..##..#/#......#/#......#/########"),
    "power": ("PWR", "....###./...###../..###.../.######./...###../..###.../.##...../.#......"),
}
_SPOKEN = {"cw": "TURN", "ccw": "TURN BACK", "soft": "SOFT DROP"}


def learn_racks(before: Sequence[Rack], chain: Chain) -> Asking[tuple[Rack, ...]]:
    """The racks that were learnt take the first places. Later ones stay, unless they clash."""
    learnt: list[Rack] = []
    used: list[Press] = []
    while len(learnt) < MOST_RACKS:
        presses = yield from _buttons(len(learnt), used, chain)
        if not presses:
            break
        if len(presses) in (1, 4, 8):
            far = len(learnt) < len(before) and before[len(learnt)].far
            learnt.append(_rack(presses, far))
            used += presses
    pins = {pin for rack in learnt for pin in rack.buttons.values()}
    ports = {rack.port for rack in learnt if rack.port}
    kept = [
        rack
        for rack in before[len(learnt) :]
        if rack.port not in ports and pins.isdisjoint(rack.buttons.values())
    ]
    return (*learnt, *kept)


def _buttons(index: int, used: Sequence[Press], chain: Chain) -> Asking[list[Press]]:
    """One rack's buttons, until a hold says that it has no more."""
    presses: list[Press] = []
    holds = {0: "No more racks" if index else "Keep buttons", 1: "It has only 1", 4: "It has only 4"}
    for name, (code, icon) in BUTTONS.items():
        wanted = _SPOKEN.get(name, name.upper())
        hold = holds.get(len(presses), "Redo this rack")
        picture = Card(icon, code, f"P{index + 1} TAP {wanted} - HOLD: {hold.upper()}", SEAT_COLOURS[index])
        question = f"Tap the {wanted} button" + ", or the rack's only one" * (not presses)
        while True:
            press = yield Step(
                f"Buttons of rack {index + 1}", question, picture, chain, hold, "This one", code
            )
            if press.gesture is Gesture.HOLD:
                return presses
            if not press.input:
                question = f"Use the rack itself: {wanted}"
            elif press in (*used, *presses):
                question = f"That one is taken. Tap {wanted}"
            elif press.port != presses[0].port if presses else press.port in {p.port for p in used if p.port}:
                question = f"That is another rack. Tap {wanted}"
            else:
                presses.append(press)
                break
    return presses


def _rack(presses: Sequence[Press], far: bool) -> Rack:
    names: list[ButtonName] = ["action"] if len(presses) == 1 else list(BUTTONS)[: len(presses)]
    if len(presses) == len(BUTTONS):
        names[names.index("drop")] = "hard"
    inputs = {name: press.input for name, press in zip(names, presses, strict=True)}
    if presses[0].port:
        usb = {name: str(source) for name, source in inputs.items()}
        return Rack(driver="usb", port=presses[0].port, inputs=usb, far=far)
    return Rack(buttons={name: int(pin) for name, pin in inputs.items()}, far=far)
