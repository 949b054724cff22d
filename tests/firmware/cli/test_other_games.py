"""Pyturis and TetrAIs from the command line: headless games, flags and scenarios."""

import json

import pytest
from click.testing import CliRunner

from firmware import scenario
from firmware.cli import cli
from firmware.files.text import InputError


def headless(flags):
    return CliRunner().invoke(cli, ["sim", "--headless", "--bots", "1", "--seed", "5", *flags.split()])


def test_a_tetrais_script_has_the_further_buttons_and_any_letter_case():
    cells = [[x, 10, 0] for x in range(4)]
    given = {"rules": "TetrAIs", "depth": 4, "difficulty": " Hard", "cells": cells}
    result = scenario.play({**given, "script": "turn_x Turn_Y cw near far hard"}, "case")
    assert result["well"] == {"0": [".#........"] * 4}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"rules": "pyturis", "difficulty": "insane"}, "difficulty.*expert"),
        ({"rules": "pyturis", "queue": ["P5"]}, "queue.*I4, J4"),
        ({"rules": "pyturis", "well": ["#"]}, "well: row 1.*10 wide"),
        ({"rules": "pyturis", "script": "near"}, "script: word 1"),
        ({"rules": "tetrais", "depth": 11}, "depth must be from 1 to 10"),
        ({"rules": "tetrais", "well": {"top": []}}, "layers from 0 to 21"),
        ({"rules": "tetrais", "cells": [[0, 0]]}, "cells"),
        ({"rules": "tetrais", "challenge": {"kind": "x", "reward": 5, "ticks": 9}}, "one_x, two_x"),
    ],
)
def test_a_bad_scenario_is_refused_by_file_place_and_what_is_allowed(given, message):
    with pytest.raises(InputError, match=f"^bug.json: .*{message}"):
        scenario.play(given, "bug.json")


@pytest.mark.parametrize("mode", ["pyturis", *(f"tetrais --depth {depth}" for depth in (1, 6, 7, 10))])
def test_a_headless_bot_clears_lines_and_repeats_exactly(mode):
    first, second = (json.loads(headless(f"--ticks 1200 --mode {mode}").stdout) for _ in range(2))
    assert first == second
    assert first["players"][0]["lines"] >= 5


@pytest.mark.parametrize(
    ("flags", "allowed"),
    [
        ("tetrais --depth 0", "from 1 to 10"),
        ("tetrais --depth 11", "from 1 to 10"),
        ("tetrais --difficulty expert", "easy, medium, hard\n"),
        ("pyturis --difficulty insane", "easy, medium, hard, expert"),
    ],
)
def test_a_bad_depth_or_difficulty_is_refused_with_what_is_allowed(flags, allowed):
    result = headless(f"--mode {flags}")
    assert result.exit_code == 2
    assert allowed in result.stderr
