"""The wizard's questions, in order. Each is a generator that yields steps and is sent the answers.

Every picture is drawn through the best guess so far, and chosen so that only one unknown can spoil it. So
one rule answers them all, with or without a tracker: hold if it looks right, tap if it does not.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from msgspec.structs import replace as changed

from firmware.draw.cards import Card
from firmware.draw.palette import CYAN, GOLD
from firmware.hardware.chain import build_chain
from firmware.settings.hardware import Leds
from firmware.settings.racks import Rack
from firmware.wizard.pictures import ARROW_UP, GREEN, LETTERS, RED, TEST_PICTURE, sign
from firmware.wizard.rack_questions import BUTTONS, learn_racks
from firmware.wizard.steps import Asking, Step, yes
from hal.leds.stage import IDLE_MA
from hal.leds.wiring import Chain, Corner, Order

RATINGS_MA = (500, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 8000, 10_000, 15_000, 20_000)
USABLE = 0.8  # of a rating: neither a supply nor its fuse should carry more for long
LIMITS_MA = tuple(round(rating * USABLE) for rating in RATINGS_MA)


@dataclass(frozen=True, slots=True)
class Findings:
    leds: Leds
    racks: tuple[Rack, ...]
    chain: Chain  # the one that `leds` describes


def interview(known: Findings, *, buttons: bool) -> Asking[Findings]:
    """Ends only when the test picture is confirmed."""
    while True:
        leds, racks, chain = known.leds, known.racks, known.chain
        # A map, tiles or LEDs in the turns were written down by someone who knows the wiring.
        if leds.map is None and leds.tiles is None and not leds.skip_per_turn:
            leds = yield from _wiring(leds)
            chain = _guess(leds)
        chain = replace(chain, order=(yield from _colour_order(chain)))
        if buttons:
            racks = yield from learn_racks(racks, chain)
        supply_ma = yield from _supply(leds.supply_ma, chain)
        known = Findings(changed(leds, order=chain.order, supply_ma=supply_ma), racks, chain)
        question = "A white F, and R G B in their colours?"
        if (
            yield from yes(
                Step("Last look", question, TEST_PICTURE, chain, "Save", "Start again", "Save?", saves=True)
            )
        ):
            return known


def _guess(leds: Leds) -> Chain:
    return build_chain(leds, Path())  # there is no map to read


def _wiring(leds: Leds) -> Asking[Leds]:
    leds = changed(leds, start="top-left", runs="rows", serpentine=True)
    line = sign("######", centred=False)
    question = "Does the line run along a short side?"
    rows = yield from yes(Step("Wiring 1/4", question, line, _guess(leds), words="Flat?"))
    leds = changed(leds, runs="rows" if rows else "columns")

    # Across the runs, a line holds together only if every other run is reversed as guessed.
    line = sign("/".join(["...#"] * 8) if rows else "./././########", centred=False)
    whole = yield from yes(
        Step("Wiring 2/4", "Is it one line, with no gaps?", line, _guess(leds), words="One line?")
    )
    leds = changed(leds, serpentine=whole)

    # The picture is whole now, and at worst mirrored.
    top = yield from yes(
        Step("Wiring 3/4", "Does the arrow point up?", sign(ARROW_UP), _guess(leds), words="Up?")
    )
    edge = "top" if top else "bottom"
    leds = changed(leds, start=f"{edge}-left")
    question = "Is the F the right way round?"
    left = yield from yes(Step("Wiring 4/4", question, sign(LETTERS["F"]), _guess(leds), words="F OK?"))
    return changed(leds, start=cast(Corner, f"{edge}-{'left' if left else 'right'}"))


def _colour_order(chain: Chain) -> Asking[Order]:
    # For each place that red can have, the two orders that put it there; the commonest first.
    pairs: tuple[tuple[Order, Order], ...] = (("GRB", "BRG"), ("RGB", "RBG"), ("GBR", "BGR"))
    pair = pairs[-1]
    for guess, question in zip(pairs, ("Is the R red?", "Is the R red now?"), strict=False):
        step = Step(
            "Colours 1/2", question, sign(LETTERS["R"], RED), replace(chain, order=guess[0]), words="Red?"
        )
        if (yield from yes(step)):
            pair = guess
            break
    picture = sign(LETTERS["G"], GREEN)
    green = yield from yes(
        Step("Colours 2/2", "Is the G green?", picture, replace(chain, order=pair[0]), words="Green?")
    )
    return pair[0] if green else pair[1]


def _supply(supply_ma: int, chain: Chain) -> Asking[int]:
    """Asks for the rating on the label, and returns the share of it that may be used."""
    limits = sorted(ma for ma in {*LIMITS_MA, supply_ma} if ma > chain.length * IDLE_MA)
    place = limits.index(supply_ma)
    while True:
        rating = limits[place] / USABLE / 1000
        amps = f"{round(rating, 1 if rating < 10 else 0):g}"  # three characters fit the grid
        colour = GOLD if limits[place] > supply_ma else CYAN
        words = "AMP SUPPLY? HOLD: YES - TAP: NEXT"
        card = Card(BUTTONS["power"][1], amps, words, colour, place, len(limits))
        question = f"Is the LEDs' 5 V supply rated {amps} A?"
        step = Step("Power supply", question, card, chain, tap="Next rating", words=f"{amps}A")
        if (yield from yes(step)):
            return limits[place]
        place = (place + 1) % len(limits)
