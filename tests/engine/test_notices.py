"""The notices that sounds and effects follow."""

import pytest

from engine import Button, Game, Pyturis, Tetrais
from engine.match import Seat, Setup
from engine.notices import Alarm, Happening
from engine.xl.battle import Battle
from engine.xl.options import Layout, XlOptions
from tests.engine.xl.matches import give


def said(game):
    return [notice.what for notice in game.notices]


@pytest.mark.parametrize("make", [Game, Pyturis, Tetrais])
def test_a_turn_is_told_from_a_shift(make):
    game = make()
    for button in (Button.SOFT, Button.SOFT, Button.LEFT, Button.CW):
        game.tap(button)
    assert said(game) == [Happening.MOVED, Happening.TURNED]


@pytest.mark.parametrize("make", [Game, Pyturis])
def test_a_bar_at_the_wall_is_refused_its_turn(make):
    game = make(queue=["I4"])
    for button in (Button.CW, *[Button.LEFT] * 9, Button.CW):
        game.tap(button)
    assert said(game)[-2:] == [Happening.MOVED, Happening.REFUSED]


def test_a_flat_solid_well_refuses_a_turn_into_depth():
    game = Tetrais(depth=1)
    game.tap(Button.TURN_Y)
    assert said(game) == [Happening.REFUSED]


@pytest.mark.parametrize("game", [Game(), Pyturis(), Tetrais(depth=1)], ids=type)
def test_danger_is_told_once_on_the_way_up(game):
    while not game.over:
        game.tap(Button.HARD)
    assert said(game).count(Happening.DANGER) == 1


def test_the_alarm_waits_until_the_stack_has_been_down_to_half():
    alarm = Alarm(24)
    tops = [17, 18, 17, 19, 13, 18, 12, 18]
    assert [at for at, top in enumerate(tops) if alarm.goes_off(top)] == [1, 7]


def test_a_refused_turn_draws_no_random_number():
    match = Battle(Setup("battle", 1, (Seat(), Seat()), XlOptions(layout=Layout.SPLIT)))
    give(match.games[0], "I4")
    for button in (Button.CW, *[Button.LEFT] * 6):
        match.press(0, button)
        match.release(0, button)
    match.tick()
    before = match._rng.state
    match.press(0, Button.CW)
    match.press(1, Button.CW)
    match.tick()
    assert [(seat, notice.what) for seat, notice in match.drain()][-2:] == [
        (0, Happening.REFUSED),
        (1, Happening.TURNED),
    ]
    assert match._rng.state == before
