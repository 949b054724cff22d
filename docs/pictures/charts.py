"""Drawings that are made from the project's tables: the shipped puzzles, and the blueprint's box."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

from docs.pictures.images import save
from engine.puzzle.puzzle import Puzzle
from engine.shapes import SHAPES
from firmware.blueprint.guide.views import exploded
from firmware.blueprint.kit import Kit
from firmware.blueprint.sizes import Sizes
from firmware.blueprint.sources import NO_PIECES, read_build, read_pouch, read_rules
from firmware.draw.palette import CYAN, palette, preview
from firmware.games.puzzle.chapters import CHAPTERS, puzzles_of

CELL, HAND_CELL = 9, 3
COLUMN, HEADINGS, CAPTIONS = 134, 104, 52
PAPER, EMPTY, OBSTACLE = "#0a0814", "#201a3c", "#a8a8bc"


def _draw_puzzle(sheet: Image.Image, puzzle: Puzzle, left: int, floor: int) -> None:
    pen = ImageDraw.Draw(sheet)
    for row, cells in enumerate(reversed(puzzle.well), 1):
        for column, cell in enumerate(cells):
            x, y = left + column * CELL, floor - row * CELL
            pen.rectangle((x, y, x + CELL - 2, y + CELL - 2), OBSTACLE if cell == "#" else EMPTY)
    pen.text((left, floor + 2), puzzle.name, "white", ImageFont.load_default(12))
    for name in puzzle.hand:
        piece = Image.fromarray(preview(SHAPES[name], palette()).colours.copy())
        piece = piece.crop(piece.getbbox())
        piece = piece.resize((piece.width * HAND_CELL, piece.height * HAND_CELL), Image.Resampling.NEAREST)
        sheet.paste(piece, (left, floor + 21), piece.convert("L").point(lambda value: 255 if value else 0))
        left += piece.width + HAND_CELL


def puzzles(path: Path) -> None:
    rows = {chapter.title: puzzles_of(chapter) for chapter in CHAPTERS}
    heights = [max(len(puzzle.well) for puzzle in row) * CELL + CAPTIONS for row in rows.values()]
    sheet = Image.new("RGB", (HEADINGS + COLUMN * max(map(len, rows.values())), sum(heights)), PAPER)
    floor = 12 - CAPTIONS
    for (title, row), height in zip(rows.items(), heights, strict=True):
        floor += height
        ImageDraw.Draw(sheet).text((10, floor - 16), title, CYAN, ImageFont.load_default(14))
        for at, puzzle in enumerate(row):
            _draw_puzzle(sheet, puzzle, HEADINGS + at * COLUMN, floor)
    save(sheet, path)


def blueprint(path: Path) -> None:
    """The drawing on the cover of the default kit's guide."""
    with TemporaryDirectory() as folder:
        kit = Kit(Sizes(), read_build(Path(folder) / "config.toml"), read_rules(), read_pouch(NO_PIECES))
    figure, file = exploded(kit.box_parts, 138), io.BytesIO()
    canvas = Canvas(file, (figure.width, figure.height))
    figure.drawOn(canvas, 0, 0)
    canvas.save()
    page = pypdfium2.PdfDocument(file.getvalue())[0].render(scale=1.75).to_pil().convert("RGB")
    save(page.crop(ImageChops.invert(page).getbbox()), path)
