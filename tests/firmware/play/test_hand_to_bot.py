"""A bot takes over the seat of someone who has left."""

import pytest

from engine.match import Skill
from engine.rulesets import RULESETS
from firmware.play.session import Session
from hal import Key
from tests.firmware.bench import Bench


@pytest.mark.parametrize("mode", [name for name, ruleset in RULESETS.items() if 2 in ruleset.seats])
def test_a_bot_plays_a_handed_seat_after_a_resume_too_and_the_game_is_unranked(tmp_path, mode):
    bench = Bench(tmp_path, racks=2, screens=True)
    bench.start(mode, people=2)
    bench.racks[0].press(Key.LEFT)
    bench.wait(5)
    cut = bench.session
    cut.hand_to_bot(0, Skill.HARD)
    assert (cut.people, cut.seat_of("mock:1"), list(cut.controls)) == ([1], None, [1])
    session = Session.restore(cut.checkpoint())
    before = len(session.log)
    for _ in range(600):
        session.step()
    assert session.people == [1]
    assert 0 in {event.seat for event in list(session.log)[before:]}
    assert session.finished().order is None
    again = session.ruleset.play_back(session.setup, session.log, session.match.ticks)
    assert again.standings() == session.match.standings()
