"""The rulesets of the five modes of Tetrix XL, and what can be chosen in them."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from engine.errors import RuleError
from engine.match import Bot, Outcome, Setup, Skill
from engine.replay import Replay
from engine.ruleset import Choice, Ruleset, Selection, Value, team_totals
from engine.spelling import normalise_key
from engine.tracker import TOP_LEVEL
from engine.xl.bag import PIECE_SETS, CustomSet
from engine.xl.battle import Battle
from engine.xl.bot import XlBot
from engine.xl.coop import Coop
from engine.xl.match import XlMatch
from engine.xl.options import Layout, XlOptions, tuning_for, well_for
from engine.xl.rules import VERSIONS
from engine.xl.solo import Marathon, Sprint
from engine.xl.turns import Turns

XlMatchT = TypeVar("XlMatchT", bound=XlMatch)

AUTO = "auto"
PIECES = Choice(
    "pieces", "Pieces", PIECE_SETS, "xl", "XL: 4, 5 and 6 cells. Light: few big ones. Classic: 4.", "FILE"
)
LEVEL = Choice("level", "Start level", tuple(range(1, TOP_LEVEL + 1)), 1, "Faster, and pays more.")
LONG_KICKS = Choice(
    "long_kicks", "Long kicks", (False, True), False, "Bars can turn at a wall.", preselected=True
)
NEXUS = Choice("nexus", "Nexus rules", (False, True), False, "Glowing rows, tokens and tilts.")
TIMED = Choice("timed", "Timed", (False, True), False, "Off: nothing falls until you drop it.")
LAYOUT = Choice(
    "layout",
    "Layout",
    (AUTO, *(layout.value for layout in Layout)),
    AUTO,
    "Split: share the grid. Dual: face to face. Own: a screen each.",
)


def names_a_file(pick: Value) -> bool:
    """Whether a setting for the pieces is the name of a user's own set."""
    return str(pick).lower().endswith(".toml")


class XlRuleset(Ruleset[XlOptions, XlMatchT]):
    """What all modes of Tetrix XL share. The pick for the pieces may be a CustomSet."""

    options_type = XlOptions
    versions = VERSIONS
    match_type: type[XlMatchT]
    choices: tuple[Choice, ...] = (PIECES, LEVEL, NEXUS, LONG_KICKS)

    def check_pick(self, key: str, value: Value) -> Value:
        if normalise_key(key) == PIECES.key and names_a_file(value):
            return value
        return super().check_pick(key, value)

    def options(self, selection: Selection) -> XlOptions:
        picks = selection.picks
        custom = picks[PIECES.key] if isinstance(picks[PIECES.key], CustomSet) else None
        pieces: Any = self.defaults()[PIECES.key] if custom else picks[PIECES.key]
        return XlOptions(
            None if pieces == AUTO else pieces,
            custom,
            nexus=picks[NEXUS.key],
            long_kicks=picks[LONG_KICKS.key],
            level=picks[LEVEL.key],
            timed=picks.get(TIMED.key, True),
        )

    def start(self, setup: Setup[XlOptions]) -> XlMatchT:
        return self.match_type(setup)

    def bot(self, match: XlMatchT, seat: int, skill: Skill, seed: int) -> Bot:
        return XlBot(match, seat, skill, seed)

    def describe(self, setup: Setup[XlOptions]) -> str:
        options, seats = setup.options, len(setup.seats)
        pieces = f"{options.pieces or well_for(options.layout, seats)[2]} pieces"
        if options.custom:
            shapes = sorted((piece.picture, piece.copies) for piece in options.custom.pieces)
            pieces = f"{options.custom.name} #{zlib.crc32(repr(shapes).encode()):08x}"
        words = (
            (pieces, True),
            (f"{seats} players", seats > 1),
            (options.layout.value, LAYOUT in self.choices),
            ("untimed", not options.timed),
            (f"level {options.level}", options.level > 1),
            ("nexus", options.nexus),
            ("long kicks", options.long_kicks),
            ("handicaps", any(seat.handicap or seat.pieces for seat in setup.seats)),
        )
        return ", ".join(word for word, applies in words if applies)


class MarathonRuleset(XlRuleset[Marathon]):
    """Marathon XL is ranked by score."""

    name, title, match_type = "marathon", "Marathon XL", Marathon


class SprintRuleset(XlRuleset[Sprint]):
    """Sprint is ranked by time."""

    name, title, match_type = "sprint", "Sprint", Sprint
    by_time = True


class TurnsRuleset(XlRuleset[Turns]):
    """Tabletop Turns is the only mode in which nothing needs to fall by itself."""

    name, title, match_type = "turns", "Tabletop Turns", Turns
    seats = range(1, 5)
    choices = (TIMED, *XlRuleset.choices)


class ArenaRuleset(XlRuleset[XlMatchT]):
    """What the modes with a well for each player share."""

    seats = range(2, 5)
    choices: tuple[Choice, ...] = (
        LAYOUT,
        replace(PIECES, values=(AUTO, *PIECES.values), default=AUTO, note="Auto suits the wells' size."),
        LEVEL,
        replace(NEXUS, default=True),
        LONG_KICKS,
    )

    def options(self, selection: Selection) -> XlOptions:
        pick = selection.picks[LAYOUT.key]
        layout = Layout(pick) if pick != AUTO else Layout.OWN if selection.screens else Layout.SPLIT
        return replace(super().options(selection), layout=layout, tuning=tuning_for(layout, selection.seats))

    def turned(self, setup: Setup[XlOptions], wishes: Sequence[bool]) -> Sequence[bool]:
        if setup.options.layout is Layout.DUAL:
            return wishes if sum(wishes) == 1 else [seat == 1 for seat in range(len(wishes))]
        return [wish and setup.options.layout is Layout.SPLIT for wish in wishes]

    def check_displays(self, setup: Setup[XlOptions], without_screens: int) -> None:
        if without_screens > 1 and setup.options.layout is Layout.OWN:
            raise RuleError("the own layout needs a screen or a panel for all but one person; choose split")


class BattleRuleset(ArenaRuleset[Battle]):
    """Battle Arena is ranked by the winner's score."""

    name, title, match_type = "battle", "Battle Arena", Battle


class CoopRuleset(ArenaRuleset[Coop]):
    """Team Defence is ranked by the team's total, and crowns the best scorer of a winning team."""

    name, title, match_type = "coop", "Team Defence", Coop
    team = True

    def totals(self, replay: Replay) -> tuple[int, int]:
        return team_totals(replay)

    def grandmaster(self, replay: Replay) -> int | None:
        scores = [standing.score for standing in replay.standings]
        return scores.index(max(scores)) if replay.outcome is Outcome.WON else None


MARATHON, SPRINT, TURNS = MarathonRuleset(), SprintRuleset(), TurnsRuleset()
BATTLE, COOP = BattleRuleset(), CoopRuleset()
