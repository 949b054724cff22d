"""From the bytes that a terminal sends to rack events."""

from hal import Action, Key, RackKind
from hal.scene import Hint
from sim.terminal.decoder import Decoder
from sim.terminal.taps import Taps

TYPED = "\x1b[A\x1bOB\x1b[1;5CZ \r\x1b[15~\x1b[[A\x1b[[B\x1bOQ\x7f\t\x03"
NAMES = ["up", "down", "right", "z", "space", "enter", "f2", "f2", "\b", "tab", "quit"]


def test_keys_read_the_same_wherever_a_read_splits_them():
    for cut in range(len(TYPED)):
        decoder = Decoder()
        reads = ((TYPED[:cut], 0), ("", 0.02), (TYPED[cut:], 0.04))
        assert [name for read in reads for name in decoder.feed(*read)] == NAMES


def test_a_lone_escape_counts_once_nothing_follows():
    decoder = Decoder()
    assert [decoder.feed(*read) for read in (("\x1b", 0), ("", 0.02), ("", 0.1), ("", 0.2))] == [
        [],
        [],
        ["esc"],
        [],
    ]


def test_an_escape_before_another_key_is_both():
    assert Decoder().feed("\x1b\x1b[D\x1bx", 0) == ["esc", "left", "esc", "x"]


def test_a_slow_arrow_is_not_the_letter_d_and_a_lost_one_is_forgotten():
    decoder = Decoder()
    assert decoder.feed("\x1b[", 0) + decoder.feed("", 0.5) + decoder.feed("D", 0.6) == ["left"]
    assert decoder.feed("\x1b[", 1) + decoder.feed("", 3) + decoder.feed("D", 4) == ["d"]


def taps(kind, *names):
    rack = Taps(kind)
    assert [(event.action, event.rack.screen) for event in rack.drain()] == [(Action.ARRIVE, False)] * 2
    for name in names:
        rack.take(name, ())
    return rack


def drained(rack):
    return [(event.rack.id[-1], event.action.name, event.key, event.char) for event in rack.drain()]


def test_each_key_is_a_tap():
    assert drained(taps(RackKind.EIGHT, "x", "t", "a", "quit")) == [
        ("1", "PRESS", Key.CW, "x"),
        ("1", "RELEASE", Key.CW, ""),
        ("1", "PRESS", None, "t"),
        ("2", "PRESS", Key.LEFT, "a"),
        ("2", "RELEASE", Key.LEFT, ""),
        ("1", "QUIT", None, ""),
    ]


def test_one_key_makes_the_long_chord_of_a_four_button_rack():
    rack = taps(RackKind.FOUR, "enter")
    for _ in range(62):
        rack.tick()
    assert drained(rack) == [("1", "PRESS", Key.LEFT, ""), ("1", "PRESS", Key.RIGHT, "")]
    for _ in range(20):
        rack.tick()
    assert drained(rack) == [("1", "RELEASE", Key.LEFT, ""), ("1", "RELEASE", Key.RIGHT, "")]


def test_the_legend_gives_a_chord_its_one_key_and_rack_two_its_keys_once_seated():
    hints = (Hint((Key.LEFT, Key.RIGHT), "move"), Hint((Key.LEFT, Key.RIGHT), "hold", chord=True))
    assert Taps(RackKind.FOUR).legend(hints, ())[:2] == [("←→", "move"), ("C", "hold")]
    assert Taps(RackKind.FOUR).legend(hints, ["keyboard:2"])[0] == ("←→ (A/D)", "move")


def test_presses_and_releases_alternate_when_a_tap_cuts_into_a_long_press():
    rack = taps(RackKind.FOUR, "down", "down", "space")
    for _ in range(100):
        rack.tick()
    assert [event[1] for event in drained(rack)] == ["PRESS", "RELEASE"] * 2
