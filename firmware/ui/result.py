"""The result sheet: who is crowned, what the score is made of, and what to do next."""

from dataclasses import replace

from engine.match import TICKS_PER_SECOND, Outcome
from firmware.draw.cards import Card
from firmware.draw.pages import panel_page
from firmware.storage.records import StoredRank
from firmware.ui.game import GameScreen
from firmware.ui.initials import Initials
from firmware.ui.launch import follow_up
from firmware.ui.menu import Item, Menu
from firmware.ui.outcome import OutcomeView
from firmware.ui.scores import show_to_spectators
from hal import Action, RackEvent, RackInfo, Scene
from hal.scene import Panel, Row

# The buttons are dead until they have all been left alone for a moment, so that mashing skips nothing.
LEAST_TICKS, QUIET_TICKS, MOST_TICKS = 60, 45, 15 * TICKS_PER_SECOND
PAGE_TICKS = 4 * TICKS_PER_SECOND


class Result(Menu):
    """Shows how a game ended, and offers another."""

    title = "What next?"

    def __init__(self, game: GameScreen, rank: StoredRank | None, outcome: OutcomeView | None = None) -> None:
        super().__init__(game.context)
        session = game.session
        self.ui, self.session, self._rank = game.ui, session, rank
        self.replay = session.replay()
        self.outcome = outcome or OutcomeView(session, rank.rank if rank else None)
        self.crowned = session.ruleset.grandmaster(self.replay)
        self.locked, self.interruptible = True, False
        self._unsigned = rank is not None and rank.rank is not None
        self._final = game.view.draw(self.context.look, game.age)
        if len(session.players) > 1:
            self._add_to_tally()
        if self._unsigned:
            show_to_spectators(self.context, session.ruleset, session.ruleset.ranking_key(session.setup))

    def _add_to_tally(self) -> None:
        team_won = self.replay.outcome is Outcome.WON and self.replay.winner is None
        for seat, player in enumerate(self.session.players):
            self.context.night.count(
                player.rack or player.name, player.name, team_won or seat == self.replay.winner
            )

    def items(self) -> list[Item]:
        context = self.context
        several = len(self.session.players) > 1
        items = [
            Item(
                "Rematch" if several else "Play again",
                "NEW",
                "",
                lambda _: self.screens.pop(follow_up(self.ui, self.session, seed=context.new_seed())),
            ),
            Item("Leave", "BAK", "", lambda _: self.back()),
        ]
        if self._unsigned and self._rank:
            items.insert(several, Item("Sign", "SGN", "", self._sign, f"rank {self._rank.rank}"))
        if several and context.seats.queue:
            items.insert(
                0, Item("Next players", "NXT", "", lambda _: self.back(), f"{len(context.seats.queue)} wait")
            )
        return items

    def _sign(self, rack: RackInfo) -> None:
        if self._rank:
            self._unsigned, self.cursor = False, 0
            self.screens.push(Initials(self.context, self._rank, self.session))

    def back(self) -> None:
        standings = self.replay.standings
        order = sorted(range(len(standings)), key=lambda seat: (seat == self.crowned, standings[seat].lines))
        self.context.seats.note_result([self.session.players[seat].rack for seat in order])
        super().back()

    def event(self, event: RackEvent) -> None:
        if not self.locked or event.action is not Action.PRESS:
            super().event(event)

    def tick(self) -> None:
        if (self.age >= LEAST_TICKS and self.context.racks.idle >= QUIET_TICKS) or self.age >= MOST_TICKS:
            self.locked, self.interruptible = False, True

    def compose_scene(self, card: Card, panel: Panel) -> Scene:
        tally = self.context.night.tally if len(self.outcome.sheets) > 1 else None
        pages = [*self.outcome.sheets, tally] if tally else self.outcome.sheets
        sheet = pages[self.age // PAGE_TICKS % len(pages)]
        chosen = panel.rows[self.cursor]
        action = Row(sheet.note[:31]) if self.locked else replace(chosen, label=f"< {chosen.label} >")
        tracker = panel_page(Panel(sheet.title, (*sheet.rows[-5:], action)))
        panels = dict.fromkeys((pages[0], *(() if self.locked else (panel,)), sheet))
        return replace(
            self._final,
            grid=self.outcome.grid(None if self.locked else card, self.context.look, self.age),
            tracker=tracker,
            panels=tuple(panels),
            hints=(),
        )
