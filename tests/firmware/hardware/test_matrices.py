"""Matrices larger than the grid, from the settings to the LEDs that light."""

import json
import re
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

from firmware.cli import cli
from firmware.draw.palette import SEAT_TINTS
from firmware.hardware import blank, build_stage
from firmware.settings.file import parse
from hal import Scene, Surface
from hal.leds.matrix import lay_out
from hal.leds.stage import milliamps
from hal.scene import SeatView, TokenView
from tests.hal.fakes.pi import spi_frames

ROWS = "[leds]\nserpentine = false\nsupply_ma = 50000\n"


def block(width, height, colour=(255, 255, 255)):
    return Surface(np.tile(np.array([*colour, 1], np.uint8), (height, width, 1)))


def tiles(width, height, more="across = 1\ndown = 1"):
    return f"[leds.tiles]\nwidth = {width}\nheight = {height}\n{more}"


SEAT = SeatView("P1", (0, 0, 0), None, block(2, 2), (block(6, 1), block(3, 2)), (TokenView("", block(3, 3)),))
GAME = Scene(block(12, 24), seats=(SEAT,))


def seen(folder, settings, scene, width):
    """Draws a matrix that is wired in straight rows: # is bright, + is dim."""
    wire = build_stage(parse(settings, "").leds, folder).wire(scene)
    drives = np.frombuffer(wire, np.uint8).reshape(-1, width, 3).max(axis=2)
    return ["".join("#" if drive > 50 else "+" if drive else "." for drive in row) for row in drives]


def test_the_spare_leds_of_a_16x32_matrix_show_hold_next_and_tokens(tmp_path):
    assert seen(tmp_path, ROWS + tiles(16, 32), GAME, 16)[:10] == [
        "........+######.",
        "........+.......",
        "...##...+..###..",
        "...##...+..###..",
        "........+.......",
        "........+.......",
        "........+.......",
        "+++++++++++++...",
        "############+...",
        "############+...",
    ]
    assert seen(tmp_path, ROWS + tiles(16, 32), GAME, 16)[17:22] == [
        "############+" + token for token in ("...", "###", "###", "###", "...")
    ]
    assert set("".join(seen(tmp_path, ROWS + tiles(16, 32), Scene(), 16))) == {"."}


def test_without_bays_the_grid_is_centred_and_the_rest_is_dark(tmp_path):
    picture = seen(tmp_path, ROWS + "bays = false\n" + tiles(16, 32), GAME, 16)
    assert picture == ["." * 16] * 8 + ["..############.."] * 24


def test_tiles_with_no_number_given_cover_the_grid_from_the_top_left_and_light_nothing_else(tmp_path):
    assert seen(tmp_path, ROWS + tiles(16, 32, ""), GAME, 16) == ["############...."] * 24 + ["." * 16] * 8
    assert seen(tmp_path, ROWS + tiles(24, 12, ""), GAME, 24) == ["#" * 12 + "." * 12] * 24
    assert seen(tmp_path, ROWS + "bays = true\n" + tiles(16, 32, ""), GAME, 16)[27] == "...##...+..###.."


@pytest.mark.parametrize(("rotate", "corner"), [("", (11, 0)), ("rotate = 270\n", (0, 23))])
def test_a_matrix_on_its_side_is_turned_as_tiles_or_as_a_map(tmp_path, rotate, corner):
    (tmp_path / "map.json").write_text(json.dumps({"width": 24, "height": 12, "map": list(range(288))}))
    top_left = Surface.blank()
    top_left.cells[0, 0] = 255
    for matrix in (tiles(24, 12), 'map = "map.json"'):
        picture = seen(tmp_path, ROWS + rotate + matrix, Scene(top_left), 24)
        assert [(y, row.index("#")) for y, row in enumerate(picture) if "#" in row] == [corner]


def test_the_bays_follow_the_seat_whose_well_is_on_the_grid(tmp_path):
    wells = block(12, 24), block(12, 24)
    seats = tuple(SeatView("", (0, 0, 0), hold=block(n + 2, 1), well=well) for n, well in enumerate(wells))
    for number, well in enumerate(wells):
        top = seen(tmp_path, ROWS + tiles(16, 32), Scene(well, seats=seats), 16)[:7]
        assert "".join(top).count("#") == number + 2


def test_at_every_size_no_led_has_two_jobs_and_each_bay_is_big_enough():
    for width, height in product(range(12, 45), range(24, 45)):
        chain = lay_out(np.arange(width * height).reshape(height, width))
        used = np.concatenate([chain.grid, chain.walls, *(panel.places for panel in chain.panels)], axis=None)
        assert len(set(used.tolist())) == len(used) and chain.grid.shape == (24, 12)
        assert chain.has_bays == (width >= 19 or height >= 31)
        for panel in chain.panels:
            assert min(panel.places.shape) >= (3 if panel.shows == "tokens" else 6)


@pytest.mark.parametrize(
    ("matrix", "words"),
    [
        (tiles(24, 12, ""), "Inferred 2 panels of 24x12, 1 across and 2 down"),
        (tiles(8, 8, ""), "Inferred 6 panels.*set bays = true"),
        (tiles(32, 8, "across = 1\ndown = 2"), "512 GRB.*2 panels.*turned 90 degrees.*hold, next, tokens"),
    ],
)
def test_config_check_says_how_the_matrix_was_understood(tmp_path, matrix, words):
    (tmp_path / "config.toml").write_text(matrix)
    result = CliRunner().invoke(cli, ["config", "check", "--data-dir", str(tmp_path)])
    assert result.exit_code == 0 and re.search(words, result.output, re.S)


@pytest.mark.parametrize("supply_ma", [300, 400, 700, 2000])
def test_wled_is_sent_no_drive_of_1_and_the_limit_still_holds(tmp_path, supply_ma):
    noise = Surface(np.random.default_rng(1).integers(0, 256, (24, 12, 4), np.uint8))
    leds = parse(f'leds = {{driver = "ddp", host = "127.0.0.1", supply_ma = {supply_ma}}}', "").leds
    stage = build_stage(leds, tmp_path)
    for stage.brightness in (1, 40, 100):
        wire = stage.wire(Scene(noise))
        assert 1 not in wire and milliamps(wire) <= supply_ma
        for tint in SEAT_TINTS if supply_ma > 300 else ():
            assert max(stage.wire(Scene(block(12, 24, tint)))) >= 2


def test_blanking_covers_all_four_bytes_of_rgbw_leds(tmp_path, spidev):
    blank(parse('leds.order = "grbw"\ntracker.driver = "none"', ""), tmp_path)
    assert spi_frames(spidev.read_bytes()) == [bytes(4 * 288)]
