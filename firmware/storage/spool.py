"""Changes that the database could not take, kept in files beside it until it can."""

import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from firmware.files.durable import set_aside, sync_folder, write_durably
from firmware.files.text import MB
from firmware.storage.changes import Change
from firmware.storage.store import Store

SUFFIX = ".v1"  # the version of the format; files of any other are left alone
SIZE_LIMIT = 32 * MB  # twice what the longest game needs


def waiting_files(scores: Path) -> list[Path]:
    return sorted(scores.with_name("unstored").glob(f"*{SUFFIX}"))


def _read(path: Path) -> Change | None:
    with path.open("rb") as file:
        data = file.read(SIZE_LIMIT)
    if int.from_bytes(data[:4]) == zlib.crc32(data[4:]):
        with suppress(msgspec.DecodeError):
            change: Change = msgspec.msgpack.decode(data[4:], type=Change)
            return change
    return None


def catch_up(store: Store, report: Callable[[str], None]) -> None:
    """Move whatever waits in files into the database. Raises StoreError."""
    for path in waiting_files(store.path):
        with suppress(OSError):  # another program was quicker, or the file has to wait for the next start
            change = _read(path)
            if change is None:
                report(f"A game that waited to be stored is damaged. It is kept as {set_aside(path).name}.")
            else:
                store.catch_up(change)
                path.unlink()
                sync_folder(path.parent)


class Spool:
    """Keeps one file for the newest change to each game. It is used by one thread, which it may block."""

    def __init__(self, scores: Path) -> None:
        self._folder = scores.with_name("unstored")
        self._kept: dict[str, tuple[Change, Path]] = {}

    def keep(self, key: str, change: Change) -> bool:
        """Say whether the change is in a file now."""
        if key in self._kept and self._kept[key][0] is change:
            return True
        path = self._folder / f"{time.time_ns():020}-{os.urandom(4).hex()}{SUFFIX}"
        data = msgspec.msgpack.encode(change)
        try:
            write_durably(path, zlib.crc32(data).to_bytes(4) + data)
        except OSError:
            return False
        self.forget(key)
        self._kept[key] = change, path
        return True

    def forget(self, key: str) -> None:
        if key in self._kept:
            with suppress(OSError):
                self._kept.pop(key)[1].unlink()
