"""Joins pictures, and saves them small."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    row = Image.new("RGB", (width * len(pictures), height))
    for at, picture in enumerate(pictures):
        row.paste(picture, (at * width, 0))
    return row


def with_palette(picture: Image.Image, colours: int = 256) -> Image.Image:
    """Maximum coverage keeps the colours of small things, which other methods lose to dark areas."""
    return picture.convert("RGB").quantize(colours, Image.Quantize.MAXCOVERAGE, kmeans=1)


def save(picture: Image.Image, path: Path) -> None:
    with_palette(picture).save(path, optimize=True)
