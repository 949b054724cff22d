"""The seats of a game that users' own bots play."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from engine.buttons import Button
from engine.match import Match, Skill
from engine.xl.match import XlMatch
from firmware.storage.records import Player


@dataclass(frozen=True, slots=True)
class BotFile:
    """The Python file of a bot. With `lockstep` the game waits for each answer, and so always goes alike."""

    path: Path
    lockstep: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class BotPlayer(Player):
    """A player whose moves come from a file. It is never stored, so no saved game names code to run."""

    file: BotFile


class BotSeat:
    """Plays one seat with a bot from a file. When the bot fails, the seat resigns and `forfeits` is told."""

    def __init__(
        self, match: Match, seat: int, skill: Skill, seed: int, file: BotFile, forfeits: list[str]
    ) -> None:
        # Few tables need these, so they stay off the way to the first frame.
        from engine.xl.own_bot import OwnBot
        from firmware.play.bot_process import BotProcess, Forfeit

        self._name, self._forfeits, self._failure = f"{file.path.name} (P{seat + 1})", forfeits, Forfeit
        self._process = BotProcess(file.path, f"{seed} {seat}", file.lockstep)
        self._bot: OwnBot | None = OwnBot(cast(XlMatch, match), seat, skill, self._process)

    def taps(self) -> Iterator[Button]:
        try:
            yield from self._bot.taps() if self._bot else ()
        except self._failure as forfeit:
            self._forfeits.append(f"The bot {self._name} forfeits: it {forfeit}")
            self.close()
            yield Button.RESIGN

    def close(self) -> None:
        self._bot = None
        self._process.close()
