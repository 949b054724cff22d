"""Storing a finished puzzle as a new file among the user's own. It blocks on the disk."""

import re
import unicodedata
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from engine.puzzle.draft import Draft
from engine.puzzle.puzzle import MOST_NAME, Puzzle
from firmware.files.folders import toml_name
from firmware.files.text import InputError
from firmware.games.puzzle.file import puzzle_text
from firmware.games.puzzle.library import MOST_OWN_PUZZLES, add_puzzle, read_own
from firmware.settings.paths import DataPaths

OWNERS_ROOM = 100  # guests may not use the last so many places in the folder
_UNNAMED = "Puzzle"
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows has no files of these names


class Saved(NamedTuple):
    """A puzzle as it is stored, and the name of its file."""

    puzzle: Puzzle
    file: str
    new: bool  # False if the very same puzzle was there already


def is_saved_as(draft: Draft, puzzle: Puzzle) -> bool:
    """A draft with no name matches a puzzle of any name."""
    return (draft.hand, draft.well) == (puzzle.hand, puzzle.well) and draft.name in ("", puzzle.name)


def _stem(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:MOST_NAME] or "puzzle"
    return f"puzzle-{stem}" if _RESERVED.fullmatch(stem) else stem


def _free_name(wanted: str, taken: set[str]) -> str:
    """After "Cave" come "Cave 2" and "Cave 3"."""
    if wanted and wanted.casefold() not in taken:
        return wanted
    base = re.sub(r" \d+$", "", wanted)[: MOST_NAME - 4] or _UNNAMED
    names = (f"{base} {number}" for number in count(2 if wanted else 1))
    return next(name for name in names if name.casefold() not in taken)


def save_draft(paths: DataPaths, draft: Draft, *, guest: bool) -> Saved | InputError:
    """No file is ever replaced: a name that is taken gets a number. Returns the fault if it cannot save."""
    files = read_own(paths.puzzles)
    for file in files:
        if file.content and is_saved_as(draft, file.content):
            return Saved(file.content, file.path.name, new=False)
    if guest and len(files) >= MOST_OWN_PUZZLES - OWNERS_ROOM:
        return InputError("The table has no room for more puzzles from guests.")
    name = _free_name(draft.name, {file.content.name.casefold() for file in files if file.content})
    taken = {toml_name(file.path.name).casefold() for file in files}
    names = (f"{_stem(name)}-{number}.toml" if number > 1 else f"{_stem(name)}.toml" for number in count(1))
    puzzle = replace(draft, name=name).puzzle()
    try:
        path = add_puzzle(
            paths, next(each for each in names if each not in taken), puzzle_text(puzzle).encode()
        )
    except InputError as error:
        return error
    return Saved(puzzle, path.name, new=True)
