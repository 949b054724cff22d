"""Puzzle files and piece sets, as people type and save them."""

import codecs
import re
from pathlib import Path

import pytest

from engine.puzzle.puzzle import Puzzle
from engine.rng import Rng
from engine.xl.bag import CustomPiece, CustomSet
from firmware.files.text import InputError
from firmware.games.puzzle.file import puzzle_text, read_puzzle
from firmware.games.puzzle.library import MOST_OWN_PUZZLES, read_own
from firmware.games.xl.piece_sets import read_piece_set
from tests.engine.puzzle.playing import wins

PUZZLE = '''name = "Café"
hand = ["T4", "P5m"]
well = """
####..######
###...######
............
"""
'''
PIECES = '''name = "Minis"
[[pieces]]
name = "Dot"
picture = "#"
colour = "#ff8800"
[[pieces]]
name = "Corner"
copies = 3
picture = """
#.
##
"""
'''
AS_READ = {
    read_puzzle: (PUZZLE, Puzzle("Café", ("T4", "P5m"), ("####..######", "###...######", "............"))),
    read_piece_set: (
        PIECES,
        CustomSet("Minis", (CustomPiece("Dot", "#", 1, "#ff8800"), CustomPiece("Corner", "#./##", 3))),
    ),
}
SAVINGS = {
    "clean": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "indented": lambda text: text.replace("\n", "\n \t ").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: text.replace('"""', '"""\n\n', 1).replace('\n"""\n', '\n\n \n"""\n').encode(),
    "letter case": lambda text: text.replace("T4", "t4").replace("5m", "5M").replace("name", "Name").encode(),
    "single quotes": lambda text: text.replace('"', "'").encode(),
    "version": lambda text: b"version = 1\n" + text.encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("read", AS_READ)
@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_is_saved_it_reads_the_same(saved, read, saving):
    text, expected = AS_READ[read]
    assert read(saved(SAVINGS[saving](text))) == expected


@pytest.mark.parametrize(
    ("read", "old", "new"),
    [
        (read_puzzle, '["T4", "P5m"]', '"T4, p5m"'),
        (read_puzzle, "###...#", "###…#"),
        (read_puzzle, '"""\n####', '"""\n............\n####'),
        (read_puzzle, PUZZLE[PUZZLE.index('"""') :], '["####..######", "###...######", "............"]'),
        (read_piece_set, "[[pieces]]", "[[piece]]"),
        (read_piece_set, 'colour = "#ff8800"', 'color = " #F80"'),
        (read_piece_set, '"#ff8800"', '"FF8800"'),
        (read_piece_set, "#.\n##\n", "....\n.#..\n.##.\n"),
        (read_piece_set, '"""\n#.\n##\n"""', '"#./##"'),
    ],
)
def test_other_ways_to_say_it_read_the_same(saved, read, old, new):
    text, expected = AS_READ[read]
    assert old in text
    assert read(saved(text.replace(old, new))) == expected


@pytest.mark.parametrize(
    ("read", "old", "new", "complaint"),
    [
        (
            read_puzzle,
            "###...######",
            "###...#####",
            r"well, row 2 \(line 5\): it has 11 cells, but every row has 12",
        ),
        (read_puzzle, "###...######", "############", r"well, row 2 \(line 5\): it is already full"),
        (read_puzzle, '"""\n####..', '"""\n\n\n####x.', r"row 1 \(line 6\): column 5 is 'x'"),
        (read_puzzle, "###...######", "", r"row 2 \(line 5\): it has 0 cells"),
        (read_puzzle, '"P5m"', '"P5n"', r"hand\[2\]: unknown piece 'P5n'; did you mean P5\?"),
        (read_puzzle, '"T4"', '"T"', r"hand\[1\].*did you mean T4\?"),
        (read_puzzle, '"T4", "P5m"', "", "hand: it is empty"),
        (read_puzzle, '"T4"', '"T4",' * 100 + '"T4"', "hand: has 102 items; the limit is 100"),
        (read_puzzle, "#", ".", "no obstacle"),
        (read_puzzle, "............\n", "............\n" * 23, "25 rows; the well has only 24"),
        (read_puzzle, "............\n", "............\n" * 22, "T4, cannot spawn"),
        (read_puzzle, "hand", "hands", "did you mean hand"),
        (read_puzzle, '"Café"', '" "', "name: it is empty"),
        (read_puzzle, "name", "version = 2\nnew = 1\nname", "version 2 is from a newer"),
        (read_puzzle, "name", "#" * 200_000 + "\nname", "too big"),
        (read_piece_set, "#.\n##", "#.\n.#", r"pieces\[2\].picture \(line 10\): .*joined edge to edge"),
        (read_piece_set, "#.\n##", "#\n##", r"pieces\[2\].picture, row 2 \(line 11\): it has 2 cells"),
        (read_piece_set, "#.\n##", "#######", "1 to 6 cells, not 7"),
        (read_piece_set, "#.\n##", "..", "1 to 6 cells, not 0"),
        (read_piece_set, "#.\n##", "#" * 500, "1 to 6 cells, not 500"),
        (read_piece_set, "= 3", "= 0", r"pieces\[2\].copies: must be a whole number from 1 up to 100"),
        (read_piece_set, "#ff8800", "#ff88 zz", r"pieces\[1\].colour: cannot be"),
        (read_piece_set, "#ff8800", "black", "too dark"),
        (read_piece_set, "Corner", "Dot", r"pieces\[2\].name: 'Dot' is taken"),
        (read_piece_set, PIECES, "pieces = []", "there is none"),
        (read_piece_set, 'name = "Minis"', "version = 2", "newer"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_fault_is_refused_with_its_file_and_place(saved, read, old, new, complaint):
    with pytest.raises(InputError, match=f"mine.toml: .*{complaint}"):
        read(saved(AS_READ[read][0].replace(old, new)))


def test_a_set_needs_only_pictures_and_takes_colours_by_name(saved):
    read = read_piece_set(saved('[[pieces]]\npicture = "##"\ncolour = "Hot Pink"'))
    assert read == CustomSet("mine", (CustomPiece("piece-1", "##", 1, "#ff69b4"),))


def test_a_name_cannot_drive_a_terminal(saved):
    assert read_puzzle(saved(PUZZLE.replace("Café", r"\u001b[2J\n"))).name == "?[2J"


def test_what_is_written_reads_back(saved):
    odd = Puzzle('A "b" \\ é 🧩', ("T4",), ("#...........",), "'''", ("left hard",))
    assert read_puzzle(saved(puzzle_text(odd))) == odd


@pytest.mark.parametrize("read", AS_READ)
def test_no_mangling_gets_past_the_reader_as_anything_but_a_clear_error(saved, read):
    rng, text = Rng(5), AS_READ[read][0].encode()
    scraps = [
        *(bytes([byte]) for byte in b"#./\"'[]{}=,\n\\ 09-\0\xff"),
        b'"""',
        b"[[pieces]]\n",
        b"= 1\n",
        b"",
    ]
    refused = 0
    for _ in range(600):
        mangled = text
        for _ in range(1 + rng.below(3)):
            at = rng.below(len(mangled))
            mangled = mangled[:at] + rng.choice(scraps) + mangled[at + rng.choice((0, 1, 1, 9)) :]
        try:
            read(saved(mangled))
        except InputError as error:
            refused += 1
            assert "mine.toml: " in str(error)
    assert 300 < refused < 600


def test_the_manuals_examples_can_be_read(saved):
    manual = (Path(__file__).parents[4] / "docs" / "puzzles.md").read_text(encoding="utf-8")
    typed, solution, pieces = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    example = read_puzzle(saved(typed + solution))
    assert wins(example, example.solution)
    assert [piece.colour for piece in read_piece_set(saved(pieces)).pieces] == ["#ff8800", "#ff69b4"]


def test_one_bad_file_hides_no_other(tmp_path):
    (tmp_path / "a.toml").write_bytes(b"\0\1\2")
    (tmp_path / "b.toml").mkdir()
    for name in ("c.TOML", "._c.toml", "c.txt"):
        (tmp_path / name).write_text(PUZZLE, encoding="utf-8")
    found = [(file.path.name, bool(file.content), bool(file.fault)) for file in read_own(tmp_path)]
    assert found == [
        ("a.toml", False, True),
        ("b.toml", False, True),
        ("c.TOML", True, False),
        ("c.txt", False, True),
    ]


def test_files_past_the_limit_are_not_dropped_in_silence(tmp_path):
    for number in range(MOST_OWN_PUZZLES + 1):
        (tmp_path / f"{number}.toml").touch()
    assert "only the first 500 are read" in read_own(tmp_path)[-1].fault


def test_a_piece_in_single_brackets_is_told_to_double_them(tmp_path):
    (tmp_path / "set.toml").write_text('[Piece]\npicture = "##"\n')
    with pytest.raises(InputError, match=r"set.toml: pieces: begin each piece with \[\[pieces\]\]"):
        read_piece_set(tmp_path / "set.toml")
