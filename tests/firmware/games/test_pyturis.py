"""Pyturis on the table: the rulebook's menu and keys, the same by rack buttons, and its grid."""

import pytest

from engine.shapes import SHAPES
from firmware.draw.palette import palette
from firmware.games.pyturis.screens import DifficultyMenu, GameOver, MainMenu
from firmware.ui.pages import Pages
from hal import Action, Key, RackKind
from hal.scene import Slots
from sim.keys import find
from tests.firmware.bench import Bench


@pytest.fixture
def bench(tmp_path, request):
    bench = Bench(tmp_path, getattr(request, "param", RackKind.EIGHT))
    bench.choose("Pyturis")
    yield bench
    bench.close()


def type_keys(bench, names):
    """As the simulator's keyboard sends them."""
    for name in names.split():
        rack, key = find(name, RackKind.EIGHT, bench.scene.hints)
        assert rack == 0
        bench.racks[0].send(Action.PRESS, key, name if len(name) == 1 else "")
        bench.racks[0].send(Action.RELEASE, key)
        bench.wait(1)


def begun(bench):
    bench.until(lambda: bench.screen.playing)
    return bench.session.match.game


def blocks(bench):
    return ["".join(".#"[bool(texture)] for texture in row) for row in bench.scene.grid.textures]


def test_it_opens_on_its_main_menu_and_s_starts_on_medium_without_acceleration(bench):
    assert isinstance(bench.screen, MainMenu)
    assert [hint.char for hint in bench.scene.hints if hint.char] == list("sdatq")
    type_keys(bench, "s")
    game = begun(bench)
    assert (game.difficulty, game.acceleration) == ("medium", False)


@pytest.mark.parametrize(("digit", "level"), [("1", "easy"), ("2", "medium"), ("3", "hard"), ("4", "expert")])
def test_d_then_a_digit_selects_a_difficulty_and_f_confirms_it(bench, digit, level):
    type_keys(bench, f"d 3 {digit}")
    assert isinstance(bench.screen, DifficultyMenu)
    type_keys(bench, "f")
    assert isinstance(bench.screen, MainMenu)
    type_keys(bench, "s")
    assert begun(bench).difficulty == level


def test_a_difficulty_that_is_not_confirmed_is_not_kept(bench):
    type_keys(bench, "d 4")
    assert [row.value for row in bench.scene.panels[0].rows] == ["", "in use", "", "picked", "expert"]
    type_keys(bench, "esc 1 s")
    assert begun(bench).difficulty == "medium"


def test_the_letters_are_shortcuts_and_no_part_of_the_labels(bench):
    rows = [(row.shortcut, row.label) for row in bench.scene.panels[0].rows]
    assert rows == list(
        zip("sdatq", ["Start", "Difficulty", "Acceleration", "Tutorial", "Quit"], strict=True)
    )


def test_main_menu_takes_the_place_of_leave_even_when_someone_is_waiting(bench):
    bench.plug(guest=True)
    bench.start("pyturis")
    bench.tap(Key.HARD, rack=1)
    bench.top_out()
    bench.until(lambda: isinstance(bench.screen, GameOver))
    assert bench.labels() == ["Sign", "Next player", "Main menu", "Play again"]


@pytest.mark.parametrize(("keys", "on"), [("a", True), ("a a", False)])
def test_a_toggles_acceleration(bench, keys, on):
    type_keys(bench, f"{keys} s")
    assert begun(bench).acceleration is on


def test_t_shows_the_tutorial_and_comes_back(bench):
    type_keys(bench, "t")
    titles = []
    while isinstance(bench.screen, Pages):
        titles.append(bench.scene.panels[0].title[:-4])
        type_keys(bench, "enter")
    assert titles == ["Fill lines", "Your buttons", "Hold and pause", "Swap in mid-air", "Score", "The end"]
    assert isinstance(bench.screen, MainMenu)


def test_q_quits_to_the_tables_own_menu(bench):
    type_keys(bench, "q")
    assert bench.screen is bench.app.home


def test_arrows_space_and_c_play(bench):
    type_keys(bench, "s")
    game = begun(bench)
    piece, column, row = game.piece, game.piece.x, game.piece.y
    type_keys(bench, "left left right down")
    assert (piece.x, piece.y) == (column - 1, row - 1)
    type_keys(bench, "up b")
    assert piece.turns == 1
    type_keys(bench, "c space")
    assert (game.hold, game.pieces) == (piece.shape, 1)


@pytest.mark.parametrize("ticks", [0, 80, 300])
@pytest.mark.parametrize("from_its_menu", [True, False])
def test_b_after_a_game_returns_to_the_main_menu_and_the_game_is_ranked(bench, from_its_menu, ticks):
    type_keys(bench, "s" if from_its_menu else "q")
    if not from_its_menu:
        bench.start("pyturis")
    begun(bench)
    bench.top_out()
    bench.wait(ticks)
    type_keys(bench, "b")
    assert [type(screen) for screen in list(bench.app.screens)[:-1]] == [MainMenu]
    boards = []
    bench.app.scores.ask(lambda store: store.leaderboards(), boards.extend)
    bench.wait(1)
    assert boards == [("pyturis", "medium")]


@pytest.mark.parametrize("bench", RackKind, indirect=True)
def test_every_rack_has_the_same_choices(bench):
    bench.choose("Difficulty", "Hard", "Confirm", "Acceleration", "Start")
    begun(bench)
    assert bench.session.ruleset.ranking_key(bench.session.setup) == "hard, acceleration"
    bench.until(lambda: isinstance(bench.screen, GameOver) and not bench.screen.locked)
    bench.choose("Main menu", "Quit")
    assert bench.screen is bench.app.home


@pytest.mark.parametrize("bench", [RackKind.FOUR], indirect=True)
def test_the_hold_chord_swaps_from_where_the_piece_was(bench):
    game = bench.start("pyturis").session.match.game
    game.hold, column = SHAPES["O4"], game.piece.x
    bench.hold([Key.LEFT, Key.RIGHT], 2)
    assert (game.piece.shape.name, game.piece.x) == ("O4", column)


@pytest.mark.parametrize("bench", [RackKind.ONE], indirect=True)
def test_one_button_holds_through_the_pause_menu(bench):
    game = bench.start("pyturis").session.match.game
    shape = game.piece.shape
    bench.tap(*[Key.ACTION] * 4)
    bench.choose("Hold")
    assert game.hold == shape


def test_the_grid_has_the_held_piece_above_and_upright_previews_on_the_right(bench):
    game = bench.start("pyturis").session.match.game
    game._queue[:] = [SHAPES[name] for name in ("O4", "I4", "T4", "S4", "L4")]
    game.piece.shape = SHAPES["Z4"]
    bench.tap(Key.HOLD)
    picture = blocks(bench)
    assert picture[:6] == [
        "............",
        ".##.........",
        "..##........",
        "............",
        "....##.....#",
        "....##.....#",
    ]
    assert " ".join(row[10:] for row in picture[4:]) == (
        ".# .# .# .# .. #. ## #. .. .. #. ## .# .. .. #. #. ## .. .."
    )
    assert picture[-2:] == ["....##......"] * 2, "the ghost"


def test_the_held_piece_is_dim_while_it_cannot_be_swapped(bench):
    game = bench.start("pyturis").session.match.game
    for inks in (palette().piece, palette().stack):
        bench.tap(Key.HOLD)
        assert inks[game.hold.code] in bench.scene.grid.cells[:4].view("<u4")


def test_neither_console_nor_tracker_has_a_place_for_what_only_tetrix_xl_has(bench):
    bench.start("pyturis")
    bench.wait(1)
    assert bench.scene.seats[0].slots == Slots(next=4, tokens=False, garbage=False)
    assert not bench.scene.tracker.picture[27:32, 50:].any()
