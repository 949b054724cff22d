"""The terminal's keys for small racks, as the real control schemes read them."""

import pytest

from firmware.controls.menu import MenuKeys, Nav
from firmware.controls.schemes import FourButtons, OneButton
from firmware.settings.handling import HandlingSettings
from firmware.ui.hints import play_hints
from hal import Action, RackKind
from sim.keys import keyboard
from sim.terminal.taps import Taps

HANDLINGS = [HandlingSettings(), HandlingSettings(tap=9, chord=3), HandlingSettings(tap=30, chord=15)]


class Recorder(list):
    def press(self, button):
        self.append(f"+{button.name}")

    def release(self, button):
        self.append(f"-{button.name}")

    def tap(self, button):
        self.append(button.name)

    def falling(self):
        return None

    def pause(self):
        self.append("pause")


def run(kind, typed, reader):
    """`typed` gives a key's name for some ticks. Returns all that the reader returned."""
    taps, answers = Taps(kind), []
    for tick in range(200):
        if tick in typed:
            taps.take(typed[tick], ())
        for event in taps.drain():
            if event.key:
                answers += (reader.press if event.action is Action.PRESS else reader.release)(event.key) or []
        answers += reader.tick() or []
        taps.tick()
    return answers


@pytest.mark.parametrize("handling", HANDLINGS)
@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ({0: "down"}, "+SOFT -SOFT"),
        (dict.fromkeys([0, *range(30, 90, 2)], "down"), "+SOFT -SOFT"),
        ({0: "space"}, "HARD"),
        ({0: "down", 5: "space"}, "HARD"),
        ({0: "left", 1: "right", 2: "up"}, "LEFT RIGHT CW"),
        ({0: "c"}, "LEFT RETRACT HOLD"),
        ({0: "v"}, "CW RETRACT POWER"),
        ({0: "enter"}, "LEFT RETRACT pause"),
        ({0: "enter", 9: "c"}, "LEFT RETRACT pause"),
        ({0: "down", 9: "v"}, "+SOFT -SOFT CW RETRACT POWER"),
        ({0: "v", 2: "down"}, "CW RETRACT POWER +SOFT -SOFT"),
    ],
)
def test_four_buttons_do_what_the_legend_says(typed, moves, handling):
    pad = Recorder()
    run(RackKind.FOUR, typed, FourButtons(pad, handling))
    assert pad == moves.split()


@pytest.mark.parametrize(("name", "moves"), [("space", "CW"), ("down", "HARD"), ("esc", "HARD pause")])
def test_one_button_does_what_the_legend_says(name, moves):
    pad = Recorder()
    run(RackKind.ONE, {0: name}, OneButton(pad, HandlingSettings()))
    assert pad == moves.split()


def test_the_legend_asks_for_no_key_to_be_kept_down():
    four, one = (dict(Taps(kind).legend(play_hints(kind), ())) for kind in (RackKind.FOUR, RackKind.ONE))
    assert [four[key] for key in ("Space", "↓", "C", "Enter")] == ["drop", "soft", "hold", "pause"]
    assert one["↓"] == "drop" and "keep down" not in one["Space"]


@pytest.mark.parametrize("handling", HANDLINGS)
def test_the_chord_key_goes_back_in_a_menu_and_moves_no_cursor(handling):
    keys = MenuKeys(keyboard(1, RackKind.FOUR), handling)
    assert run(RackKind.FOUR, {0: "right", 9: "c"}, keys) == [Nav.RIGHT, Nav.BACK]
