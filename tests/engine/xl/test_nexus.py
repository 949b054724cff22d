from collections import Counter

import pytest

from engine import Button, Outcome
from engine.match import Skill
from engine.notices import Happening
from engine.rng import Rng
from engine.xl.battle import Battle
from engine.xl.bot import XlBot
from engine.xl.coop import Coop
from engine.xl.rules import RULES_1
from engine.xl.solo import Marathon
from engine.xl.tokens import Deck, Token
from engine.xl.turns import Turns
from tests.engine.xl.matches import clear, give, make, tap, wait


def solo(piece="O4", well=(), **options):
    match = make(Marathon, 1, nexus=True, **options)
    give(match.games[0], piece, well)
    return match, match.games[0]


def play(match, token, seat=0):
    match.bays[seat].insert(0, token)
    tap(match, seat, Button.POWER)


def test_the_deck_has_30_tokens_and_is_reshuffled():
    deck = Deck(1, RULES_1)
    for _ in range(2):
        counts = Counter(deck.draw() for _ in range(30))
        assert counts == {Token.WIPE: 8, Token.FREEZE: 8, Token.ROTATE: 7, Token.GARBAGE: 7}


def test_one_well_has_no_garbage_tokens():
    deck = make(Turns, nexus=True)._deck
    assert Token.GARBAGE not in {deck.draw() for _ in range(100)}


def test_an_occupied_row_glows_after_five_lines():
    match, game = solo()
    clear(match, 0, 4)
    match.tick()
    assert not game.well.marked
    clear(match, 0, 1)
    match.tick()
    assert game.well.marked.bit_count() == 1
    assert game.well.marked.bit_length() <= game.well.top


def test_no_row_glows_with_the_nexus_rules_off():
    match = make(Marathon, 1)
    for _ in range(2):
        clear(match, 0, 4)
        match.tick()
    assert not match.games[0].well.marked


@pytest.mark.parametrize(("held", "after"), [(0, 1), (3, 3)])
def test_clearing_a_glowing_row_draws_a_token_into_a_bay_of_three(held, after):
    match, game = solo("I4", ["####....####", ".###########"])
    game.well.marked = 0b10
    match.bays[0] += [Token.WIPE] * held
    tap(match, 0, Button.HARD)
    match.tick()
    assert (len(match.bays[0]), game.well.marked) == (after, 0)


def test_a_glow_rises_and_falls_with_its_row():
    match, game = solo("I4", ["#...........", "####....####"])
    game.well.marked = 0b10
    game.receive(3, 0)
    tap(match, 0, Button.HARD)
    assert game.well.marked == 0b1000


def test_power_plays_the_oldest_token_and_a_wipe_pays_nothing():
    match, game = solo(well=["#...........", "##..........", "###........."])
    match.bays[0] += [Token.WIPE, Token.FREEZE]
    tap(match, 0, Button.POWER)
    assert game.well.picture() == ["#..........."]
    assert (match.bays[0], game.score, game.lines) == ([Token.FREEZE], 0, 0)


def test_a_freeze_stops_gravity_for_eight_seconds():
    match, game = solo()
    play(match, Token.FREEZE)
    wait(match, 480 + 59)
    assert game.piece.y == 22
    match.tick()
    assert game.piece.y == 21


def test_a_freeze_stops_the_lock_timer():
    match, game = solo()
    tap(match, 0, *[Button.SOFT] * 22)
    wait(match, 20)
    play(match, Token.FREEZE)
    wait(match, 480 + 10)
    assert not game.well.bits
    match.tick()
    assert game.well.bits


def test_a_rotation_turns_the_stack_settles_it_and_drops_full_rows():
    match, game = solo(well=["##..........", "#.#.....####", "#..#########"])
    play(match, Token.ROTATE)
    assert game.well.picture() == ["...........#", "####.......#"]
    assert (game.score, game.lines) == (0, 0)


def test_a_token_lifts_the_piece_out_of_the_blocks():
    match, game = solo(well=["###........."] * 4)
    tap(match, 0, *[Button.RIGHT] * 5, *[Button.SOFT] * 22)
    play(match, Token.ROTATE)
    assert game.well.picture() == [".........###"] * 4
    assert game.piece.y == 4


def test_in_battle_a_rotation_turns_the_rivals_for_eight_seconds_after_a_warning():
    match = make(Battle, nexus=True)
    give(match.games[0], "O4", ["###........."])
    play(match, Token.ROTATE)
    match.tick()
    mine, theirs = match.nexus
    assert (theirs.turn_coming, theirs.turned) == (True, False)
    assert match.games[0].well.picture() == ["###........."]
    wait(match, 120 + 479)
    assert (mine.turned, theirs.turned) == (False, True)
    match.tick()
    assert not theirs.turned


def test_a_garbage_token_sends_two_rows_to_every_rival():
    match = make(Battle, 3, nexus=True)
    play(match, Token.GARBAGE, 1)
    match.tick()
    assert [[attack.rows for attack in game.waiting] for game in match.games] == [[2], [], [2]]


def test_in_coop_a_garbage_token_cancels_a_row():
    match = make(Coop, nexus=True)
    match.games[1].receive(3, 0)
    play(match, Token.GARBAGE)
    match.tick()
    assert [[attack.rows for attack in game.waiting] for game in match.games] == [[], [2]]


@pytest.mark.parametrize(("level", "tilts"), [(1, False), (2, True)])
def test_from_level_three_each_level_brings_an_announced_tilt_of_ten_seconds(level, tilts):
    match, game = solo(level=level)
    game.lines = 9
    clear(match, 0, 1)
    angles = []
    for _ in range(800):
        match.tick()
        angles.append(abs(game.tilt))
    assert angles == [0] * 120 + [15 * tilts] * 600 + [0] * 80
    assert any(notice.label.startswith("TILT") for _, notice in match.drain()) is tilts


@pytest.mark.parametrize(("degrees", "column"), [(0, 5), (-15, 3), (15, 7), (30, 9)])
def test_a_piece_slides_downhill_and_further_at_a_greater_angle(degrees, column):
    match, game = solo()
    match.tilt(degrees)
    wait(match, 8 * 60)
    assert (game.piece.x, game.piece.y, game.reading().tilt) == (column, 14, degrees)


def test_a_hard_drop_goes_straight_under_tilt():
    match, game = solo()
    match.tilt(15)
    match.tick()
    tap(match, 0, Button.HARD)
    assert game.well.picture() == [".....##....."] * 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "layout"), [(Battle, "split"), (Coop, "dual"), (Turns, "own")])
def test_random_play_with_tokens_and_tilt_keeps_the_invariants(kind, layout, seed):
    match, rng = make(kind, 2, seed, layout, nexus=True, level=12, tuning={"power_lines": 1}), Rng(seed)
    bots = [XlBot(match, seat, Skill.HARD, seed) for seat in range(2)]
    while match.outcome is Outcome.PLAYING and match.ticks < 2500:
        for seat, bot in enumerate(bots):
            tap(match, seat, *bot.taps())
            if not rng.below(40):
                tap(match, seat, rng.choice([each for each in Button if each is not Button.RESIGN]))
            if not rng.below(150):
                match.tilt(rng.below(61) - 30)
                match.bays[seat][:] = [rng.choice(list(Token))]
                tap(match, seat, Button.POWER)
        match.tick()
        for game in match.games:
            well = game.well
            assert well.bits.bit_count() == len(well.kinds) - well.kinds.count(0)
            assert well.marked.bit_length() <= well.top
            assert not well.full_rows()
            assert game.piece is None or game.piece.fits()
        assert all(len(bay) <= 3 for bay in match.bays)
    assert all(sum(part for _, part in each.breakdown) == each.score for each in match.standings())


def test_bots_attack_and_use_tokens():
    match, said = make(Battle, nexus=True), set()
    bots = [XlBot(match, seat, Skill.HARD, 1) for seat in range(2)]
    while match.outcome is Outcome.PLAYING:
        for seat, bot in enumerate(bots):
            tap(match, seat, *bot.taps())
        match.tick()
        said |= {notice.label or notice.what for _, notice in match.drain()}
    assert Happening.SENT in said
    assert said & {token.upper() for token in Token}
