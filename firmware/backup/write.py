"""Writing a backup. It only reads the data folder, so the table may be in play."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from firmware.backup.format import (
    DRAFT,
    FOLDER_LIMITS,
    GAME_NIGHT,
    LED_MAP,
    MANIFEST,
    MOST_FILES,
    PROGRESS,
    SCORES,
    SETTINGS,
    Manifest,
    check_data,
    place_of,
    size_limit,
)
from firmware.backup.scores import check_scores, copy_scores
from firmware.files.folders import is_toml
from firmware.files.text import InputError, check_size, read_bytes
from firmware.settings import file
from firmware.settings.paths import DataPaths


@dataclass(slots=True)
class Written:
    """The parts that a backup holds, and why each other part was left out."""

    parts: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A part that cannot be read must not cost the others, least of all on a dying card."""
        try:
            yield
        except InputError as error:
            self.left_out.append(str(error))


def write_backup(paths: DataPaths, stream: BinaryIO) -> Written:
    """Write a zip file to a stream, which need not be able to seek and is left open.

    It blocks on the disk, and raises OSError if the stream cannot be written.
    """
    written = Written()
    with ZipFile(stream, "w") as archive:
        with written.attempt():
            if _has_content(paths.scores):
                _add_scores(archive, paths.scores)
                written.parts.append(SCORES)
        for part, path in _sources(paths, written):
            with written.attempt():
                if len(written.parts) >= MOST_FILES:
                    raise InputError(f"{path}: a backup holds at most {MOST_FILES:,} files")
                archive.writestr(_member(part), _checked_bytes(part, path))
                written.parts.append(part)
        manifest = Manifest("tetrix-xl-backup", 1, tuple(written.parts))
        archive.writestr(_member(MANIFEST), msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    return written


def _member(part: str) -> ZipInfo:
    """It has no date, because a Pi has no clock battery."""
    member = ZipInfo(part)
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o100644 << 16
    return member


def _has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def _add_scores(archive: ZipFile, path: Path) -> None:
    with TemporaryDirectory(prefix="tetrix-xl-") as scratch:
        copy = Path(scratch, SCORES)
        try:
            copy_scores(path, copy)
        except sqlite3.Error as error:
            raise InputError(f"{path}: cannot copy it: {error}") from None
        check_size(copy.stat().st_size, str(path), size_limit(SCORES) or 0)
        check_scores(copy, str(path))
        with copy.open("rb") as source, archive.open(_member(SCORES), "w") as target:
            shutil.copyfileobj(source, target)


def _sources(paths: DataPaths, written: Written) -> Iterator[tuple[str, Path]]:
    """Only files of known kinds are listed, so that no code or key of this table can get into a backup."""
    for part in (SETTINGS, PROGRESS, DRAFT, GAME_NIGHT):
        with written.attempt():
            if _has_content(place_of(part, paths)):
                yield part, place_of(part, paths)
    with written.attempt():
        if SETTINGS in written.parts and (name := file.read(paths.config).settings.leds.map):
            yield LED_MAP, paths.config.parent / name
    for folder in FOLDER_LIMITS:
        try:
            names = sorted(path.name for path in (paths.data / folder).iterdir())
        except FileNotFoundError:
            continue
        except OSError as error:
            written.left_out.append(f"{paths.data / folder}: cannot read it: {error.strerror}")
            continue
        for name in names:
            if is_toml(name) and name[0] != ".":
                yield f"{folder}/{name}", paths.data / folder / name


def _checked_bytes(part: str, path: Path) -> bytes:
    limit = size_limit(part)
    if limit is None:
        raise InputError(f"{path}: a backup cannot hold a file of that name; rename it")
    if not _is_file(path):  # a pipe would never answer
        raise InputError(f"{path}: it is missing, or not a file")
    if "/" in part and not is_toml(path.resolve().name):
        raise InputError(f"{path}: it is a link to a file of another kind")
    data = read_bytes(path, limit)
    check_data(part, data)
    return data
