"""Maps, tiles, skipped LEDs and seat panels, from the settings to the LEDs that light."""

import json

import numpy as np
import pytest

from firmware.files.text import InputError
from firmware.hardware import build_stage, parse_wiring
from firmware.settings.hardware import LedPanel, Leds, Tiles
from hal import Scene, Surface
from hal.leds.stage import milliamps
from hal.leds.wiring import Wiring
from hal.scene import SeatView, TokenView

PLAIN = list(range(288))


def white(width, height):
    return Surface(np.full((height, width, 4), 255, np.uint8))


def lit(stage, scene):
    return np.flatnonzero(np.frombuffer(stage.wire(scene), np.uint8).reshape(-1, 3).any(axis=1)).tolist()


def leds_of(stage, *cells):
    """For each (x, y), the LEDs that light with it."""
    found = []
    for x, y in cells:
        grid = Surface.blank()
        grid.cells[y, x] = 255
        found += lit(stage, Scene(grid))
    return found


def mapped(folder, content, **settings):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    (folder / "ledmap.json").write_bytes(data)
    return build_stage(Leds(map="ledmap.json", **settings), folder)


def test_a_map_gives_each_cells_place_and_may_leave_gaps(tmp_path):
    stage = mapped(tmp_path, {"map": [299, -1, *range(2, 288)], "n": "name"})
    assert stage.chain.length == 300
    assert leds_of(stage, (0, 0), (1, 0), (0, 1)) == [299, 12]
    assert len(lit(stage, Scene(white(12, 24)))) == 287


def test_cells_past_a_short_maps_end_keep_their_own_number(tmp_path):
    assert leds_of(mapped(tmp_path, {"map": [1, 0], "width": 12, "height": 24}), (0, 0), (2, 0)) == [1, 2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "spacing", [{"separators": (",", ":")}, {"indent": "\t", "separators": (" ,\r", " : ")}]
)
def test_a_map_loads_however_it_was_saved(tmp_path, encoding, spacing):
    text = json.dumps({"n": "Küche", "Map": PLAIN[::-1], "WIDTH": 12}, ensure_ascii=False, **spacing)
    assert leds_of(mapped(tmp_path, text.encode(encoding)), (0, 0)) == [287]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"map": [*PLAIN[:-1], 13]}, "LED 13 is used twice: by row 2, column 2 and row 24, column 12"),
        ({"map": [5], "width": 12, "height": 24}, "LED 5 is used twice.*past the map's end"),
        ({"map": PLAIN[:256], "width": 16, "height": 16}, "16 wide and 16 high is too small either way"),
        ({"map": PLAIN[:256], "width": 32}, "32 wide and 8 high is too small"),
        ({"map": [*PLAIN, 288], "width": 12, "height": 24}, "289 entries, but is 12 wide and 24 high"),
        ({"map": [0], "width": 4000, "height": 4000}, "at most 4096"),
        ({"map": [0], "width": 0}, "width is 0"),
        ({"map": [0] + [-1] * 511, "width": 16}, "no LED where the grid lies"),
        ([1, 1, 0, -1] * 72, "this is WLED's 2d-gaps.json"),
        ({"map": PLAIN[:90]}, "90 entries"),
        ({"map": [*PLAIN, 288]}, "289 entries"),
        ({"map": PLAIN, "width": "12"}, "width is '12', not a whole number"),
        ({"map": [0.5, *PLAIN[1:]]}, "row 1, column 1 holds 0.5"),
        ({"map": [10**9, *PLAIN[1:]]}, "from 0 to 4095"),
        ({"map": [4000, *PLAIN[1:]]}, "4001 LEDs draw 4001 mA when dark"),
        ({"map": [-1] * 288}, "has no LED"),
        ({"0": [52, -66, 214]}, "not a WLED map"),
        (PLAIN, "not a WLED map"),
        (b'{"map": [0, 1, ', "cut off"),
        (b"", "empty"),
        pytest.param(b" " * (2**20 + 1), "limit is 1 MB", id="huge"),
    ],
)
def test_a_bad_map_is_refused_with_its_real_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"ledmap.json: .*{cause}"):
        mapped(tmp_path, content)


def test_tiles_follow_each_other_and_may_overhang_or_be_turned(tmp_path):
    tiles = Tiles(width=8, height=8, serpentine=True, turned=(3,), left=2)
    stage = build_stage(Leds(serpentine=False, tiles=tiles), tmp_path)
    assert stage.chain.length == 6 * 64
    assert leds_of(stage, (0, 0), (0, 1), (6, 0), (6, 8), (0, 8), (11, 23)) == [2, 10, 64, 191, 194, 381]


def test_skipped_leds_stay_dark_and_move_the_rest_along(tmp_path):
    stage = build_stage(Leds(skip=(1, 5), skip_per_turn=2), tmp_path)
    assert stage.chain.length == 288 + 2 + 23 * 2
    assert leds_of(stage, (0, 0), (2, 0), (3, 0), (11, 0), (11, 1)) == [1, 3, 5, 13, 16]
    assert len(lit(stage, Scene(white(12, 24)))) == 288


def drawn(stage, scene, first, width, height):
    on = lit(stage, scene)
    return ["".join(".#"[first + y * width + x in on] for x in range(width)) for y in range(height)]


def test_bays_show_their_seats_pieces_and_empty_again(tmp_path):
    panels = (
        LedPanel(shows="hold", seat=2, width=6, height=6, serpentine=False),
        LedPanel(shows="next", seat=2, width=6, height=7, serpentine=False),
        LedPanel(shows="tokens", seat=2, width=11, height=3, serpentine=False),
    )
    stage = build_stage(Leds(panels=panels), tmp_path)
    queue, tokens = (
        (white(4, 1), white(2, 2), white(6, 1), white(3, 2)),
        (TokenView("Bomb", white(3, 3)),) * 2,
    )
    seat = SeatView("P2", (0, 0, 0), hold=white(2, 2), next=queue, tokens=tokens)
    scene = Scene(seats=(SeatView("P1", (0, 0, 0)), seat))
    assert drawn(stage, scene, 288, 6, 6) == ["......", "......", "..##..", "..##..", "......", "......"]
    assert drawn(stage, scene, 324, 6, 7) == [
        ".####.",
        "......",
        "..##..",
        "..##..",
        "......",
        "######",
        "......",
    ]
    assert drawn(stage, scene, 366, 11, 3) == ["###.###...."] * 3
    assert lit(stage, Scene()) == []


def test_a_seats_panel_shows_its_well_within_the_supply_and_a_long_chain_is_warned_of(tmp_path, caplog):
    build_stage(Leds(panels=(LedPanel(shows="next", width=8, height=30),)), tmp_path)
    assert not caplog.messages
    stage = build_stage(
        Leds(panels=(LedPanel(shows="well", width=12, height=24, start="top-right"),)), tmp_path
    )
    assert "576 LEDs carries only 55 frames a second" in caplog.text
    well = Surface.blank()
    well.cells[0, 0] = 255
    assert lit(stage, Scene(seats=(SeatView("P1", (0, 0, 0), well=well),))) == [299]
    assert (
        milliamps(stage.wire(Scene(white(12, 24), seats=(SeatView("", (0, 0, 0), well=white(12, 24)),))))
        <= 2000
    )


def test_wiring_words_come_in_any_order_and_case():
    chain = parse_wiring("rgb, Straight,bottom-right,columns")
    assert chain.order == "RGB"
    assert np.array_equal(chain.grid, Wiring("bottom-right", "columns", False).places())


@pytest.mark.parametrize(
    ("text", "cause"), [("zigzag", "serpentine or straight"), ("", "rows"), ("rows,columns", "contradicts")]
)
def test_wrong_wiring_words_say_what_is_allowed(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_wiring(text)
