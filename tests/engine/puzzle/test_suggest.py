"""The hands that are suggested for a draft's obstacles."""

import pytest

from engine.puzzle.draft import Draft
from engine.puzzle.moves import follow_to_win
from engine.puzzle.position import opening
from engine.puzzle.suggest import suggest


def suggested(well, seed=1, unlike=()):
    draft = Draft(well=tuple(well.split()))
    found = next(filter(None, suggest(draft.bits, draft.goal, seed, unlike)), None)
    return found and draft.with_hand(*found).puzzle()


@pytest.mark.parametrize(
    "well",
    [
        "#...........",
        "###########. .###########",
        "##.##.###.## #.####.####. ###..#####.#",
        ".....#...... ............",
    ],
)
def test_a_suggested_hand_wins_with_moves_that_four_buttons_can_make(well):
    puzzle = suggested(well)
    assert len(follow_to_win(opening(puzzle), puzzle.solution)) == len(puzzle.hand)
    assert not {"hold", "ccw", "soft"} & set(" ".join(puzzle.solution).split())


@pytest.mark.parametrize("seed", range(4))
def test_a_hollow_in_the_shape_of_a_piece_gets_that_piece_unless_it_has_it(seed):
    assert suggested("####...##### #####.######", seed).hand == ("T4",)
    assert suggested("####...##### #####.######", seed, ("T4",)).hand != ("T4",)


def test_no_hand_is_suggested_where_no_piece_can_spawn():
    assert suggested("###########. " * 24) is None
