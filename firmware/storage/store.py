"""The questions that are put to the score database. Every call may block on the disk."""

import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from engine.replay import Replay
from firmware.files.documents import parse_json
from firmware.storage import games, replays, saves, snapshots
from firmware.storage.changes import AddGame, Change, Discard, Save, Sign
from firmware.storage.database import (
    Damaged,
    StoreError,
    begin_writing,
    connect,
    is_damage,
    set_aside_with_journal,
)
from firmware.storage.records import Checkpoint, Entry, Finished, StoredRank

T = TypeVar("T")
MOST_NAMED = 3  # skipped rows that the table warns of; `scores --all` names them all


def _no_such(game: int) -> StoreError:
    return StoreError(f"there is no game {game}; `tetrix-xl scores --all` lists them")


class Store:
    """The score database: finished games, their replays, and the games in progress."""

    def __init__(self, path: Path, report: Callable[[str], None] | None = None) -> None:
        """With `report` the store is the table's own: it is created if need be, and a damaged file is set
        aside and reported. Without, nothing is created or moved. Every method raises StoreError."""
        self.path = path
        self.skipped: list[str] = []  # a sentence on each row that could not be read
        self._report = report
        self._connection: sqlite3.Connection | None = None
        self._copies: dict[str, str] = {}  # the new token of each game whose save another program owns

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            if self._connection is None:
                self._connection = connect(self.path, create=self._report is not None)
            with self._connection:
                return work(self._connection)
        except sqlite3.Error as error:
            self.close()
            if is_damage(error):
                raise Damaged(f"{self.path} is damaged: {error}") from None
            raise StoreError(f"cannot use {self.path}: {error}") from None
        except OSError as error:
            raise StoreError(f"cannot use {self.path}: {error.strerror}") from None

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return self._attempt(work)
        except Damaged as damage:
            if self._report is None:
                raise
            try:
                kept = set_aside_with_journal(self.path)
            except OSError as error:
                raise StoreError(f"{damage}, and cannot be set aside: {error.strerror}") from None
            self._report(f"The score file was damaged. It is kept as {kept.name}, and a new one is begun.")
            return self._attempt(work)

    def _in_transaction(
        self, begin: Callable[[sqlite3.Connection], object], work: Callable[[sqlite3.Connection], T]
    ) -> T:
        def whole(db: sqlite3.Connection) -> T:
            begin(db)
            return work(db)

        return self._transact(whole)

    def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return self._in_transaction(lambda db: db.execute("BEGIN"), work)

    def _write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return self._in_transaction(begin_writing, work)

    def _skip(self, text: str) -> None:
        if text not in self.skipped:
            self.skipped.append(text)
            if self._report is not None and len(self.skipped) <= MOST_NAMED:
                self._report(text)

    def apply(self, change: Change) -> StoredRank | None:
        """Make one change, whole or not at all. The answer is the rank of a game that was added."""
        return self._write(lambda db: self._apply(db, change))

    def catch_up(self, change: Change) -> None:
        """Make a change that an earlier run left behind, unless the database has moved past it."""

        def work(db: sqlite3.Connection) -> None:
            if not (isinstance(change, Save) and saves.is_stale(db, change)):
                self._apply(db, change)

        copies, self._copies = self._copies, {}
        try:
            self._write(work)
        finally:
            self._copies = copies

    def rehearse(self, game: Finished) -> None:
        """Store a game and take it back, to find out whether that would work."""

        def work(db: sqlite3.Connection) -> None:
            self._add(db, AddGame.of(game))
            db.rollback()

        self._write(work)

    def _apply(self, db: sqlite3.Connection, change: Change) -> StoredRank | None:
        match change:
            case AddGame():
                return self._add(db, change)
            case Save():
                saves.write(db, self._own_token(db, change), change)
            case Discard(token):
                saves.drop(db, self._copies.get(token, token))
            case Sign(game, initials):
                db.execute("UPDATE games SET initials = ? WHERE id = ?", (initials, game))
        return None

    def _own_token(self, db: sqlite3.Connection, game: AddGame | Save) -> str:
        """When two programs resume one save, the first to write owns it, and the other gets a copy."""
        token = self._copies.get(game.token, game.token)
        if saves.has_diverged(db, token, game.ticks, game.events):
            token = self._copies[game.token] = os.urandom(8).hex()
            if self._report is not None:
                self._report("Another program has resumed this game too. Here it goes on as a copy.")
        return token

    def _add(self, db: sqlite3.Connection, game: AddGame) -> StoredRank:
        number = games.stored_as(db, game.token, game)
        if number is None:
            saves.drop(db, self._own_token(db, game))
            number = games.insert(db, game.token, game)
        best = [entry.id for entry in games.ranking(db, self._skip, game.mode, game.board)]
        return StoredRank(number, best.index(number) + 1 if number in best else None)

    def add(self, game: Finished) -> StoredRank:
        """Store a game and drop its save in one step, so that it can be neither lost nor doubled."""
        change = AddGame.of(game)
        return self._write(lambda db: self._add(db, change))

    def sign(self, game: int, initials: str) -> None:
        self.apply(Sign(game, initials))

    def erase(self, game: int) -> None:
        """Remove a game and its replay. Its id is not used again."""

        def work(db: sqlite3.Connection) -> None:
            if not games.erase(db, game):
                raise _no_such(game)

        self._write(work)

    def leaderboards(self) -> list[tuple[str, str]]:
        """Return each pair of a mode and a ranking key that has a ranked game."""
        return self._read(lambda db: games.leaderboards(db, self._skip))

    def ranking(self, mode: str, ranking_key: str) -> list[Entry]:
        return self._read(lambda db: games.ranking(db, self._skip, mode, ranking_key))

    def entries(self) -> list[Entry]:
        return self._read(lambda db: games.entries(db, self._skip))

    def newest(self, most: int) -> list[Entry]:
        """Return the last games that were stored, the newest first."""
        return self._read(lambda db: games.newest(db, self._skip, most))

    def replay(self, game: int) -> Replay:
        """Raises InputError too, if the game is from a newer version or of a mode that is unknown."""
        query = (
            "SELECT CAST(head AS TEXT), CAST(events AS BLOB) FROM games LEFT JOIN replays ON game = id"
            " WHERE id = ?"
        )
        found = self._read(lambda db: db.execute(query, (game,)).fetchall())
        if not found:
            raise _no_such(game)
        name, (head, events) = f"game {game}", found[0]
        try:
            log = snapshots.unpack_log(zlib.decompress(events or b""))
        except (zlib.error, ValueError):
            raise StoreError(f"the replay of {name} is damaged or missing") from None
        return replays.from_head(parse_json(head or "", name), log, name)

    def saves(self) -> list[str]:
        """Return the token of each game in progress, the newest first."""
        return self._read(saves.tokens)

    def checkpoint(self, token: str | None = None) -> Checkpoint | None:
        """Return a game in progress, by default the newest. Raises InputError too, if it cannot be read."""

        def work(db: sqlite3.Connection) -> Checkpoint | None:
            wanted = saves.tokens(db) if token is None else [token]
            return saves.read(db, wanted[0]) if wanted else None

        return self._read(work)

    def renew_snapshot(self, point: Checkpoint) -> None:
        """Give a save a snapshot that this engine can use, without making it any newer."""
        self._write(lambda db: saves.renew_snapshot(db, Save.of(point)))

    def copy_to(self, path: Path) -> None:
        """Write the database as it is at one moment to a new file, even while a table is playing. The copy
        is not synced."""
        if path.exists():
            raise StoreError(f"cannot copy the scores to {path}: it exists already")

        def work(db: sqlite3.Connection) -> None:
            db.execute("SELECT 1 FROM sqlite_master").fetchall()  # takes the lock, or gives up in time
            try:
                with closing(sqlite3.connect(path)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    copy.execute("PRAGMA synchronous = OFF")  # or the table would be locked out for longer
                    db.backup(copy)
            except sqlite3.Error as error:
                path.unlink(missing_ok=True)
                raise StoreError(f"cannot copy the scores to {path}: {error}") from None

        self._read(work)
