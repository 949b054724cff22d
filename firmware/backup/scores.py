"""Copying and checking the score database, whatever its tables are."""

import sqlite3
from contextlib import closing
from pathlib import Path

from firmware.files.text import InputError
from firmware.storage.database import APPLICATION_ID, SCHEMA_VERSION

WAIT_SECONDS = 10  # for another program's write to end


def _open(path: Path, mode: str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", timeout=WAIT_SECONDS, uri=True))


def _give_up_when_locked(status: int, remaining: int, total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would try again for ever
        raise sqlite3.OperationalError("another program holds the database")


def copy_scores(source: Path, target: Path) -> None:
    """Copy in one transaction, so that a game which is being stored is wholly in the copy or not at all.
    Raises sqlite3.Error, and `target` is then as it was."""
    # The source is not opened read-only, because the journal that a power cut left may have to be undone.
    with _open(source, "rw") as old, _open(target, "rwc") as new:
        new.execute("PRAGMA synchronous = EXTRA")
        old.backup(new, progress=_give_up_when_locked)


def check_scores(path: Path, name: str) -> None:
    """Raises InputError unless this is a whole score database that this release can open."""
    try:
        with _open(path, "rw") as database:
            (owner,) = database.execute("PRAGMA application_id").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if owner != APPLICATION_ID:
                raise InputError(f"{name}: this is not a Tetrix XL score database")
            if version > SCHEMA_VERSION:
                raise InputError(
                    f"{name}: it is from a newer Tetrix XL (schema {version}). Upgrade to use it"
                )
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            database.execute("SELECT count(*) FROM games")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise InputError(f"{name}: it is damaged: {verdict}")
