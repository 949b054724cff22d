"""How matches between bots come out: the figures behind the tunable values.

python -m benchmarks.balance [battle] [coop] [handicap] [fairness]
"""

import statistics
import sys
from collections import Counter
from collections.abc import Sequence

from engine.match import MOST_HANDICAP, TICKS_PER_SECOND, Match, Outcome, Seat, Setup, Skill
from engine.ruleset import Selection
from engine.rulesets import RULESETS
from firmware.play.session import Session
from firmware.words import clock

LAYOUTS = ((2, "split"), (3, "split"), (4, "split"), (2, "dual"), (2, "own"), (3, "own"), (4, "own"))
SEEDS = range(2001, 2101)
MOST_TICKS = 10 * 60 * TICKS_PER_SECOND
CHANCE = {2: 3.84, 3: 5.99, 4: 7.81}  # chi-squared that fair seats pass one time in twenty


def play(name: str, seats: Sequence[Seat], layout: str, seed: int) -> Match:
    ruleset = RULESETS[name]
    options = ruleset.options(Selection(len(seats), {**ruleset.defaults(), "layout": layout}))
    session = Session(Setup(name, seed, tuple(seats), options))
    while not session.over:
        if session.match.ticks > MOST_TICKS:
            raise SystemExit(f"{name}, {layout} for {len(seats)}, seed {seed}: no end in ten minutes")
        session.step()
    return session.match


def battle() -> None:
    print(f"Battles of medium bots, {len(SEEDS)} each: shortest, median, longest")
    for count, layout in LAYOUTS:
        ticks = sorted(play("battle", [Seat(Skill.MEDIUM)] * count, layout, seed).ticks for seed in SEEDS)
        print(f"  {layout} for {count}:", *map(clock, (ticks[0], statistics.median_low(ticks), ticks[-1])))


def coop() -> None:
    print(f"Team defence by medium bots, {len(SEEDS)} each: won, median length")
    for count, layout in LAYOUTS:
        matches = [play("coop", [Seat(Skill.MEDIUM)] * count, layout, seed) for seed in SEEDS]
        won = statistics.mean(match.outcome is Outcome.WON for match in matches)
        print(f"  {layout} for {count}: {won:.0%}", clock(statistics.median_low(m.ticks for m in matches)))


def handicap() -> None:
    print(f"Wins of a medium bot over an easy one at each rank of handicap, {len(SEEDS)} each")
    for layout in ("own", "split", "dual"):
        pairs = [(Seat(Skill.MEDIUM, handicap=rank), Seat(Skill.EASY)) for rank in range(MOST_HANDICAP + 1)]
        shares = [
            statistics.mean(play("battle", pair, layout, s).winner == 0 for s in SEEDS) for pair in pairs
        ]
        print(f"  {layout}:", *(f"{share:.0%}" for share in shares))


def fairness() -> None:
    print("400 battles of hard bots each: wins by seat, draws, chi-squared, longest")
    for count, layout in LAYOUTS:
        matches = [play("battle", [Seat(Skill.HARD)] * count, layout, seed) for seed in range(1, 401)]
        wins = Counter(match.winner for match in matches)
        fair = (len(matches) - wins[None]) / count
        chi = sum((wins[seat] - fair) ** 2 / fair for seat in range(count))
        by_seat, longest = [wins[seat] for seat in range(count)], clock(max(m.ticks for m in matches))
        print(f"  {layout} for {count}: {by_seat} {wins[None]} {chi:.1f} (chance: {CHANCE[count]}) {longest}")


if __name__ == "__main__":
    studies = {study.__name__: study for study in (battle, coop, handicap, fairness)}
    for word in sys.argv[1:] or studies:
        studies[word]()
