"""Chords, rolls and drops on four buttons, at the edges of their times, in every game and in menus."""

import pytest

from engine.buttons import Button
from engine.match import PieceStatus
from engine.xl.tokens import Token
from firmware.controls.menu import MenuKeys, Nav
from firmware.controls.schemes import EightButtons, FourButtons
from firmware.games.puzzle.controls import UndoingFourButtons
from firmware.games.tetrais.controls import Axes, AxisButtons
from firmware.settings import file
from firmware.settings.handling import HandlingSettings
from hal import Key, RackInfo, RackKind
from tests.firmware.bench import Bench

SIDES, TURN = (Key.LEFT, Key.RIGHT), (Key.CW, Key.DROP)
PAIRS = [SIDES, SIDES[::-1], TURN, TURN[::-1]]
SCHEMES = [FourButtons, UndoingFourButtons, AxisButtons]
ALONE = {Key.LEFT: Button.LEFT, Key.RIGHT: Button.RIGHT, Key.CW: Button.CW, Key.DROP: Button.HARD}
# The ticks until the second button, and for which both are down. 120 ms can span 8 ticks, and 70 ms only 4.
CHORDS = [(0, 0), (3, 1), (4, 4), (8, 4), (8, 40)]
ROLLS = [(4, 0), (4, 3), (8, 3), (9, 4)]


class Rig:
    """A scheme, and a pad that lists the moves that stand."""

    def __init__(self, scheme=FourButtons, **handling):
        self.moves = []
        self.scheme = scheme(self, HandlingSettings(**handling))

    def tap(self, button):
        if button is Button.RETRACT:
            self.moves.pop()
        else:
            self.moves.append(button)

    press = tap

    def release(self, button):
        pass

    def falling(self):
        return PieceStatus(self.moves.count(Button.HARD), 0)

    def pause(self):
        self.moves.append("pause")

    def wait(self, ticks):
        for _ in range(ticks):
            self.scheme.tick()

    def keep(self, key, ticks):
        self.scheme.press(key)
        self.wait(ticks)
        self.scheme.release(key)


def overlap(keys, wait, pair, late, both):
    keys.press(pair[0])
    wait(late)
    keys.press(pair[1])
    wait(both)
    keys.release(pair[0])
    wait(2)
    keys.release(pair[1])
    wait(1)


@pytest.mark.parametrize("delay", [4, 10])
@pytest.mark.parametrize("pair", PAIRS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_second_button_up_to_120_ms_late_makes_a_chord_and_no_move(scheme, pair, delay):
    for late, both in CHORDS:
        rig = Rig(scheme, delay=delay, interval=1, tap=9)
        overlap(rig.scheme, rig.wait, pair, late, both)
        if scheme is AxisButtons:
            assert (rig.moves, rig.scheme.axes) == (
                [],
                Axes("z", "z") if Key.LEFT in pair else Axes("x", "x"),
            )
        elif Key.LEFT in pair:
            assert rig.moves == [Button.HOLD]
        else:
            assert rig.moves == [Button.POWER if scheme is FourButtons else Button.UNDO]


@pytest.mark.parametrize("pair", PAIRS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_roll_is_two_presses(scheme, pair):
    for late, both in ROLLS[:3]:
        rig = Rig(scheme)
        overlap(rig.scheme, rig.wait, pair, late, both)
        assert rig.moves == [ALONE[key] for key in pair]


@pytest.mark.parametrize(("chord", "late", "holds"), [(8, 9, False), (3, 4, False), (12, 12, True)])
def test_the_chord_time_is_the_players_own(chord, late, holds):
    rig = Rig(chord=chord)
    overlap(rig.scheme, rig.wait, SIDES, late, 4)
    assert rig.moves == ([Button.HOLD] if holds else [Button.LEFT, Button.RIGHT])


def test_a_late_side_chord_that_is_kept_down_pauses():
    rig = Rig()
    overlap(rig.scheme, rig.wait, SIDES, 8, 64)
    assert rig.moves == ["pause"]


def test_hold_and_power_on_eight_buttons_may_be_as_late():
    rig = Rig(EightButtons)
    overlap(rig.scheme, rig.wait, (Key.HOLD, Key.POWER), 8, 4)
    assert rig.moves == ["pause"]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("tap", "ticks", "hard"), [(15, 11, 1), (15, 15, 1), (15, 16, 0), (9, 10, 0)])
def test_a_drop_of_up_to_250_ms_is_hard_and_one_that_lowers_never_is(scheme, tap, ticks, hard):
    rig = Rig(scheme, tap=tap)
    rig.keep(Key.DROP, ticks)
    assert rig.moves == [Button.HARD if hard else Button.SOFT]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(("guard", "gap", "pieces"), [(10, 0, 1), (10, 9, 1), (10, 10, 2), (0, 0, 2)])
def test_two_taps_of_drop_under_150_ms_apart_drop_one_piece(scheme, guard, gap, pieces):
    rig = Rig(scheme, drop_guard=guard)
    rig.keep(Key.DROP, 4)
    rig.wait(gap)
    rig.keep(Key.DROP, 4)
    assert rig.moves == [Button.HARD] * pieces


@pytest.mark.parametrize(
    ("handling", "ticks", "steps"),
    [({}, 15, 1), ({}, 16, 2), ({}, 20, 4), ({"tap": 9}, 10, 2), ({"delay": 4, "tap": 9, "chord": 3}, 4, 2)],
)
def test_a_slow_tap_is_one_step_and_a_longer_press_repeats(handling, ticks, steps):
    rig = Rig(**handling)
    rig.keep(Key.LEFT, ticks)
    rig.wait(30)
    assert rig.moves == [Button.LEFT] * steps


@pytest.mark.parametrize("pair", PAIRS[:2])
@pytest.mark.parametrize(("late", "both"), CHORDS + ROLLS)
def test_in_a_menu_a_late_chord_goes_back_and_a_roll_moves_twice(pair, late, both):
    keys, moves = MenuKeys(RackInfo("a", "A", RackKind.FOUR), HandlingSettings()), []

    class Heard:
        def press(self, key):
            moves.extend(keys.press(key))

        def release(self, key):
            moves.extend(keys.release(key))

    overlap(Heard(), lambda ticks: [moves.extend(keys.tick()) for _ in range(ticks)], pair, late, both)
    assert moves == ([Nav.BACK] if (late, both) in CHORDS else [Nav[key.name] for key in pair])


@pytest.mark.parametrize("pair", PAIRS[2:])
@pytest.mark.parametrize("mode", ["marathon", "turns", "pyturis", "tetrais"])
def test_on_the_table_a_late_turn_and_drop_with_no_token_leaves_the_piece(tmp_path, mode, pair):
    bench = Bench(tmp_path, RackKind.FOUR)
    bench.start(mode)
    match = bench.session.match
    game = match.game if hasattr(match, "game") else match.games[0]
    piece, before = game.piece, game.piece.cells()
    overlap(bench.racks[0], bench.wait, pair, 8, 4)
    fall = before[0][1] - piece.cells()[0][1]
    assert game.piece is piece
    assert fall <= 1
    assert [(x, y + fall, *rest) for x, y, *rest in piece.cells()] == before


@pytest.mark.parametrize("pair", PAIRS[2:])
def test_on_the_table_a_late_turn_and_drop_plays_a_token(tmp_path, pair):
    bench = Bench(tmp_path, RackKind.FOUR)
    bench.start(nexus=True)
    bench.session.match.bays[0].append(Token.FREEZE)
    overlap(bench.racks[0], bench.wait, pair, 4, 30)
    assert bench.game.frozen
    assert bench.game.player.sheet.pieces == 0


def test_released_handling_loads_with_the_new_times_at_their_defaults():
    settings = file.parse('version = 1\n[handling]\ndelay = 4\n[players."gpio:1"]\ninterval = 1\n', "old")
    assert settings.players["gpio:1"] == HandlingSettings(4, 1, chord=8, tap=15, drop_guard=10)


@pytest.mark.parametrize(
    ("label", "key", "value"),
    [("Chord time", "chord", 9), ("Tap time", "tap", 16), ("Drop guard", "drop_guard", 11)],
)
def test_each_time_is_in_the_handling_menu(tmp_path, label, key, value):
    bench = Bench(tmp_path, RackKind.FOUR)
    bench.choose("Options", "My handling", label)
    bench.tap(Key.RIGHT)
    assert getattr(bench.app.preferences.handling(bench.racks[0].info), key) == value
