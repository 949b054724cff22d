"""Letters as single strokes, so that a laser needs no font and draws each line once."""

import unicodedata

from firmware.blueprint.part import Stroke

# Each pair of digits is a point on a grid 4 wide and 6 high. A comma lifts the pen.
_SHEET = """
A 00 04 26 44 40,03 43|B 03 33 42 41 30 00 06 36 45 44 33|C 45 36 16 05 01 10 30 41|D 00 06 26 44 42 20 00
E 46 06 00 40,03 33|F 46 06 00,03 33|G 45 36 16 05 01 10 30 41 43 23|H 00 06,40 46,03 43|I 16 36,26 20,10 30
J 46 41 30 10 01 02|K 00 06,46 13 40,03 13|L 06 00 40|M 00 06 23 46 40|N 00 06 40 46
O 10 01 05 16 36 45 41 30 10|P 00 06 36 45 44 33 03|Q 10 01 05 16 36 45 42 20 10,22 40
R 00 06 36 45 44 33 03,23 40|S 45 36 16 05 04 13 33 42 41 30 10 01|T 06 46,26 20|U 06 01 10 30 41 46
V 06 20 46|W 06 10 23 30 46|X 00 46,06 40|Y 06 23 46,23 20|Z 06 46 00 40|m 00 04 34 43 40,24 20
0 10 01 05 16 36 45 41 30 10,11 35|1 15 26 20,10 30|2 05 16 36 45 44 01 00 40
3 05 16 36 45 44 33 42 41 30 10 01,13 33|4 30 36 02 42|5 46 06 04 34 43 41 30 00
6 36 16 05 01 10 30 41 42 33 03|7 06 46 10|8 13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33
9 10 30 41 45 36 16 05 04 13 43|. 20 21|: 21 22,24 25|- 13 33|+ 03 43,21 25|/ 00 46
? 05 16 36 45 44 23 22,20 21|^ 20 26,04 26 44
"""
_GLYPHS: dict[str, list[list[tuple[int, int]]]] = {
    entry[0]: [[(int(x), int(y)) for x, y in map(tuple, stroke.split())] for stroke in entry[2:].split(",")]
    for entry in _SHEET.strip().replace("\n", "|").split("|")
} | {" ": []}
_WIDTH, _HEIGHT, _ADVANCE = 4, 6, 5.5


def lettering(text: str, x: float, y: float, height: float, widest: float = 1000.0) -> list[Stroke]:
    """The text centred on (x, y), made smaller if it would be wider than `widest`. Letters become
    capitals without accents, except the `m` that ends a mirrored piece's name."""
    mirrored = text.endswith("m") and text[-2:-1].isdigit()
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(c))
    if mirrored:
        bare = bare[:-1] + "m"
    width = _ADVANCE * (len(bare) - 1) + _WIDTH
    scale = min(height / _HEIGHT, widest / abs(width))
    left, bottom = x - width * scale / 2, y - _HEIGHT * scale / 2
    return [
        [(left + (at * _ADVANCE + u) * scale, bottom + v * scale) for u, v in stroke]
        for at, letter in enumerate(bare)
        for stroke in _GLYPHS.get(letter, _GLYPHS["?"])
    ]
