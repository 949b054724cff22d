"""`tetrix-xl puzzle`, and puzzles and piece sets given to `sim`."""

import json

import pytest
from click.testing import CliRunner

from engine.buttons import Button
from firmware.cli import cli
from firmware.games.puzzle.file import parse_puzzle, puzzle_text
from tests.engine.puzzle.playing import puzzle, start, tap, wins
from tests.firmware.games.puzzle.test_files import PIECES

T_SLOT = puzzle("T4 O4", "####..######", "####..######", "###...######", "####.#######")
TOO_HARD = puzzle("S4 Z4 X5 " * 5, *["#.#.#..#.#.#", ".#.#.##.#.#."] * 3)


def run(*words, **options):
    return CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False, **options)


@pytest.fixture
def saved(tmp_path):
    def save(puzzle, more=""):
        path = tmp_path / "mine.toml"
        path.write_text(puzzle_text(puzzle) + more)
        return path

    return save


def test_solve_prints_a_solution_to_paste_into_the_file(saved):
    result = run("puzzle", "solve", saved(T_SLOT))
    assert result.exit_code == 0 and "###ooo######" in result.stdout
    pasted = saved(T_SLOT, result.stdout[result.stdout.index("solution = ") :])
    assert "its solution wins" in run("puzzle", "check", pasted).stdout


def test_check_says_when_it_has_not_shown_that_a_puzzle_can_be_won(saved):
    result = run("puzzle", "check", saved(T_SLOT))
    assert result.exit_code == 0 and "not shown that it can be won" in result.stdout
    assert "not shown" not in run("puzzle", "check", "t-slot").stdout


def test_solve_as_json_lists_buttons_that_win():
    answer, match = json.loads(run("puzzle", "solve", "t-slot", "--json").stdout), start(T_SLOT)
    for button in [button for move in answer["moves"] for button in move["buttons"]]:
        tap(match, Button(button))
    assert (answer["result"], match.outcome) == ("solved", "won")


def test_solve_exits_1_when_there_is_no_solution(saved):
    assert run("puzzle", "solve", saved(puzzle("O4", "###########."))).exit_code == 1
    assert run("puzzle", "solve", saved(T_SLOT), "--without", "spin").exit_code == 1


def test_solve_shows_progress_and_exits_3_when_time_runs_out(saved, monkeypatch):
    monkeypatch.setattr(
        "firmware.games.puzzle.solving.time", type("Clock", (), {"monotonic": iter(range(99)).__next__})
    )
    result = run("puzzle", "solve", saved(TOO_HARD), "--seconds", 9)
    assert result.exit_code == 3 and "Out of time" in result.stdout
    assert result.stderr.count("Searching") == 4


def test_an_interrupted_search_does_not_say_that_there_is_no_solution(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("firmware.cli.puzzle.search_for", interrupt)
    assert run("puzzle", "solve", "heart").exit_code == 130


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf", "soon"])
def test_a_budget_must_be_a_time(seconds):
    assert run("puzzle", "solve", "t-slot", "--seconds", seconds).exit_code == 2


def test_check_goes_through_every_file_and_exits_2_for_any_fault(saved, tmp_path):
    result = run("puzzle", "check", tmp_path / "gone.toml", saved(T_SLOT, 'solution = ["hard"]'), "heart")
    assert result.exit_code == 2 and "heart: ok" in result.stdout
    assert "gone.toml: cannot read" in result.stderr and "mine.toml: solution: obstacles are" in result.stderr


def test_generate_gives_a_file_that_can_be_solved_and_never_overwrites(tmp_path):
    words = "puzzle", "generate", "--seed", 7, "--difficulty", "HARD"
    text, path = run(*words).stdout, tmp_path / "puzzles" / "new.toml"
    made = parse_puzzle(text, "output")
    assert wins(made, made.solution)
    assert run("puzzle", "solve", "-", input=text).exit_code == 0
    assert run(*words, "-o", path).exit_code == 0
    assert run("puzzle", "generate", "-o", path).exit_code == 2
    assert path.read_text() == text


def test_list_has_the_users_puzzles_whatever_else_is_broken(tmp_path):
    (tmp_path / "puzzles").mkdir()
    (tmp_path / "puzzles" / "a.toml").write_text("name = ")
    (tmp_path / "puzzles" / "b.toml").write_text(puzzle_text(T_SLOT))
    (tmp_path / "puzzle-progress.json").write_text("{")
    result = run("puzzle", "list", "--data-dir", tmp_path)
    assert result.exit_code == 0 and "b.toml" in result.stdout and "Masterworks" in result.stdout
    assert "a.toml" in result.stderr and "puzzle-progress.json" in result.stderr
    assert len(json.loads(run("puzzle", "list", "--json", "--data-dir", tmp_path).stdout)) == 61


@pytest.mark.parametrize("which", [(), ("--bots", 2, "--difficulty", "hard"), ("--puzzle", "T Slot")])
def test_a_headless_bot_wins(tmp_path, which):
    result = run("sim", "--headless", "--mode", "puzzle", "--seed", 3, "--data-dir", tmp_path, *which)
    assert json.loads(result.stdout)["outcome"] == "won"
    assert not (tmp_path / "puzzle-progress.json").exists()


@pytest.mark.parametrize("flags", [("--mode", "puzzle", "--puzzle"), ("--mode", "sprint", "--pieces")])
def test_a_replay_needs_the_users_file_no_more(tmp_path, flags):
    mine, replay, place = tmp_path / "mine.toml", tmp_path / "game.json", ("--data-dir", tmp_path)
    mine.write_text(puzzle_text(T_SLOT) if "puzzle" in flags else PIECES)
    assert json.loads(run("sim", "--headless", "--seed", 1, *flags, mine, *place).stdout)["outcome"] == "won"
    mine.unlink()
    (game,) = json.loads(run("scores", "--all", "--json", *place).stdout)
    run("replay", "export", game["id"], replay, *place)
    assert run("replay", "verify", replay).exit_code == 0
    assert ("###...######" if "puzzle" in flags else "#./##") in replay.read_text()
