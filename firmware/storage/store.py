"""The questions that are put to the score database. Every call may block on the disk."""

import json
import sqlite3
import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.replay import Replay
from firmware.files.checking import check
from firmware.files.documents import parse_json
from firmware.storage import replays, snapshots
from firmware.storage.database import Damaged, StoreError, connect, is_damage, set_aside_with_journal
from firmware.storage.records import Checkpoint, Entry, Finished, Player, StoredRank

T = TypeVar("T")
RANKS = 10

_ENTRY = (
    "SELECT id, mode, board, seed, score, lines, ticks, outcome, initials, rank_order IS NOT NULL, played_at"
    " FROM games"
)
_RANKING = " WHERE mode = ? AND board = ? AND rank_order IS NOT NULL ORDER BY rank_order, id LIMIT ?"


def _entries(rows: list[Any]) -> list[Entry]:
    return [Entry(*row[:9], bool(row[9]), row[10]) for row in rows]  # type: ignore[call-arg]


class Store:
    """The score database: finished games, their replays, and the game in progress."""

    def __init__(self, path: Path, report: Callable[[str], None] | None = None) -> None:
        """With `report` the store is the table's own: it is created if need be, and a damaged file is set
        aside and reported. Without, nothing is created or moved. Every method raises StoreError."""
        self.path = path
        self._report = report
        self._connection: sqlite3.Connection | None = None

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

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._transact(lambda db: db.execute(query, values).fetchall())

    def add(self, game: Finished) -> StoredRank:
        """Store a game and drop its checkpoint in one step, so that it can be neither lost nor doubled."""
        replay, mode = game.replay, game.replay.setup.mode
        now = datetime.now(UTC).isoformat(timespec="seconds")
        row = (
            mode,
            game.ranking_key,
            replay.setup.seed,
            game.score,
            game.lines,
            replay.ticks,
            replay.outcome,
        )
        head, events = json.dumps(replays.head(replay)), zlib.compress(replay.log.packed.tobytes())

        def work(db: sqlite3.Connection) -> StoredRank:
            ((number,),) = db.execute(
                "INSERT INTO games (mode, board, seed, score, lines, ticks, outcome, rank_order, played_at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (*row, game.order, now),
            )
            db.execute("INSERT INTO replays VALUES (?, ?, ?)", (number, head, events))
            self._drop_checkpoint(db, game.token)
            if game.order is not None:
                db.execute("INSERT OR IGNORE INTO boards VALUES (?, ?)", (mode, game.ranking_key))
            best = [each for (each,) in db.execute("SELECT id FROM games" + _RANKING, (*row[:2], RANKS))]
            return StoredRank(number, best.index(number) + 1 if number in best else None)

        return self._transact(work)

    def sign(self, game: int, initials: str) -> None:
        self._rows("UPDATE games SET initials = ? WHERE id = ?", initials, game)

    def leaderboards(self) -> list[tuple[str, str]]:
        """Return each pair of a mode and a ranking key that has a ranked game."""
        return self._rows("SELECT mode, board FROM boards")

    def ranking(self, mode: str, ranking_key: str) -> list[Entry]:
        return _entries(self._rows(_ENTRY + _RANKING, mode, ranking_key, RANKS))

    def entries(self) -> list[Entry]:
        return _entries(self._rows(_ENTRY + " ORDER BY id"))

    def replay(self, game: int) -> Replay:
        """Raises InputError too, if the game is from a newer version."""
        found = self._rows("SELECT head, events FROM replays WHERE game = ?", game)
        if not found:
            raise StoreError(f"there is no game {game}; `tetrix-xl scores --all` lists them")
        name = f"game {game}"
        try:
            log = snapshots.unpack_log(zlib.decompress(found[0][1]))
        except (zlib.error, ValueError):
            raise StoreError(f"the replay of {name} is damaged") from None
        return replays.from_head(parse_json(found[0][0], name), log, name)

    def save_checkpoint(self, point: Checkpoint) -> None:
        """Only the events since the last one are written, which spares the SD card in a long game."""
        players = msgspec.json.encode(point.players).decode()
        row = (players, point.ticks, len(point.events), snapshots.engine_stamp(), point.snapshot, point.token)

        def work(db: sqlite3.Connection) -> None:
            db.execute("BEGIN IMMEDIATE")
            known = db.execute("SELECT length FROM saved WHERE token = ?", (point.token,)).fetchone()
            start = known[0] if known else 0
            if not start:
                setup = json.dumps(replays.setup_data(point.setup))
                db.execute("DELETE FROM saved")
                db.execute("DELETE FROM saved_events")
                db.execute("INSERT INTO saved VALUES (?, ?, '', 0, 0, 0, '')", (point.token, setup))
            db.execute("REPLACE INTO saved_events VALUES (?, ?)", (start, point.events[start:]))
            db.execute(
                "UPDATE saved SET (players, ticks, length, engine, snapshot) = (?, ?, ?, ?, ?)"
                " WHERE token = ?",
                row,
            )

        self._transact(work)

    def checkpoint(self) -> Checkpoint | None:
        """Raises InputError too, if the game is from a newer version."""

        def work(db: sqlite3.Connection) -> tuple[Any, bytes]:
            db.execute("BEGIN")
            row = db.execute("SELECT token, setup, players, ticks, engine, snapshot FROM saved").fetchone()
            return row, b"".join(e for (e,) in db.execute("SELECT events FROM saved_events ORDER BY start"))

        row, events = self._transact(work)
        if row is None:
            return None
        token, setup, players, ticks, engine, snapshot = row
        name = "the saved game"
        return Checkpoint(
            token,
            replays.read_setup(parse_json(setup, name), name),
            tuple(check(player, Player, name) for player in parse_json(players, name)),
            ticks,
            events,
            snapshot if engine == snapshots.engine_stamp() else b"",
        )

    def discard_checkpoint(self, token: str) -> None:
        self._transact(lambda db: self._drop_checkpoint(db, token))

    @staticmethod
    def _drop_checkpoint(db: sqlite3.Connection, token: str) -> None:
        if db.execute("DELETE FROM saved WHERE token = ?", (token,)).rowcount:
            db.execute("DELETE FROM saved_events")
