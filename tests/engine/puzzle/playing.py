"""Playing puzzles through the real match, and a brute-force search that knows nothing but its buttons."""

import pickle

from engine.buttons import Button
from engine.match import Outcome, Seat, Setup, Skill
from engine.puzzle.bot import PuzzleBot
from engine.puzzle.match import PuzzleMatch
from engine.puzzle.puzzle import Puzzle, PuzzleOptions
from engine.shapes import SHAPES
from engine.xl.falling_piece import FallingPiece


def puzzle(hand, *well, solution=()):
    return Puzzle("Test", tuple(hand.split()), well, solution=solution)


def start(puzzle, seats=1, first=0):
    return PuzzleMatch(Setup("puzzle", 0, (Seat(),) * seats, PuzzleOptions(puzzle), first))


def tap(match, button, seat=None):
    seat = match.game.turn if seat is None else seat
    match.press(seat, button)
    match.release(seat, button)
    match.tick()


def play(match, *lines):
    for word in " ".join(lines).split():
        if word == "sink":
            while match.game.piece.fits(0, -1):
                tap(match, Button.SOFT)
        else:
            tap(match, Button(word))
    return match


def wins(puzzle, solution):
    return play(start(puzzle), *solution).outcome is Outcome.WON


def run_bots(match, seats):
    bots = {seat: PuzzleBot(match, seat, Skill.HARD) for seat in seats}
    while match.outcome is Outcome.PLAYING and match.ticks < 5000:
        for seat, bot in bots.items():
            for button in bot.taps():
                match.press(seat, button)
                match.release(seat, button)
        match.tick()
    return match.outcome


def resting_places(piece):
    """One place for each set of cells on which shifts, turns and soft drops can rest this piece."""
    probe = FallingPiece(piece.shape, piece.well, long_kicks=False)
    moves = [(probe.shift, -1), (probe.shift, 1), (probe.rotate, 1), (probe.rotate, -1), (probe.step_down,)]
    edge = [(piece.turns, piece.x, piece.y)]
    seen, resting = set(edge), {}
    for place in edge:
        for move, *how in moves:
            set_place(probe, place)
            if move(*how):
                if (new := (probe.turns, probe.x, probe.y)) not in seen:
                    seen.add(new)
                    edge.append(new)
            elif not how:
                resting[probe.mask] = place
    return resting


def set_place(piece, place):
    piece.turns, piece.x, piece.y = place
    piece.pose = piece.shape.poses[piece.turns]


def brute_force(game):
    """Whether any way of playing on wins."""
    if game.over:
        return game.outcome is Outcome.WON
    saved = pickle.dumps(game)
    last, well = game.pieces_left == 1, game.well.copy()
    for mask, place in resting_places(game.piece).items():
        well.bits = game.well.bits | mask
        if last and not well.full_rows():
            continue
        twin = pickle.loads(saved)
        set_place(twin.piece, place)
        twin.tap(Button.HARD)
        if brute_force(twin):
            return True
    if last or not game.can_hold:
        return False
    twin = pickle.loads(saved)
    twin.tap(Button.HOLD)
    return brute_force(twin)


def small_puzzle(rng, pieces):
    """Hollows in the shapes of the hand, dug anywhere, so that some can be filled and some cannot."""
    hand = [rng.choice(list(SHAPES)[: rng.choice((7, 33))]) for _ in range(pieces)]
    gaps, left = set(), rng.below(5)
    for name in hand:
        pose = rng.choice(SHAPES[name].poses)
        dx, dy = min(left + rng.below(4), 12 - pose.width), rng.below(2) * bool(gaps)
        gaps |= {(x + dx, y + dy) for x, y in pose.cells}
    rows = sorted({y for _, y in gaps}, reverse=True)[rng.below(2) :] or [0]
    well = ("".join(".#"[(x, y) not in gaps] for x in range(12)) for y in rows)
    return puzzle(" ".join(rng.shuffled(hand)), *well)
