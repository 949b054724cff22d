"""How matches between model people, and between bots, come out: the figures of docs/balance.md.

python -m benchmarks.balance [team] [lives] [battle] [coop] [handicap] [fairness]
"""

import statistics
import sys
from collections import Counter
from collections.abc import Sequence
from typing import cast

from benchmarks import people
from benchmarks.people import CASUAL, GOOD, NOVICE
from engine.match import MOST_HANDICAP, TICKS_PER_SECOND, Match, Outcome, Seat, Setup, Skill
from engine.ruleset import Selection
from engine.rulesets import RULESETS
from engine.xl.battle import Battle
from firmware.play.session import Session
from firmware.words import clock

LAYOUTS = ((2, "split"), (3, "split"), (4, "split"), (2, "dual"), (2, "own"), (3, "own"), (4, "own"))
SHARED = ((2, "shared"), (3, "shared"), (4, "shared"))
MIXED = (NOVICE, CASUAL, GOOD, NOVICE)  # a smaller table has the first of these
SEEDS = range(2001, 2101)
# The goals of these tables were tuned on SEEDS among others, so they are measured on seeds of their own.
RETUNED = {
    (2, "split", "easy"),
    (3, "split", "medium"),
    (4, "split", "medium"),
    (3, "own", "medium"),
    (4, "own", "medium"),
}
FRESH_SEEDS = range(3001, 3101)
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


def team_table(count: int, layout: str, difficulty: str) -> None:
    table = [NOVICE if difficulty == "easy" else CASUAL] * count
    seeds = FRESH_SEEDS if (count, layout, difficulty) in RETUNED else SEEDS
    games = [people.play("coop", table, {"layout": layout, "difficulty": difficulty}, seed) for seed in seeds]
    won = statistics.mean(game.match.outcome is Outcome.WON for game in games)
    ticks = [game.match.ticks for game in games]
    timely = statistics.mean(180 <= each / TICKS_PER_SECOND <= 360 for each in ticks)
    goal, length = games[0].setup.options.tuning.team_lines, clock(statistics.median_low(ticks))
    print(f"  {layout} for {count}, {difficulty}: {goal} {won:.0%} {length} {timely:.0%}", flush=True)


def team() -> None:
    print(f"Team defence from the menu, {len(SEEDS)} each: goal, won, median length, share of 3 to 6 minutes")
    for count, layout in (*LAYOUTS, *SHARED):
        for difficulty in ("easy", "medium"):
            team_table(count, layout, difficulty)


def lives() -> None:
    print(f"Battles of a mixed table from the menu, {len(SEEDS)} each: earliest knockout, median and longest")
    print("wait of the first one out, wins of the best player, median length")
    for count, layout in LAYOUTS:
        firsts, waits, ticks, wins = [], [], [], 0
        for seed in SEEDS:
            table = [MIXED[(seat + seed) % count] for seat in range(count)]
            match = cast(Battle, people.play("battle", table, {"layout": layout}, seed).match)
            firsts.append(min(match.out_at.values()))
            waits.append(match.ticks - firsts[-1])
            ticks.append(match.ticks)
            wins += match.winner == table.index(GOOD if count > 2 else CASUAL)
        times = map(clock, (min(firsts), statistics.median_low(waits), max(waits)))
        length = clock(statistics.median_low(ticks))
        print(f"  {layout} for {count}:", *times, f"{wins / len(SEEDS):.0%}", length, flush=True)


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
    studies = {study.__name__: study for study in (team, lives, battle, coop, handicap, fairness)}
    for word in sys.argv[1:] or studies:
        studies[word]()
