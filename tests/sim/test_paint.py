"""The picture of the table."""

import itertools
from dataclasses import replace

import numpy as np
import pygame
import pytest

from hal import Key, RackKind, Scene, Surface, Texture
from hal.leds.wiring import Chain, Wiring
from hal.scene import DARK_TRACKER, Hint, Panel, Picture, Row, SeatView, TrackerView
from hal.textures import MARKINGS
from sim import MockTable
from sim.look import lift
from sim.paint import SIZE, Painter, TableFrame
from sim.paint.cells import slot
from sim.paint.cells import well as draw_well
from sim.paint.layout import arrange
from sim.paint.tiles import tile
from tests.sim.scenes import EVENING, INVITE, PIECES, PLAY, SCENES, SHEET, menu, seats, well

SMALL = (640, 400)


def frame(scene, table=None, **more):
    table = table or MockTable()
    table.show(scene)
    return TableFrame.of(table, scene, **more)


@pytest.fixture(scope="module")
def painter():
    return Painter(SIZE)


def pixels(painter, shown):
    painter.paint(shown)
    return pygame.surfarray.array3d(painter.surface).swapaxes(0, 1)


def values(scene):
    return [value for part in arrange(frame(scene)) for value in part.values]


def test_redrawing_only_the_changes_gives_the_same_picture_as_drawing_afresh():
    running, afresh = Painter(SMALL), Painter(SMALL)
    moved = replace(SCENES["paused wells"], grid=well(7), seats=seats(1) + seats(4, own=True)[:0:-1][:2])
    for scene in (*SCENES.values(), SCENES["paused wells"], moved, PLAY, replace(PLAY, grid=well(5))):
        afresh._shown.clear()
        assert np.array_equal(pixels(running, frame(scene)), pixels(afresh, frame(scene)))


def test_an_unchanged_frame_draws_nothing_and_a_move_draws_only_the_grid(painter):
    painter.paint(frame(PLAY))
    assert painter.paint(frame(replace(PLAY, seats=seats(1)))) == []
    (patch,) = painter.paint(frame(replace(PLAY, grid=well(5))))
    assert patch.w < 350


@pytest.mark.parametrize("size", (17, 26))
def test_every_texture_has_a_pattern_of_its_own(size):
    tiles = [pygame.surfarray.array3d(tile((0, 200, 255), each, size)).astype(int) for each in Texture]
    assert min(np.abs(a - b).mean() for a, b in itertools.combinations(tiles, 2)) > 4


def test_every_texture_but_the_three_unmarked_ones_has_a_marking():
    assert set(Texture) - set(MARKINGS) == {Texture.NONE, Texture.PLAIN, Texture.GHOST}


def test_a_block_has_a_border_brighter_than_its_face():
    light = pygame.surfarray.array3d(tile((200, 0, 100), Texture.DOTS, 26)).sum(axis=2)
    assert light[13, 1] > 1.5 * light[13, 13]


def test_the_lift_keeps_hue_and_order():
    ghost, stack, piece = (lift((value, value // 2, 0)) for value in (52, 98, 254))
    assert 100 < ghost[0] < stack[0] - 30 < piece[0] - 100
    assert all(abs(red - 2 * green) <= 1 and blue == 0 for red, green, blue in (ghost, stack, piece))


def test_wrong_wiring_moves_the_light(painter):
    cells = np.zeros((24, 12, 4), np.uint8)
    cells[0, 0] = (0, 255, 0, Texture.PLAIN)
    scene = Scene(Surface(cells))
    top_left, bottom_right = (83, 497), (681, 783)
    right = pixels(painter, frame(scene))[..., 1]
    wrong = pixels(painter, frame(scene, MockTable(soldered=Chain.of(Wiring("bottom-right")))))[..., 1]
    assert right[top_left] > 200 > 50 > right[bottom_right]
    assert wrong[bottom_right] > 200 > 50 > wrong[top_left]


def test_the_tracker_shows_its_bitmap_pixel_for_pixel(painter):
    bitmap = np.random.default_rng(1).random((64, 128)) < 0.3
    bitmap[0, 0] = True
    dark = pixels(painter, frame(Scene(tracker=DARK_TRACKER))).astype(int)
    lit = (pixels(painter, frame(Scene(tracker=TrackerView(bitmap)))) - dark)[..., 0] > 100
    top, left = np.argwhere(lit).min(axis=0)
    assert np.array_equal(lit[top : top + 192 : 3, left : left + 384 : 3], bitmap)


@pytest.mark.parametrize("name", ("menu", "lobby"))
def test_the_qr_code_is_exact_and_has_its_margin(painter, name):
    picture = pixels(painter, frame(SCENES[name]))[300:700, :200]
    white = (picture == 255).all(axis=2)
    (top, left), (bottom, right) = np.argwhere(white).min(axis=0), np.argwhere(white).max(axis=0) + 1
    zoom = (right - left) // (len(INVITE.code) + 8)
    assert zoom >= 3
    assert np.array_equal(~white[top:bottom:zoom, left:right:zoom], np.pad(INVITE.code, 4))


@pytest.mark.parametrize("count", (1, 2, 3, 4))
def test_every_own_well_is_large_enough_to_play_and_clear_of_the_others(count):
    parts = arrange(frame(replace(PLAY, seats=seats(count, own=True))))
    wells = [pygame.Rect(part.box) for part in parts if part.draw is draw_well]
    assert len(wells) == count + 1
    assert all(rect.w >= 12 * 16 and rect.h >= 24 * 16 for rect in wells)
    assert not any(a.colliderect(b) for a, b in itertools.combinations(wells, 2))


@pytest.mark.parametrize("name", SCENES)
def test_every_part_lies_on_the_sheet(name):
    for part in arrange(frame(SCENES[name])):
        assert part.box.w > 0 and part.box.x >= 0 and part.box.y >= 0
        assert part.box.right <= SIZE[0] and part.box.bottom <= SIZE[1]


@pytest.mark.parametrize("name", ("solo", "two", "four", "two wells", "four wells", "picture"))
def test_all_that_a_seat_has_shows_in_every_shape_of_console(name):
    scene, painter = SCENES[name], Painter(SMALL)
    *others, seat = scene.seats
    before = pixels(painter, frame(scene))
    changes = {
        "name": "Bot",
        "hold": None,
        "next": (*seat.next[:4], PIECES[0]),
        "tokens": seat.tokens + seat.tokens[:1],
        "garbage": 0,
        "score": 1,
        "lines": 1,
        "level": 1,
        "status": "",
    }
    for field, value in changes.items():
        changed = replace(scene, seats=(*others, replace(seat, **{field: value})))
        assert not np.array_equal(pixels(painter, frame(changed)), before), field


@pytest.mark.parametrize("name", ("menu", "lobby", "paused wells"))
def test_a_long_menu_scrolls_to_its_selected_row(name):
    for selected in range(50):
        panel = menu(selected)
        assert panel.rows[selected] in values(replace(SCENES[name], panels=(panel,)))


def test_a_long_result_sheet_shows_every_row():
    assert set(SHEET.rows) <= set(values(SCENES["result"]))


@pytest.mark.parametrize("count", (1, 2))
def test_a_result_and_its_menu_are_both_whole(count):
    scene = replace(PLAY, seats=seats(count), panels=(menu(0, 5), replace(SHEET, rows=SHEET.rows[:10])))
    assert {row for panel in scene.panels for row in panel.rows} <= set(values(scene))


def test_the_keys_follow_the_kind_of_rack_and_the_gamepads(painter):
    shown = [frame(PLAY, kind=kind) for kind in RackKind] + [frame(PLAY, gamepads=1)]
    assert len({pixels(painter, each)[720:].tobytes() for each in shown}) == 4


@pytest.mark.parametrize("size", ((480, 300), (500, 900), (1500, 300)))
def test_odd_text_and_crowds_fit_a_window_of_any_shape(size):
    text = "\0\x1b[2J\u202e\ud800\U0001f600\u200b\n名" + "W" * 5000
    rows = (Row(text, text, True), Row("\u200b"), Row("\ufe0f"))
    crowd = Scene(
        seats=(SeatView(text, (0, 0, 0), garbage=99, score=10**12, status=text),) * 4,
        panels=(Panel(text, rows, text),) * 5,
        pictures=(Picture(text, np.zeros((1, 900, 3), np.uint8)),),
        hints=(Hint((Key.LEFT,), text[:300]),) * 20,
        invite=INVITE,
    )
    painter = Painter(size)
    empty = pixels(painter, frame(Scene()))
    for scene in (crowd, replace(crowd, seats=()), replace(crowd, seats=seats(4, own=True))):
        assert not np.array_equal(pixels(painter, frame(scene)), empty)
    assert np.array_equal(pixels(painter, frame(Scene())), empty)


@pytest.mark.parametrize("name", ("one preview", "one preview, picture"))
def test_a_console_has_no_place_for_what_its_game_lacks(name):
    draws = [part.draw for part in arrange(frame(SCENES[name]))]
    assert draws.count(slot) == 1
    assert not {draw.__name__ for draw in draws} & {"_token", "_garbage"}


@pytest.mark.parametrize("name", SCENES)
def test_the_evening_shows_where_there_is_room_and_moves_nothing(name):
    scene = replace(SCENES[name], boards=(), queue=())
    before, after = (set(arrange(frame(each))) for each in (scene, replace(scene, **EVENING)))
    assert {part.draw.__name__ for part in before - after} <= {"sun"}
    added = [part.values[0] for part in after - before]
    assert "2 WAITING TO PLAY" in added
    if name in ("solo", "two", "four", "help", "paused wells"):
        assert ("Wins tonight" in added) == (name != "solo")
