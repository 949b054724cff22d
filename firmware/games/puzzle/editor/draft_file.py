"""The file that keeps unfinished puzzles through a power cut."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.puzzle.draft import Draft
from engine.puzzle.puzzle import HEIGHT, MOST_MOVE, MOST_NAME, MOST_NOTE, MOST_PIECES, WIDTH
from engine.shapes import SHAPES
from firmware.files.checking import check
from firmware.files.documents import check_version, parse_json
from firmware.files.durable import set_aside, write_durably
from firmware.files.text import KB, InputError, decode, plain

MOST_BYTES = 256 * KB  # room for two drafts with the longest solutions that a puzzle may have
_NOT_KEPT = "Unfinished puzzles are kept until the table stops, and no longer."


class _Draft(Struct):
    name: Annotated[str, Meta(max_length=MOST_NAME)] = ""
    hand: Annotated[list[str], Meta(max_length=MOST_PIECES)] = []
    well: Annotated[list[str], Meta(max_length=HEIGHT)] = []
    note: Annotated[str, Meta(max_length=MOST_NOTE)] = ""
    solution: Annotated[list[Annotated[str, Meta(max_length=MOST_MOVE)]], Meta(max_length=MOST_PIECES)] = []


class _File(Struct):
    version: Annotated[int, Meta(ge=1)]
    table: _Draft
    guests: _Draft


class NewerFile(InputError):
    """A later version wrote this file."""


def _draft(stored: _Draft, name: str) -> Draft:
    if any(piece not in SHAPES for piece in stored.hand):
        raise InputError(f"{name}: hand: it has an unknown piece")
    if any(len(row) != WIDTH or row.strip(".#") for row in stored.well):
        raise InputError(f"{name}: well: each row must be {WIDTH} cells of '.' and '#'")
    solution = tuple(plain(move) for move in stored.solution if move.strip())
    return Draft(plain(stored.name), tuple(stored.hand), tuple(stored.well), plain(stored.note), solution)


def parse_drafts(data: bytes, name: str) -> tuple[Draft, Draft]:
    """Return the table's draft and the guests'. Raises InputError."""
    document = parse_json(decode(data, name, MOST_BYTES), name)
    try:
        check_version(document if isinstance(document, dict) else {}, name)
    except InputError as error:
        raise NewerFile(str(error)) from None
    file = check(document, _File, name)
    return _draft(file.table, name), _draft(file.guests, name)


def _read(path: Path) -> tuple[Draft, Draft]:
    if not path.exists():
        return Draft(), Draft()
    if not path.is_file():  # a pipe would never answer
        raise InputError(f"{path.name}: this is not a file")
    with path.open("rb") as file:
        return parse_drafts(file.read(MOST_BYTES + 1), path.name)


def read_drafts(path: Path) -> tuple[tuple[Draft, Draft], list[str]]:
    """Return the table's draft and the guests', and any warning. A damaged file is moved aside."""
    try:
        try:
            return _read(path), []
        except NewerFile as error:
            warning = f"{_NOT_KEPT} {error}"
        except InputError as error:
            warning = f"An unfinished puzzle was damaged, and is kept as {set_aside(path).name}. {error}"
    except OSError as error:
        warning = f"{_NOT_KEPT} {path.name}: {error.strerror}"
    return (Draft(), Draft()), [warning]


def write_drafts(path: Path, table: Draft, guests: Draft) -> list[str]:
    """Return any warning. Only a file that this version can read is ever replaced."""
    try:
        _read(path)
        document = {"version": 1, "table": table, "guests": guests}
        write_durably(path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")
    except InputError as error:
        return [f"{_NOT_KEPT} {error}"]
    except OSError as error:
        return [f"{_NOT_KEPT} {path.name}: {error.strerror}"]
    return []
