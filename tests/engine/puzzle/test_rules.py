"""The rules of Puzzle Architect, by button presses."""

import pickle

import pytest

from engine.buttons import Button
from engine.errors import RuleError
from engine.match import Outcome
from engine.puzzle.puzzle import Puzzle
from engine.replay import Kind, Log, Playback, apply
from engine.rng import Rng
from tests.engine.puzzle.playing import play, puzzle, start, tap

CELLARS = puzzle("I4 O4 O4", "####....####", "#..######..#", "#..######..#")
LEFT, RIGHT = "left left left left hard", "right right right right hard"


def test_nothing_falls_or_locks_by_itself():
    match = play(start(CELLARS), "sink")
    before = match.game.position()
    for _ in range(600):
        match.tick()
    assert match.game.position() == before


def test_it_is_won_when_no_obstacle_is_left_though_blocks_and_pieces_are():
    match = play(start(puzzle("O4 T4", "#####..#####")), "hard")
    assert (match.outcome, match.winner) == (Outcome.WON, 0)
    assert match.game.well.picture() == [".....##....."]


def test_clearing_a_row_without_obstacles_wins_nothing():
    floating = puzzle("I6 I6 T4", "#...........", "............")
    match = play(start(floating), "sink left left left hard", "right right right hard")
    assert (match.outcome, match.game.well.picture()) == (Outcome.PLAYING, ["#..........."])


def test_the_held_piece_spawns_when_the_hand_is_empty():
    match = play(start(puzzle("O4 I4", "####....####", "#..#########", "#..#########")), "hold hard")
    assert (match.game.piece.shape.name, match.game.hold) == ("O4", None)
    assert play(match, LEFT).outcome is Outcome.WON


def test_holding_the_last_piece_brings_it_back():
    match = play(start(puzzle("I4", "####....####")), "left hold")
    assert match.game.pieces_left == 1
    assert play(match, "hard").outcome is Outcome.WON


def test_it_is_lost_when_hand_and_hold_are_empty():
    match = play(start(CELLARS), "left hard hard hard")
    assert match.outcome is Outcome.LOST
    assert "OUT OF PIECES" in [notice.label for _, notice in match.drain()]


def test_it_is_lost_at_a_top_out():
    match = play(start(puzzle("O4 O4 O4", *[".##########."] * 21)), "hard")
    assert (match.outcome, match.game.pieces_left) == (Outcome.LOST, 1)


def test_undo_takes_back_a_piece_with_its_clear_and_its_points():
    match = start(CELLARS)
    before = match.game.position(), match.standings(), match.game.obstacles
    play(match, "hard undo")
    assert (match.game.position(), match.standings(), match.game.obstacles) == before


@pytest.mark.parametrize("begun", ["hold", "sink", "soft"])
def test_undo_first_takes_back_a_hold_or_a_soft_drop(begun):
    match = play(start(puzzle("I4 O4 T4 T4", *CELLARS.well)), "hard")
    before = match.game.position()
    assert play(match, begun, "undo").game.position() == before


@pytest.mark.parametrize("name", ["I6", "I5", "I4", "T4", "V5"])
@pytest.mark.parametrize("turns", range(4))
def test_shifts_and_turns_do_not_cost_an_extra_undo(name, turns):
    match = start(puzzle(f"I4 {name}", *CELLARS.well))
    before = match.game.position()
    assert play(match, "hard left", "cw " * turns, "undo").game.position() == before


def test_undo_at_the_start_changes_nothing_and_restart_goes_there():
    match = start(CELLARS)
    before = match.game.position()
    assert play(match, "undo undo").game.position() == before
    assert play(match, "hard hold hard restart").game.position() == before
    assert play(match, "hard", LEFT, RIGHT).outcome is Outcome.WON


def test_two_players_alternate_and_share_the_hold():
    match = start(puzzle("O4 I4 O4", *CELLARS.well), seats=2, first=1)
    tap(match, Button.HARD, seat=0)
    assert (match.falling(0), match.standings()[0].pieces) == (None, 0)
    play(match, "hold hard")
    assert (match.game.turn, match.player(0).hold.name) == (0, "O4")
    play(match, LEFT, RIGHT)
    assert (match.outcome, match.winner) == (Outcome.WON, None)
    assert [standing.pieces for standing in match.standings()] == [1, 2]


def test_either_player_may_undo_and_the_turn_goes_back():
    match = play(start(CELLARS, seats=2), "hard")
    tap(match, Button.UNDO, seat=0)
    assert (match.game.turn, match.game.pieces_left) == (0, 3)


def test_one_players_held_button_does_not_move_the_others_piece():
    match = start(CELLARS, seats=2)
    match.press(0, Button.LEFT)
    tap(match, Button.HARD)
    column = match.game.piece.x
    for _ in range(30):
        match.tick()
    assert match.game.piece.x == column


def test_any_play_with_undo_replays_and_pickles_to_the_same_position():
    long = puzzle("T4 I5 O4 L5 S4 I6 " * 4, *CELLARS.well)
    rng, log, match = Rng(3), Log(), start(long, seats=2)
    for _ in range(1500):
        event = (
            rng.below(2),
            rng.choice([Kind.TAP, Kind.TAP, Kind.PRESS]),
            rng.choice([each for each in Button if each is not Button.RESIGN]),
        )
        log.add(match.ticks, *event)
        apply(match, *event)
        match.tick()
        if match.ticks % 100 == 0:
            match = pickle.loads(pickle.dumps(match))
    again = Playback(start(long, seats=2), log, match.ticks)
    again.finish()
    assert match.ticks == 1500
    assert (again.match.game.position(), again.match.standings()) == (
        match.game.position(),
        match.standings(),
    )


@pytest.mark.parametrize(
    ("hand", "well", "complaint"),
    [
        ((), ("#...........",), "pieces in the hand"),
        (("Q4",), ("#...........",), "a piece must be one of"),
        (("T4",), ("............",), "no obstacle"),
        (("T4",), (".###########",) * 24, "cannot spawn"),
    ],
)
def test_a_puzzle_that_cannot_be_played_is_refused(hand, well, complaint):
    with pytest.raises(RuleError, match=complaint):
        Puzzle("Bad", hand, well)


def test_three_players_are_refused():
    with pytest.raises(RuleError, match="from 1 to 2"):
        start(CELLARS, seats=3)
