"""Bots with piece sets that the built-in ones have not prepared them for."""

import pytest

from engine import CustomPiece, CustomSet
from engine.match import Skill
from engine.xl.solo import Sprint
from tests.engine.xl.matches import make, play_out


@pytest.mark.parametrize("picture", ["##/##", "###/###", ".##/##.", "##./###", "####"])
def test_the_hard_bot_clears_no_fewer_lines_than_the_easy_one(picture):
    def lines(skill):
        custom = CustomSet("one shape", (CustomPiece("A", picture),))
        games = (play_out(make(Sprint, 1, seed, custom=custom, goal=20), [skill], seed) for seed in (1, 2, 3))
        return sum(min(20, match.lines) for match in games)

    assert lines(Skill.HARD) >= max(50, lines(Skill.EASY))
