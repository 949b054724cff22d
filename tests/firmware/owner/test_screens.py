"""What the owner's screens do: the doctor, the scores and the owner's files."""

import json
import textwrap
import threading
from contextlib import closing

import pytest

from firmware.cli.doctor_process import ask_doctor
from firmware.doctor import System, examine
from firmware.files.text import InputError
from firmware.games.puzzle.library import add_puzzle
from firmware.games.xl.piece_sets import add_piece_set
from firmware.owner.findings import TRACKER_COLUMNS, TRACKER_LINES
from firmware.settings.paths import DataPaths
from hal import Key
from tests.firmware.command import tetrix
from tests.firmware.owner.table import FINDINGS, LONG_FIX, PIECES, PUZZLE, OwnedTable
from tests.firmware.phones.guests import until


def games(table):
    printed = tetrix("scores", "--all", "--json", "--data-dir", table.paths.data)
    return [(game["id"], game["initials"]) for game in json.loads(printed)]


def test_four_buttons_read_the_worst_finding_first_and_the_whole_of_its_fix(table):
    table.choose("Owner", "Doctor")
    table.wait(1)
    assert table.title == "Doctor: 2 to fix" and table.labels() == ["spi", "voltage", "disk", "Back"]
    findings, pages = table.screen, []
    table.ok()
    while table.screen is not findings:
        pages.append(table.note)
        table.ok()
    assert " ".join(pages) == f"SPI is off {LONG_FIX}"
    assert max(len(textwrap.wrap(page, TRACKER_COLUMNS)) for page in pages) == TRACKER_LINES


def test_a_doctor_that_fails_says_why(tmp_path):
    def fail(cancelled):
        raise InputError("The doctor stopped: no memory")

    with closing(OwnedTable(tmp_path, doctor=fail)) as table:
        table.go("Owner", "Doctor")
        assert table.note == "The doctor stopped: no memory"


def test_a_game_is_stored_while_the_doctor_is_still_at_work(tmp_path):
    begun, let_go = [], threading.Event()

    def slow(cancelled):
        begun.append(cancelled)
        let_go.wait()
        return FINDINGS

    with closing(OwnedTable(tmp_path, doctor=slow, threaded=True)) as table:
        table.go("Owner", "Doctor")
        assert not until(lambda: begun)[0].is_set()
        table.go("Back", "Back")
        assert begun[0].is_set()
        table.store_a_game()
        assert table.app.jobs.wait(30) and [number for number, _ in games(table)] == [1]
        let_go.set()


def test_the_doctors_own_process_examines_this_tables_files(tmp_path):
    paths = DataPaths.find(tmp_path, tmp_path / "other.toml")
    paths.config.write_text("[leds]\nsupply_ma = 700\nbrightness = 900\n")
    found = {each.check: each for each in ask_doctor(paths, threading.Event())}
    assert found["settings"].status == "fail" and "other.toml" in found["settings"].fix
    assert "held to 700 mA" in found["chain"].detail, "as the service would hold it"
    assert list(found) == [each.check for each in examine(paths, System())]


def test_the_doctors_process_needs_no_settings_file_and_ends_when_it_is_cancelled(tmp_path):
    paths, cancelled = DataPaths.find(tmp_path), threading.Event()
    assert ask_doctor(paths, cancelled)[0].detail.startswith("the defaults")
    cancelled.set()
    with pytest.raises(InputError, match="cancelled"):
        ask_doctor(paths, cancelled)


def test_a_score_is_signed_again_and_erased_and_spectators_see_both(table):
    table.store_a_game("BAD")
    ada = table.owner()
    table.go("Owner", "Rankings", "Marathon XL", "1. BAD", "Sign again", "Done", rack=ada)
    assert games(table) == [(1, "ADA")] and table.scene.boards[0].rows[0].label == "1. ADA"
    table.go("Back", "1. ADA", "Erase", "No, go back", rack=ada)
    assert games(table) == [(1, "ADA")]
    table.go("Erase", "Yes", rack=ada)
    assert games(table) == [] and table.labels() == ["Back"] and not table.scene.boards[0].rows


def test_recent_games_come_newest_first(table):
    table.store_a_game("OLD")
    table.store_a_game("NEW")
    table.choose("Owner", "Recent games")
    table.wait(1)
    assert table.labels() == ["NEW Marathon XL", "OLD Marathon XL", "Back"]


def test_files_are_removed_on_four_buttons_and_faulty_ones_too(table):
    kept = add_puzzle(table.paths, "slot", PUZZLE)
    add_piece_set(table.paths, "bars", PIECES)
    (table.paths.puzzles / "torn.toml").write_text("well = ")
    table.choose("Owner", "Puzzles")
    table.wait(1)
    table.browse("torn.toml")
    assert table.note.startswith("torn.toml")
    table.choose("torn.toml", "Yes")
    table.wait(2)
    assert table.labels() == ["Add from the phone", "slot.toml", "Back"]
    table.go("Back", "Piece sets", "bars.toml", "Yes")
    assert list(table.paths.data.glob("p*/*")) == [kept]


def test_a_table_with_no_owners_phone_says_that_a_backup_needs_one(table):
    table.choose("Owner", "Backup")
    assert table.title == "Owner" and "needs the owner's phone" in table.note


def test_a_backup_says_what_it_left_out(table):
    table.paths.puzzle_progress.write_text("[")
    table.go("Owner", "Backup", rack=table.owner())
    assert table.note.startswith("Files left out: 1. puzzle-progress.json")
    table.tap(Key.BACK, rack=1)
    assert table.app.phones.offers.current is None
