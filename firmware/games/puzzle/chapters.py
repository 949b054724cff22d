"""The puzzles that come with the game. A chapter is a folder of `shipped/`, and its files are numbered."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.puzzle.puzzle import Puzzle
from engine.puzzle.technique import Technique
from firmware.games.puzzle.file import read_puzzle

_SHIPPED = Path(__file__).with_name("shipped")


@dataclass(frozen=True, slots=True)
class Chapter:
    """A group of shipped puzzles that teach one thing."""

    title: str
    code: str  # three letters for the grid
    icon: str
    about: str
    needs: Technique = Technique.NONE  # none of its puzzles can be won without this

    @property
    def files(self) -> list[Path]:
        return sorted((_SHIPPED / self.title.lower().replace(" ", "-")).glob("*.toml"))


CHAPTERS = (
    Chapter("First Light", "ABC", "sun", "Move, turn and drop."),
    Chapter("Mosaics", "MOS", "grid", "Several pieces share one hollow."),
    Chapter("Digs", "DIG", "down", "Clear rows to reach what lies beneath.", Technique.DIG),
    Chapter("Hold", "HLD", "box", "The hand comes in the wrong order.", Technique.HOLD),
    Chapter("Tucks", "TUK", "swap", "Lower a piece, then slide it.", Technique.TUCK),
    Chapter("Spins", "SPN", "turns", "Lower a piece, then turn it.", Technique.SPIN),
    Chapter("Kicks", "KIK", "back", "Turns that only fit a cell further on.", Technique.KICK),
    Chapter("Scaffolds", "SCF", "stairs", "Build with blocks that will stay.", Technique.SCAFFOLD),
    Chapter("Pentominoes", "PEN", "piece", "Five cells to a piece."),
    Chapter("XL Clears", "XL", "star", "Five or six rows at once.", Technique.XL_CLEAR),
    Chapter("Masterworks", "MAS", "crown", "Long hands, and pieces of every size."),
)


@cache
def shipped_files() -> dict[str, Path]:
    """By the names that the command line takes, such as `t-slot`, in the order of play."""
    return {path.stem.partition("-")[2]: path for chapter in CHAPTERS for path in chapter.files}


@cache
def puzzles_of(chapter: Chapter) -> tuple[Puzzle, ...]:
    return tuple(map(read_puzzle, chapter.files))
