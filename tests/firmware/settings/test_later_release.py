"""Settings from a later release are used as far as they are understood, and no supply is guessed upwards."""

import tomllib

import pytest

from firmware.files.text import InputError
from firmware.hardware.last_good import settings_or_last_good
from firmware.settings import file
from firmware.settings.paths import DataPaths
from tests.firmware.command import tetrix

KNOWN = """comfort.idle_minutes = 3
leds.supply_ma = 1000
leds.runs = "columns"
modes.battle.layout = "dual"
"""
LATER = [
    "version = 2",
    "version = 2\nleds.brightness = 0.5",
    "modes.chess.level = 1",
    "modes.battle.rounds = [1, 2]",
    'modes.sprint.pieces = "heptominoes"',
    "modes.sprint.level = 99",
    'wifi = { since = 2031-01-02, name = "x" }',
    "leds.gamma = 2.4",
    'leds.order = "CMY"',
    'leds.panels = [{ shows = "clock", width = 8, height = 8 }]',
    'comfort.sound = "loud"',
    'players."gpio:1".grip = 3',
    'tracker = { driver = "e-ink", address = 0x27 }',
    'racks = [{ driver = "mcp23017", buttons = { action = 10 } }]',
]


@pytest.fixture
def paths(tmp_path):
    return DataPaths.find(tmp_path)


@pytest.mark.parametrize("later", LATER)
def test_what_is_understood_is_used_and_the_rest_survives_a_save(paths, later, caplog):
    paths.config.write_text(f"{later}\n{KNOWN}")
    settings, warning = settings_or_last_good(paths)
    assert (settings.leds.supply_ma, settings.leds.runs, settings.comfort.idle_minutes) == (
        1000,
        "columns",
        3,
    )
    assert settings.modes["battle"] == {"layout": "dual"}
    assert warning.startswith("Some settings are ignored. config.toml: ")
    assert file.load(paths.config) == settings and "ignored" in caplog.text
    assert file.parse(tetrix("config", "show", "--data-dir", paths.data), "shown").leds == settings.leds
    tetrix("config", "check", "--data-dir", paths.data, status=2)
    file.save(paths.config, {("comfort", "idle_minutes"): 4})
    assert tomllib.loads(paths.config.read_text()) == tomllib.loads(f"{later}\n{KNOWN.replace('= 3', '= 4')}")


def test_a_device_with_an_unknown_driver_is_off_and_the_wizard_keeps_it(paths):
    foreign, mine = {"driver": "mcp23017", "buttons": {"action": 5}}, {"buttons": {"action": 6}}
    paths.config.write_text(
        'tracker.driver = "e-ink"\n[[racks]]\ndriver = "mcp23017"\nbuttons = { action = 5 }\n'
        "[[racks]]\nlamp = 3\nbuttons = { action = 4 }"
    )
    settings = file.load(paths.config)
    assert (settings.tracker.driver, [rack.buttons for rack in settings.racks]) == ("none", [{"action": 4}])
    file.save(paths.config, {("racks",): [mine]})
    assert tomllib.loads(paths.config.read_text())["racks"] == [mine | {"lamp": 3}, foreign]


@pytest.mark.parametrize(
    ("text", "good", "supply"),
    [
        ("[leds\nsupply_ma = 1000", None, 1000),
        ("[leds\nsupply_ma = 1000", 4000, 1000),
        ("[leds]\nsupply_ma = 1,000 # supply_ma = 500", 4000, 1000),
        ("[leds\nsupply_ma = 9000", 4000, 4000),
        ("[leds\nsupply_ma = 9000", None, 2000),
        ("{\\rtf1 [leds]\\\nsupply_ma = 700}", 4000, 700),
        ("[leds]\nsupply_ma = 700\nmap = 'gone.json'", 4000, 700),
        ("[leds", 1000, 1000),
        ("[leds", None, 400),
        ("\0\0\0", None, 400),
        ("[leds]\nsupply_ma = 1.5", 4000, 400),
        ("[leds]\nsuply_ma = 1000", None, 400),
        ("[led]\nsupply_ma = 1000", None, 1000),
        ("version = 2\n[power]\namps = 1", 4000, 400),
        ("[leds]\namps = 1\npanels = [{shows = 'well', width = 12, height = 24}]", None, 600),
        ("[modes.chess]", None, 2000),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_supply_is_never_guessed_upwards(paths, text, good, supply, encoding):
    if good:
        paths.last_good_config.write_text(f"leds.supply_ma = {good}")
    paths.config.write_text(text, encoding)
    settings, warning = settings_or_last_good(paths)
    assert settings.leds.supply_ma == supply and warning


def test_a_last_good_copy_from_a_later_release_still_serves(paths):
    paths.last_good_config.write_text(f"modes.chess.level = 1\n{KNOWN}")
    paths.config.write_text("[leds")
    assert settings_or_last_good(paths)[0] == file.parse(KNOWN, "known")


@pytest.mark.parametrize(
    ("text", "change"),
    [("#" * (file.SIZE_LIMIT - 5), {("comfort", "sound"): False}), ("", {("modes", "sprint", "level"): 99})],
    ids=["too big", "not allowed"],
)
def test_the_table_writes_no_settings_that_it_would_refuse(paths, text, change):
    paths.config.write_text(text)
    with pytest.raises(InputError):
        file.save(paths.config, change)
    assert paths.config.read_text() == text


def test_no_last_good_copy_is_made_that_is_too_big_to_read(paths):
    paths.config.write_text("#" + "é" * 200_000, "cp1252")
    file.remember_as_good(paths)
    assert not paths.last_good_config.exists()
