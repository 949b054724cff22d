"""Setting up and playing matches in tests."""

from engine import Button, Outcome
from engine.match import Seat, Setup
from engine.shapes import shape_named
from engine.xl.bot import XlBot
from engine.xl.options import Layout, Tuning, XlOptions

LAYOUTS = [(2, "split"), (3, "split"), (4, "split"), (2, "dual"), (2, "own"), (3, "own"), (4, "own")]


def make(kind, seats=2, seed=1, layout="own", first=0, tuning=None, **options):
    seats = (Seat(),) * seats if isinstance(seats, int) else tuple(seats)
    options = XlOptions(layout=Layout(layout), tuning=Tuning(**tuning or {}), **options)
    return kind(Setup("test", seed, seats, options, first))


def tap(match, seat, *buttons):
    for button in buttons:
        match.press(seat, button)
        match.release(seat, button)


def wait(match, ticks):
    for _ in range(ticks):
        match.tick()


def give(game, name, well=()):
    """Make this the falling piece, over this stack."""
    game.well.empty()
    game.well.paint(well)
    game._spawn(shape_named(name))


def clear(match, seat, rows):
    """Have a seat of a 12-wide well clear up to four rows."""
    give(match.games[match.well_of(seat)], "I4", ["#..........."] + ["######.#####"] * rows)
    tap(match, seat, Button.CW, Button.HARD)


def top_out(match, seat):
    while match.falling(seat):
        tap(match, seat, Button.HARD)


def play_out(match, skills, seed, order=list, most=36_000, kind=XlBot):
    bots = order([(seat, kind(match, seat, skill, seed)) for seat, skill in enumerate(skills)])
    while match.outcome is Outcome.PLAYING and match.ticks < most:
        for seat, bot in bots:
            tap(match, seat, *bot.taps())
        match.tick()
    return match
