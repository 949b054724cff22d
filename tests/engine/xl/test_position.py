"""What a user's own bot sees, and that every placement it is offered can be played."""

import pickle
import random

import pytest

from engine import Button, Game, Position, RuleError
from engine.match import Seat, Setup, Skill
from engine.puzzle.reach import landings
from engine.ruleset import Selection
from engine.rulesets import RULESETS
from engine.xl.own_bot import OwnBot
from engine.xl.position import seen_from


def rubble(rng, width):
    rows = [[rng.choice("##...") for _ in range(width)] for _ in range(rng.randrange(1, 7))]
    return ["".join(row) for row in rows if "." in row]


def start(mode, seats, **picks):
    ruleset = RULESETS[mode]
    options = ruleset.options(Selection(seats, {**ruleset.defaults(), **picks}))
    return ruleset.start(Setup(mode, 3, (Seat(Skill.HARD),) * seats, options))


@pytest.mark.parametrize("seed", range(6))
def test_each_placements_buttons_bring_about_what_trying_it_foretold(seed):
    rng = random.Random(seed)
    width = rng.choice((6, 12))
    game = Game(seed, "xl" if width == 12 else "classic", width, well=rubble(rng, width), long_kicks=seed % 2)
    position, frozen = Position(game), pickle.dumps(game)
    for placement in position.placements():
        played, after = pickle.loads(frozen), position.after(placement)
        for button in placement.buttons:
            played.tap(button)
        real = Position(played)
        assert (played.lines, real.picture(), real.piece) == (placement.lines, after.picture(), after.piece)
        assert (real.hold, real.next[: len(after.next)]) == (after.hold, after.next)
    assert pickle.dumps(game) == frozen


@pytest.mark.parametrize("seed", range(12))
def test_the_placements_are_all_that_the_puzzle_solver_finds(seed):
    game = Game(seed, well=rubble(random.Random(seed), 12))
    found = [
        sum(1 << y * 13 + x for x, y in each.cells) for each in Position(game).placements() if not each.hold
    ]
    assert sorted(found) == sorted(landings(game.well.bits, game.piece.shape.name))


def test_a_tuck_is_offered_and_a_sealed_cave_is_not():
    def floor(well):
        position = Position(Game(width=6, pieces="classic", well=well, queue=["O4"]))
        return [each.cells[0] for each in position.placements() if not each.hold and not each.cells[0][1]]

    assert sorted(floor(["##..##", "....##", "....##"])) == [(0, 0), (1, 0), (2, 0)]
    assert floor(["###.##", "....##", "....##"]) == []


def test_looking_ahead_ends_with_the_previews():
    position = Position(Game(1))
    for _ in range(6):
        assert position.piece
        position = position.after(position.placements()[0])
    assert (position.piece, position.next, position.placements()) == (None, (), ())


def test_a_placement_from_elsewhere_cannot_be_tried():
    with pytest.raises(RuleError, match="not one of this position's"):
        Position(Game(queue=["I4", "I4"])).after(Position(Game(queue=["O4"])).placements()[0])


def test_a_seat_sees_its_rivals_its_garbage_and_its_partner():
    battle = start("battle", 2, layout="split")
    battle.games[1].well.paint(["#....."])
    battle.games[0].receive(2, 0)
    position = seen_from(battle, 0)
    assert (position.others, position.garbage, position.partner) == ((("#.....",),), 2, ())
    shared = start("coop", 2, layout="shared")
    assert sorted(seen_from(shared, 0).partner) == sorted(shared.game_of(1).piece.cells())


class Choosy:
    """Picks at random, `delay` ticks after it is asked."""

    def __init__(self, delay):
        self.rng, self.delay, self.chosen = random.Random(1), delay, None

    def ask(self, position):
        self.position, self.wait = position, self.delay

    def answer(self):
        self.wait -= 1
        if self.wait >= 0:
            return None
        low = sorted(self.position.placements(), key=lambda each: each.cells[-1][1])[:6]
        self.chosen = self.rng.choice(low)
        return self.chosen


@pytest.mark.parametrize(
    ("mode", "seats", "picks", "delay"),
    [
        ("marathon", 1, {"level": 15}, 0),
        ("marathon", 1, {"level": 15}, 9),
        ("coop", 2, {"layout": "shared", "nexus": False}, 0),
        ("coop", 3, {"layout": "shared", "nexus": False}, 5),
    ],
)
def test_a_piece_is_only_ever_dropped_where_the_bot_chose(mode, seats, picks, delay):
    match, drops = start(mode, seats, **picks), 0
    advisers = [Choosy(delay) for _ in range(seats)]
    bots = [OwnBot(match, seat, Skill.HARD, each) for seat, each in enumerate(advisers)]
    for _ in range(600):
        for seat, bot in enumerate(bots):
            for button in bot.taps():
                if button is Button.HARD and (piece := match.game_of(seat).piece):
                    ghost = piece.copy()
                    ghost.y = ghost.landing()
                    assert set(ghost.cells()) == set(advisers[seat].chosen.cells)
                    drops += 1
                match.press(seat, button)
                match.release(seat, button)
        match.tick()
    assert drops >= 12
