"""The puzzles that come with the game."""

import pytest

from engine.puzzle.book import Book
from engine.puzzle.position import opening
from engine.puzzle.solver import Search
from engine.puzzle.technique import FIDDLY, Technique
from engine.shapes import SHAPES
from firmware.games.puzzle.chapters import CHAPTERS, puzzles_of, shipped_files
from firmware.games.puzzle.progress import fingerprint
from tests.engine.puzzle.playing import run_bots, start, wins

SHIPPED = [(chapter, puzzle) for chapter in CHAPTERS for puzzle in puzzles_of(chapter)]
every_puzzle = pytest.mark.parametrize(("chapter", "puzzle"), SHIPPED, ids=[each.name for _, each in SHIPPED])
TAUGHT_IN_TURN = (Technique.HOLD, Technique.TUCK, Technique.SPIN, Technique.KICK, Technique.XL_CLEAR)


def test_there_are_sixty_and_no_two_share_a_name_or_a_picture():
    puzzles = [puzzle for _, puzzle in SHIPPED]
    assert len(puzzles) == len(shipped_files()) == 60
    for what in (fingerprint, lambda puzzle: puzzle.name, lambda puzzle: puzzle.well):
        assert len(set(map(what, puzzles))) == 60


@every_puzzle
def test_its_stored_solution_wins_the_real_game_with_four_buttons(chapter, puzzle):
    assert wins(puzzle, puzzle.solution)
    assert not {"ccw", "soft"} & set(" ".join(puzzle.solution).split())
    assert Book(puzzle).move(start(puzzle).game.position(), FIDDLY)


@every_puzzle
def test_the_solver_soon_finds_a_way_that_wins_the_real_game(chapter, puzzle):
    search = Search(opening(puzzle))
    assert wins(puzzle, search.finish())
    assert search.positions < 1000


@every_puzzle
def test_it_needs_what_its_chapter_teaches_and_nothing_that_is_taught_later(chapter, puzzle):
    if chapter.needs:
        assert Search(opening(puzzle), chapter.needs).finish() is None
    later = Technique.NONE
    for each in CHAPTERS[CHAPTERS.index(chapter) + 1 :]:
        later |= each.needs if each.needs in TAUGHT_IN_TURN else Technique.NONE
    assert Search(opening(puzzle), later | FIDDLY).finish() is not None


def test_big_pieces_come_with_their_chapter():
    sizes = [
        {SHAPES[name].size for each in puzzles_of(chapter) for name in each.hand} for chapter in CHAPTERS
    ]
    assert sizes == [{4}] * 8 + [{5}, {4, 5, 6}, {4, 5, 6}]


def test_the_bot_wins_them_all():
    assert {run_bots(start(puzzle), [0]) for _, puzzle in SHIPPED} == {"won"}
