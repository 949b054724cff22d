"""Writing files so that a power cut leaves either the old one or the new one, whole."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def write_durably(path: Path, data: bytes) -> None:
    """Raises OSError."""
    with writing_durably(path) as file:
        file.write(data)


@contextmanager
def writing_durably(path: Path) -> Iterator[BinaryIO]:
    """Write aside, sync, rename, sync the folder. Raises OSError."""
    if path.exists() and not path.is_file():  # a pipe or a terminal must not be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    make_folder(path.parent)
    aside = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with aside.open("wb") as file:
            with suppress(OSError):
                aside.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        aside.replace(path)
    except BaseException:
        with suppress(OSError):
            aside.unlink()
        raise
    sync_folder(path.parent)


def create_durably(path: Path, data: bytes) -> None:
    """Like `write_durably`, but raises FileExistsError where that would replace a file."""
    aside = path.with_name(f".{uuid4().hex}.new")
    write_durably(aside, data)
    try:
        try:
            os.link(aside, path)
        except OSError:  # either the name is taken, or the file system has no links, as FAT has none
            path.touch(exist_ok=False)
            aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)
    sync_folder(path.parent)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing has yet. Raises OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    sync_folder(path.parent)
    return kept
