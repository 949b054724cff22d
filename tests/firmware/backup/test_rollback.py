"""Fitting the settings to an older release, and getting them back."""

import re
import sys
import tomllib

import pytest

from firmware.backup.rollback import asking, fit
from firmware.files.text import InputError
from firmware.settings import file
from firmware.settings.paths import DataPaths

UNKNOWN = "speaker|chord|calm|debounce_ms|http_port|across|down|rotate|bays|GRBW|sh1106"
RACK = "[[racks]]\nbuttons = {left = 5, right = 6, cw = 13, drop = 26}\n"
FULL = f"""\
# My table
[leds]
start = "bottom-right" # by the window
supply_ma = 1000
http_port = 8080
tiles = {{width = 6, height = 8, across = 2, down = 3}}

[speaker]
volume = 55

[handling]
delay = 12
chord = 6

[modes.calm]

{RACK}debounce_ms = 15
"""


def older(text):
    found = re.search(UNKNOWN, text)
    return found and f"unknown word {found[0]}"


def newer(text):
    file.parse(text, "config.toml")


@pytest.fixture
def paths(tmp_path):
    paths = DataPaths.find(tmp_path)
    paths.config.write_text(FULL)
    return paths


def test_only_what_the_older_release_rejects_is_left_out(paths):
    assert fit(paths, older) == [
        *("leds.http_port", "leds.tiles.across", "leds.tiles.down", "speaker.volume", "handling.chord"),
        *("modes.calm", "racks[1].debounce_ms"),
    ]
    assert tomllib.loads(paths.config.read_text()) == {
        "leds": {"start": "bottom-right", "supply_ma": 1000, "tiles": {"width": 6, "height": 8}},
        "handling": {"delay": 12},
        **tomllib.loads(RACK),
    }
    assert "# by the window" in paths.config.read_text()


def test_an_upgrade_brings_the_very_file_back_even_after_two_rollbacks(paths):
    fit(paths, older)
    fit(paths, older)
    assert fit(paths, newer) == []
    assert (paths.config.read_text(), list(paths.data.iterdir())) == (FULL, [paths.config])


def test_what_was_changed_in_between_stays_changed(paths):
    fit(paths, older)
    file.save(
        paths.config, {("handling", "delay"): None, ("leds", "supply_ma"): 900, ("leds", "tiles"): None}
    )
    fit(paths, newer)
    settings = file.load_strictly(paths.config)
    assert (settings.handling.delay, settings.leds.supply_ma, settings.leds.tiles) == (10, 900, None)
    assert (settings.handling.chord, settings.speaker.volume, settings.racks[0].debounce_ms) == (6, 55, 15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[leds]\norder = "GRBW"', "GRBW"),
        ('[tracker]\ndriver = "sh1106"', "sh1106"),
        ("[leds]\nrotate = 180", "rotate"),
        ("[leds.tiles]\nwidth = 16\nheight = 16\nacross = 2\ndown = 2", "across|down"),
        ("[speaker]\n[leds]\nsupply_ma = 0", "supply_ma"),
    ],
)
def test_hardware_that_would_be_driven_wrongly_is_a_refusal_that_changes_nothing(paths, text, cause):
    paths.config.write_text(text)
    with pytest.raises(InputError, match=cause):
        fit(paths, older)
    assert (paths.config.read_text(), list(paths.data.iterdir())) == (text, [paths.config])


def test_a_release_is_asked_through_its_own_config_check(paths):
    with asking(sys.executable, paths) as judge:
        assert judge(FULL) is None
        assert re.match(r"config\.toml: .*colour", judge("[leds]\ncolour = 1"))
        assert judge("") is None
    assert list(paths.data.iterdir()) == [paths.config]
