"""All the puzzles that a table offers, and how far its players have come. No call waits for the disk."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from engine.match import Skill
from engine.puzzle.puzzle import Puzzle, PuzzleOptions
from firmware.files.text import InputError
from firmware.games.puzzle.chapters import CHAPTERS, Chapter, puzzles_of
from firmware.games.puzzle.file import read_puzzle
from firmware.games.puzzle.progress import Mark, Progress, fingerprint, sync_progress
from firmware.storage.folder import DataFolder

MOST_OWN_PUZZLES = 500


class OwnFile(NamedTuple):
    """A file in the user's puzzle folder, with its puzzle or its fault."""

    path: Path
    puzzle: Puzzle | None
    fault: str = ""


def read_own(folder: Path) -> list[OwnFile]:
    """Each file stands alone, so that a bad one hides no other."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != "."]
    except FileNotFoundError:
        return []
    except OSError as error:
        return [OwnFile(folder, None, f"{folder}: cannot read it: {error.strerror}")]
    paths.sort(key=lambda path: path.name.casefold())
    files = [_own_file(path) for path in paths[:MOST_OWN_PUZZLES]]
    if len(paths) > MOST_OWN_PUZZLES:
        fault = f"{folder}: it has {len(paths):,} puzzles; only the first {MOST_OWN_PUZZLES} are read"
        files.append(OwnFile(folder, None, fault))
    return files


def _own_file(path: Path) -> OwnFile:
    try:
        if path.exists() and not path.is_file():  # a pipe would never answer
            raise InputError(f"{path}: this is not a file")
        return OwnFile(path, read_puzzle(path))
    except (InputError, OSError) as error:
        return OwnFile(path, None, str(error))


class PuzzleLibrary:
    """The shipped puzzles, the user's own, and which of them are solved."""

    def __init__(self, folder: DataFolder) -> None:
        self.chapters: dict[Chapter, tuple[Puzzle, ...]] = dict.fromkeys(CHAPTERS, ())
        self.own: list[OwnFile] = []
        self.progress = Progress()
        self.changes = 0  # counts up whenever any of the three may be different
        self._paths, self._jobs, self._alerts = folder.paths, folder.jobs, folder.alerts

    def refresh(self) -> None:
        """Read it all, or read it again. That is done before any job that is asked for later."""
        self._jobs.run(self._read)
        self._sync()

    @property
    def shipped(self) -> list[Puzzle]:
        return [puzzle for puzzles in self.chapters.values() for puzzle in puzzles]

    def first_unsolved(self) -> Puzzle | None:
        return next((puzzle for puzzle in self.shipped if not self.progress.mark(puzzle)), None)

    def after(self, puzzle: Puzzle) -> Puzzle | None:
        """The next one in the chapters, or among the user's own."""
        for row in (self.shipped, [file.puzzle for file in self.own if file.puzzle]):
            if puzzle in row[:-1]:
                return row[row.index(puzzle) + 1]
        return None

    def record(self, options: PuzzleOptions, mark: Mark) -> None:
        """A win. It is stored once all that came before has been read, so that counts go on from there."""
        self._sync(lambda known: _with_win(known, options.puzzle, options.endless, mark))

    def _read(self) -> None:
        self.chapters = {chapter: puzzles_of(chapter) for chapter in CHAPTERS}
        self.own = read_own(self._paths.puzzles)

    def _sync(self, change: Callable[[Progress], Progress] | None = None) -> None:
        def job() -> list[str]:
            path = self._paths.puzzle_progress
            self.progress, warnings = sync_progress(path, self.progress)
            if change is not None:
                self.progress, more = sync_progress(path, change(self.progress))
                warnings += more
            return warnings

        self._jobs.run(job, self._tell)

    def _tell(self, warnings: list[str]) -> None:
        self.changes += 1
        self._alerts.warn_once(*warnings)


def _with_win(known: Progress, puzzle: Puzzle, endless: Skill | None, mark: Mark) -> Progress:
    if endless is None:
        return known.merged(Progress(solved={fingerprint(puzzle): mark}))
    return known.merged(Progress(endless={endless: known.endless.get(endless, 0) + 1}))
