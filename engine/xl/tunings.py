"""The tuning of each layout and difficulty. docs/balance.md has how these play."""

from dataclasses import replace

from engine.match import Skill
from engine.xl.options import Layout, Tuning

# More players and narrower wells clear lines sooner, so waves must come sooner and tokens less often.
_HARD = {
    (Layout.SPLIT, 2): Tuning(wave_gap=522),
    (Layout.SPLIT, 3): Tuning(wave_gap=208),
    (Layout.SPLIT, 4): Tuning(wave_gap=295, wave_rows=2, power_lines=15),
    (Layout.DUAL, 2): Tuning(wave_gap=1210, wave_rows=2),
    (Layout.OWN, 3): Tuning(wave_gap=795),
    (Layout.OWN, 4): Tuning(wave_gap=610),
}

# The goal in lines, the team's lives, and the first gap between waves in ticks: on easy, then on medium.
_GENTLER = {
    (Layout.SPLIT, 2): ((60, 3, 900), (80, 3, 700)),
    (Layout.SPLIT, 3): ((120, 4, 900), (150, 4, 700)),
    (Layout.SPLIT, 4): ((120, 6, 1200), (150, 6, 900)),
    (Layout.DUAL, 2): ((30, 3, 1500), (50, 3, 1200)),
    (Layout.OWN, 2): ((30, 2, 900), (50, 2, 700)),
    (Layout.OWN, 3): ((45, 3, 900), (75, 3, 700)),
    (Layout.OWN, 4): ((60, 4, 900), (100, 4, 700)),
    (Layout.SHARED, 2): ((30, 3, 1200), (50, 3, 900)),
    (Layout.SHARED, 3): ((30, 3, 1200), (50, 3, 900)),
    (Layout.SHARED, 4): ((30, 3, 1200), (50, 3, 900)),
}


def tuning_for(layout: Layout, seats: int, difficulty: Skill = Skill.HARD) -> Tuning:
    """Return the values for a new match. Below hard, waves are of two rows and come at most twice as often
    as at first, so that a longer goal stays within reach."""
    hard = _HARD.get((layout, seats), Tuning())
    if difficulty is Skill.HARD:
        return hard
    goal, _, gap = _GENTLER[layout, seats][difficulty is Skill.MEDIUM]
    return replace(
        hard, team_lines=goal, wave_start=1200, wave_gap=gap, wave_keep=98, wave_rows=2, shortest_gap=gap // 2
    )


def team_lives(layout: Layout, seats: int, difficulty: Skill) -> int | None:
    """Return the lives of a new team. None is one for each player."""
    return None if difficulty is Skill.HARD else _GENTLER[layout, seats][difficulty is Skill.MEDIUM][1]
