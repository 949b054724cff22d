from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hal import HardwareError, Scene, Surface
from hal.leds.stage import ALWAYS_LIT, OutputStage, milliamps
from hal.leds.wiring import ORDERS, RGBW_ORDERS, WIRINGS, Chain, Wiring


def walk(wiring):
    """The cells in the order that a soldering iron visits them."""
    xs = list(range(12))[:: -1 if "right" in wiring.start else 1]
    ys = list(range(24))[:: -1 if "bottom" in wiring.start else 1]
    runs = [[(y, x) for x in xs] for y in ys] if wiring.runs == "rows" else [[(y, x) for y in ys] for x in xs]
    return [
        cell for n, run in enumerate(runs) for cell in (run[::-1] if wiring.serpentine and n % 2 else run)
    ]


def noise(seed, least=0):
    return Surface(np.random.default_rng(seed).integers(least, 256, (24, 12, 4), np.uint8))


def test_all_sixteen_wirings_and_six_orders_put_each_colour_on_its_led():
    grid = noise(1, least=ALWAYS_LIT)
    driven = np.maximum(1, (255 * (grid.colours / 255) ** 2.2).round()).astype(int)
    assert len(set(WIRINGS)) * len(set(ORDERS)) == 96
    for wiring, order in product(WIRINGS, ORDERS):
        wire = OutputStage(Chain.of(wiring, order), 100, 20_000).wire(Scene(grid))
        assert list(wire) == [driven[cell]["RGB".index(colour)] for cell in walk(wiring) for colour in order]


@given(st.integers(289, 17_000), st.integers(1, 100), st.integers(0, 255), st.booleans())
def test_no_frame_passes_the_supply(supply_ma, brightness, least, raw):
    stage = OutputStage(Chain.of(Wiring()), brightness, supply_ma)
    for grid in (noise(supply_ma, least), noise(0, 255)):
        wire = stage.wire(Scene(strip=grid.colours.reshape(-1, 3)) if raw else Scene(grid))
        assert 288 + 55 * sum(wire) / 765 <= supply_ma


@pytest.mark.parametrize("order", RGBW_ORDERS)
def test_rgbw_leds_get_the_same_colours_and_current_with_their_white_off(order):
    scene = Scene(noise(1))
    plain = OutputStage(Chain.of(Wiring(), "RGB")).wire(scene)
    stage = OutputStage(Chain.of(Wiring(), order))
    wire = stage.wire(scene)
    assert [wire[order.index(letter) :: 4] for letter in "RGBW"] == [
        *(plain[n::3] for n in range(3)),
        bytes(288),
    ]
    assert stage.dimmed < 1 and milliamps(wire, 4) == milliamps(plain)
    white = stage.wire(Scene(strip=np.full((288, 3), 255, np.uint8)))
    assert [any(white[at::4]) for at in range(4)] == [letter != "W" for letter in order]


def test_a_flat_strip_longer_than_the_chain_is_sent_whole_and_within_the_supply():
    wire = OutputStage(Chain.of(Wiring()), 100).wire(Scene(strip=np.full(3 * 512, 255, np.uint8)))
    assert len(wire) == 3 * 512 and 1800 < milliamps(wire) <= 2000


def test_the_limit_leaves_most_of_the_supply_in_use():
    wire = OutputStage(Chain.of(Wiring()), 100, 2000).wire(Scene(noise(0, 255)))
    assert 1900 < 288 + 55 * sum(wire) / 765 <= 2000


def test_a_supply_too_small_for_the_dark_strip_is_refused():
    with pytest.raises(HardwareError, match="288 LEDs draw 288 mA when dark"):
        OutputStage(Chain.of(Wiring()), supply_ma=288)


@pytest.mark.parametrize("supply_ma", [1000, 2000, 20_000])
def test_a_dim_colour_is_lit_and_dimmer_than_a_bright_one_at_every_brightness(supply_ma):
    cells = np.full((24, 12, 4), 200, np.uint8)
    cells[0, 0], cells[0, 1] = 255, 40
    for brightness in range(1, 101):
        wire = OutputStage(Chain.of(Wiring()), brightness, supply_ma).wire(Scene(Surface(cells)))
        assert wire[0] > wire[3] > 0


def test_a_raw_strip_ignores_the_wiring_and_is_fitted_to_the_chain():
    stage = OutputStage(Chain.of(Wiring("bottom-right", "columns"), "BGR"), 100)
    assert stage.wire(Scene(strip=np.array([[255, 0, 0]], np.uint8))) == b"\xff" + bytes(863)
    assert stage.wire(Scene(strip=np.zeros((400, 3), np.uint8))) == bytes(864)
