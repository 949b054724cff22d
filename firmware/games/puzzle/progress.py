"""Which puzzles have been solved, and the file that remembers it."""

import hashlib
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.match import Skill
from engine.puzzle.puzzle import Puzzle
from firmware.files.checking import check
from firmware.files.documents import check_version, parse_json
from firmware.files.durable import set_aside, write_durably
from firmware.files.text import MB, InputError, decode

MOST_BYTES = 4 * MB


class Mark(StrEnum):
    """How a puzzle was solved."""

    HINTED = "hinted"
    UNAIDED = "unaided"

    @property
    def words(self) -> str:
        return "solved" if self is Mark.UNAIDED else "with hint"


def fingerprint(puzzle: Puzzle) -> str:
    """Stays the same when a puzzle is renamed or moved, and changes with its hand or its picture."""
    return hashlib.sha256(" ".join((*puzzle.hand, *puzzle.well)).encode()).hexdigest()[:16]


class Progress(Struct, frozen=True):
    """Which puzzles have been solved, as the progress file holds it."""

    version: Annotated[int, Meta(ge=1)] = 1
    solved: dict[str, Mark] = {}  # by fingerprint
    endless: dict[Skill, Annotated[int, Meta(ge=0)]] = {}  # how many have been won

    def mark(self, puzzle: Puzzle) -> Mark | None:
        return self.solved.get(fingerprint(puzzle))

    def merged(self, other: "Progress") -> "Progress":
        """The better of the two in everything."""
        unaided = {key: mark for key, mark in self.solved.items() if mark is Mark.UNAIDED}
        counts = {level: max(each.endless.get(level, 0) for each in (self, other)) for level in Skill}
        return Progress(1, self.solved | other.solved | unaided, counts)


class ProgressError(Exception):
    """The file is not to be used, and must be left as it is."""


class DamagedProgress(ProgressError):
    """No version could read this file."""


def read_progress(path: Path) -> Progress:
    """Changes nothing. With no file, nothing has been solved."""
    try:
        with path.open("rb") as file:
            saved = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return Progress()
    except OSError as error:
        raise ProgressError(f"{path.name}: cannot read it: {error.strerror}") from None
    try:
        data = parse_json(decode(saved, path.name, MOST_BYTES), path.name)
        _refuse_newer(data, path.name)
        return check(data, Progress, path.name)
    except InputError as error:
        raise DamagedProgress(str(error)) from None


def _refuse_newer(data: object, name: str) -> None:
    try:
        check_version(data if isinstance(data, dict) else {}, name)
    except InputError as error:
        raise ProgressError(str(error)) from None


def sync_progress(path: Path, known: Progress) -> tuple[Progress, list[str]]:
    """Bring what is known and what is on disk together, in both places. Also returns any warnings."""
    warnings = []
    try:
        try:
            stored = read_progress(path)
        except DamagedProgress as error:
            stored = Progress()
            warnings.append(f"Puzzle progress was damaged, and is kept as {set_aside(path).name}. {error}")
        known = stored.merged(known)
        if known != stored.merged(Progress()):
            data = msgspec.json.format(msgspec.json.encode(known)) + b"\n"
            if len(data) > MOST_BYTES:
                raise ProgressError(f"{path.name} would pass its limit of {MOST_BYTES // MB} MB")
            write_durably(path, data)
    except (ProgressError, OSError) as error:
        warnings.append(f"Puzzle progress is not being kept: {getattr(error, 'strerror', error)}")
    return known, warnings
