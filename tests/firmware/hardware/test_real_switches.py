"""What worn switches and long wires send on the drop button, played through the drivers into a real game."""

import random
from contextlib import closing

import pytest

from firmware.files.text import InputError
from firmware.settings import file
from firmware.ui.play import PlayScreen
from hal import Action
from tests.firmware.wizard.maker import Build
from tests.hal.fakes.pi import until

RACKS = {
    "gpio": "buttons = { left = 5, right = 6, cw = 13, drop = 26 }",
    "usb": 'driver = "usb"\nport = "1-1"\n'
    'inputs = { left = "axis 0-", right = "axis 0+", cw = "button 288", drop = "button 289" }',
}
FRAME = 1 / 60


class Wire:
    """The drop button of a table's only rack. A wave is the times of its edges, in milliseconds."""

    def __init__(self, build, pad):
        self.build, self.clock, self.pad = build, build.header, pad
        build.loop.draws = False

    def edge(self, down):
        if self.pad:
            self.pad.edge(289, down)
            self.build.table.racks[-1]._reader.deliver()
        else:
            self.clock.edge(26, down)

    def play(self, *wave):
        """Runs the game through the wave and for half a second more."""
        start = self.clock.now
        edges = [(at / 1000, number % 2 == 0) for number, at in enumerate(wave)]
        frames = [(FRAME * number, None) for number in range(int(wave[-1] / 1000 / FRAME) + 30)]
        for at, down in sorted(edges + frames, key=lambda step: step[0]):
            self.clock.now = start + at
            if down is None:
                self.build.loop.frame()
            else:
                self.edge(down)

    def pieces(self, *wave):
        """Returns how many pieces the wave locks."""
        while not isinstance(self.build.app.screen, PlayScreen):
            self.play(0, 80)
        while not self.build.app.screen.playing:
            self.build.wait()
        self.build.wait(20)
        match = self.build.app.screen.session.match
        before = match.falling(0).serial
        self.play(*wave)
        return match.falling(0).serial - before


@pytest.fixture(params=RACKS)
def wire(request, tmp_path, header, hub, bus, spidev):
    extra = getattr(request.function, "settings", "")
    (tmp_path / "config.toml").write_text(f"[[racks]]\n{RACKS[request.param]}\n{extra}")
    pad = hub.plug("encoder", "1-1") if request.param == "usb" else None
    with closing(Build(tmp_path, header, spidev)) as build:
        until(lambda: build.wait() or build.app.racks.present)
        yield Wire(build, pad)


def with_settings(text):
    def mark(test):
        test.settings = text
        return test

    return mark


def chatter(rng, start, length):
    """Returns an odd number of edges that span `length`."""
    return [
        start,
        *sorted(start + rng.uniform(0, length) for _ in range(rng.choice((1, 3, 9, 21)))),
        start + length,
    ]


def test_a_pulse_of_5_to_500_microseconds_does_nothing(wire):
    pulses = [at for n, length in enumerate((0.005, 0.05, 0.5, 0.5)) for at in (n * 300, n * 300 + length)]
    screen = wire.build.app.screen
    wire.play(*pulses)
    assert wire.build.app.screen is screen and wire.build.app.racks.last is None
    assert wire.pieces(*pulses) == 0


def test_a_gap_of_50_microseconds_in_a_held_press_locks_nothing(wire):
    assert wire.pieces(0, 100, 100.05, 300) == 0


@pytest.mark.parametrize("length", [20, 30, 40])
def test_a_press_with_chatter_at_both_ends_is_one_piece(wire, length):
    rng = random.Random(length)
    waves = [chatter(rng, 0, length) + chatter(rng, end, length) for end in (100, 100 - length) * 2]
    assert [wire.pieces(*wave) for wave in waves] == [1] * 4


@pytest.mark.parametrize("after", [38, 50, 65])
def test_a_second_contact_is_the_same_piece(wire, after):
    waves = [(0, first, after, after + second) for first in (10, 30) for second in (10, 80)]
    assert [wire.pieces(*wave) for wave in waves] == [1] * 4


@pytest.mark.parametrize("length", [20, 70, 110])
def test_each_of_seven_clean_taps_a_second_is_a_press(wire, length):
    start, events = wire.clock.now, []
    for tap in range(7):
        for at, down in ((0, True), (length / 1000, False)):
            wire.clock.now = start + tap / 7 + at
            wire.edge(down)
            events += wire.build.table.poll()
    wire.clock.now += 0.1
    events += wire.build.table.poll()
    assert [event.action for event in events] == [Action.PRESS, Action.RELEASE] * 7


def test_a_clean_tap_of_20_milliseconds_drops_a_piece(wire):
    assert wire.pieces(0, 20) == 1


def test_a_clean_press_and_its_release_each_come_within_3_milliseconds(wire):
    for down, action in ((True, Action.PRESS), (False, Action.RELEASE)) * 2:
        wire.edge(down)
        wire.clock.now += 0.003
        assert [event.action for event in wire.build.table.poll()] == [action]
        wire.clock.now += 0.068


@with_settings("debounce_ms = 100")
def test_a_longer_debounce_covers_a_worse_switch(wire):
    assert wire.pieces(0, 20, 190, 250) == 1


@with_settings("debounce_ms = 0")
def test_with_no_debounce_every_contact_counts_but_no_spike(wire):
    start = wire.clock.now
    for number, at in enumerate((0, 5, 10, 15, 20, 20.5)):
        wire.clock.now = start + at / 1000
        wire.edge(number % 2 == 0)
    wire.clock.now += 0.003
    assert [event.action for event in wire.build.table.poll()] == [Action.PRESS, Action.RELEASE] * 2


@pytest.mark.parametrize("value", ["-1", "101", '"long"'])
def test_a_debounce_out_of_range_is_refused_by_name(tmp_path, value):
    (tmp_path / "config.toml").write_text(f"[[racks]]\n{RACKS['gpio']}\ndebounce_ms = {value}")
    with pytest.raises(InputError, match="debounce_ms"):
        file.load(tmp_path / "config.toml")
