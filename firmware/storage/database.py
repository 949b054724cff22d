"""Opening the SQLite file: its schema, its version, and what to do when it is damaged."""

import sqlite3
from pathlib import Path

from firmware.files.durable import make_folder, set_aside, sync_folder

SCHEMA_VERSION = 1
APPLICATION_ID = 0x54584C31  # "TXL1"
BUSY_SECONDS = 10.0  # how long a command waits for another program's lock
TABLE_BUSY_SECONDS = 1.0  # the table tries again later instead

# Release 1.0.0 refuses a higher schema version, and an owner may roll back to it. So the version stays for as
# long as tables are only added. `boards`, `saved` and `saved_events` are kept for that release.
_TABLES = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, mode TEXT NOT NULL, board TEXT NOT NULL, seed INTEGER NOT NULL,
    score INTEGER NOT NULL, lines INTEGER NOT NULL, ticks INTEGER NOT NULL, outcome TEXT NOT NULL,
    initials TEXT NOT NULL DEFAULT '', rank_order INTEGER, played_at TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS rankings ON games (mode, board, rank_order, id) WHERE rank_order IS NOT NULL;
CREATE TABLE IF NOT EXISTS boards (mode TEXT, board TEXT, PRIMARY KEY (mode, board)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS replays (
    game INTEGER PRIMARY KEY REFERENCES games, head TEXT NOT NULL, events BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS saved (
    token TEXT PRIMARY KEY, setup TEXT NOT NULL, players TEXT NOT NULL, ticks INTEGER NOT NULL,
    length INTEGER NOT NULL, engine INTEGER NOT NULL, snapshot BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS saved_events (start INTEGER PRIMARY KEY, events BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS saves (
    token TEXT PRIMARY KEY, serial INTEGER NOT NULL, setup TEXT NOT NULL, players TEXT NOT NULL,
    handed TEXT NOT NULL, ticks INTEGER NOT NULL, length INTEGER NOT NULL, events_crc INTEGER NOT NULL,
    crc INTEGER NOT NULL, snapshot_crc INTEGER NOT NULL, snapshot BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS save_events (
    token TEXT NOT NULL, start INTEGER NOT NULL, events BLOB NOT NULL, PRIMARY KEY (token, start)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS receipts (game INTEGER PRIMARY KEY, token TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS receipts_by_token ON receipts (token)
"""


class StoreError(Exception):
    """The store cannot do what was asked. The message is for people."""


class Damaged(StoreError):
    """The file is not a score database that any version could read."""


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path, create: bool) -> sqlite3.Connection:
    """Without `create`, a store that does not exist yet reads as an empty one."""
    if create:
        make_folder(path.parent)
    elif not path.exists() or not path.stat().st_size:
        return _prepare(sqlite3.connect(":memory:", check_same_thread=False), path)
    new = not path.exists()
    patience = TABLE_BUSY_SECONDS if create else BUSY_SECONDS
    connection = sqlite3.connect(path, timeout=patience, check_same_thread=False)
    try:
        _prepare(connection, path)
        if new:
            sync_folder(path.parent)
    except BaseException:
        connection.close()
        raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    version, owner, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise Damaged(f"{path} is another program's database")
    if version > SCHEMA_VERSION:
        raise StoreError(
            f"{path} is from a newer Tetrix XL (schema {version}; this one reads {SCHEMA_VERSION}) "
            "and is left untouched. Upgrade to use it"
        )
    # Truncating the journal is synced; deleting it, the default, is not, and a cut could undo the commit.
    connection.execute("PRAGMA journal_mode = TRUNCATE")
    connection.execute("PRAGMA synchronous = FULL")
    if not tables:
        with connection:
            begin_writing(connection)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def begin_writing(connection: sqlite3.Connection) -> None:
    """Begin a transaction, and add any table that an older release never made or that someone dropped."""
    connection.execute("BEGIN IMMEDIATE")
    for statement in _TABLES.split(";"):
        connection.execute(statement)


def has_tables(connection: sqlite3.Connection, *names: str) -> bool:
    return set(names) <= {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def set_aside_with_journal(path: Path) -> Path:
    kept = set_aside(path)
    journal = path.with_name(f"{path.name}-journal")
    if journal.exists():
        journal.rename(kept.with_name(f"{kept.name}-journal"))
    return kept
