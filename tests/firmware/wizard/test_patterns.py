from contextlib import closing

import numpy as np
import pytest

from firmware.draw.canvas import blank, surface
from firmware.draw.cards import write
from firmware.draw.palette import WHITE
from firmware.wizard.patterns import READING_TICKS, WALK_TICKS, Buttons
from firmware.wizard.presses import LEAVE_TICKS
from hal import Key, RackKind
from tests.firmware.bench import OK, Bench
from tests.firmware.wizard.maker import Build


@pytest.mark.parametrize("kind", RackKind)
def test_every_item_of_the_setup_menu_is_reached_and_left_on_every_rack(tmp_path, kind):
    with closing(Bench(tmp_path, kind)) as bench:
        bench.choose("Options", "Setup")
        menu = bench.screen
        for label in bench.labels()[:-1]:
            bench.choose(label)
            assert bench.screen is not menu and bench.scene.tracker.picture.any()
            bench.racks[0].press(OK[kind])
            bench.until(lambda: bench.screen is menu, LEAVE_TICKS + 2)
            bench.racks[0].release(OK[kind])


def test_the_walking_dot_is_numbered_and_can_be_stopped_and_stepped_back(tmp_path):
    with closing(Bench(tmp_path)) as bench:
        bench.choose("Options", "Setup", "Walking dot")
        bench.wait(20 * WALK_TICKS)
        bench.tap(Key.HARD, Key.HARD)
        bench.wait(5 * WALK_TICKS)
        leds = np.frombuffer(bench.table.strip.wire, np.uint8).reshape(-1, 3).sum(axis=1)
        assert (leds.argmax() + 1, np.count_nonzero(leds)) == (20, 20)
        assert bench.scene.tracker.words == "20"


def test_the_colours_come_in_turn_within_the_supply(tmp_path):
    with closing(Bench(tmp_path)) as bench:
        bench.choose("Options", "Setup", "Colours")
        for expected in ([1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]):
            assert ((bench.table.panel() > 0) == expected).all()
            assert bench.table.milliamps <= 2000
            bench.tap(Key.HARD, Key.HARD)
            bench.wait(30)


def test_the_button_test_names_pins_whether_or_not_a_rack_has_them(tmp_path, header, bus, spidev):
    with closing(Build(tmp_path, header, spidev)) as build:
        build.app.screens.push(Buttons(build.app))
        before = build.panel()
        build.press(18)
        build.press(18)
        assert build.app.scene().panels[0].note == "GPIO18, in no rack, up (2)"
        header.press(16)
        brighter = (build.panel() > before).any(axis=2)
        assert build.app.scene().panels[0].note == "GPIO16, rack 2 right, down (1)"
        assert np.argwhere(brighter[10:]).tolist() == [[3, 3], [3, 4]]


def test_the_button_test_shows_noise_and_chatter_on_bare_leds(tmp_path, header, bus, spidev):
    def wave(pin, *milliseconds):
        start = header.now
        for number, at in enumerate(milliseconds):
            header.now = start + at / 1000
            header.edge(pin, number % 2 == 0)
        build.wait(20)

    def spells(word):
        expected = blank()
        write(expected, word, 2, WHITE)
        return np.array_equal(build.panel()[:9].any(axis=2), surface(expected).colours[:9].any(axis=2))

    with closing(Build(tmp_path, header, spidev)) as build:
        build.app.screens.push(Buttons(build.app))
        before = build.panel()
        for _ in range(3):
            wave(26, 0, 0.05)
        assert build.app.scene().panels[0].title == "Button: noise 3" and spells("26")
        build.wait(READING_TICKS // 2)
        assert spells("N3")
        wave(6, 0, 0.3, 1, 1.5, 3, 100, 101, 102)  # healthy bounce
        assert build.app.scene().panels[0].title == "Button test"
        wave(5, 0, 20, 50, 60)
        build.wait(READING_TICKS - 10)
        assert build.app.scene().panels[0].title == "Button: chatter 1" and spells("C1")
        assert np.argwhere((build.panel() != before).any(axis=2)[10:]).tolist() == [[0, 1], [0, 9]]
