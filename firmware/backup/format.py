"""What a backup may hold, and the checks that each part must pass both on its way in and on its way out."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from firmware.files.documents import entry, parse_json
from firmware.files.folders import is_simple_name, is_toml
from firmware.files.text import KB, MB, InputError, decode
from firmware.hardware.chain import MAP_SIZE_LIMIT
from firmware.settings import file
from firmware.settings.paths import DataPaths
from hal.leds.ledmap import parse_ledmap

FORMAT = "tetrix-xl-backup"
VERSION = 1
SIZE_LIMIT = 1024 * MB  # of the zip file
MOST_FILES = 2000

MANIFEST = "backup.json"
SCORES = "scores.sqlite3"
SETTINGS = "config.toml"
LED_MAP = "ledmap.json"
PROGRESS = "puzzle-progress.json"
DRAFT = "puzzle-draft.json"
GAME_NIGHT = "game-night.json"

_LIMITS = {
    MANIFEST: MB,
    SCORES: 800 * MB,
    SETTINGS: file.SIZE_LIMIT,
    LED_MAP: MAP_SIZE_LIMIT,
    PROGRESS: 4 * MB,
    DRAFT: 256 * KB,
    GAME_NIGHT: MB,
}
FOLDER_LIMITS = {"puzzles": 128 * KB, "pieces": 64 * KB}  # for each file


class Manifest(Struct, frozen=True):
    """The content of `backup.json`, which says what the zip file is and lists its other files."""

    format: Literal["tetrix-xl-backup"]
    version: Literal[1]
    files: Annotated[tuple[str, ...], Meta(max_length=MOST_FILES)]


def size_limit(part: str) -> int | None:
    """Return the most bytes that a part of this name may have, or None if no backup has such a part."""
    folder, _, name = part.partition("/")
    return FOLDER_LIMITS.get(folder) if is_simple_name(name) and is_toml(name) else _LIMITS.get(part)


def place_of(part: str, paths: DataPaths) -> Path:
    """Return where a table keeps a part. The LED map is wherever the settings say."""
    return paths.config if part == SETTINGS else paths.data / part


def check_data(part: str, data: bytes) -> None:
    """Check any part but the scores. Raises InputError. A puzzle or a piece set may be faulty, as it may be
    in its folder."""
    if part not in (SETTINGS, LED_MAP, PROGRESS, DRAFT, GAME_NIGHT):
        return
    text = decode(data, part, _LIMITS[part])
    if part == SETTINGS:
        file.parse_leniently(text, part)
        return
    document = parse_json(text, part)
    if part == LED_MAP:
        try:
            parse_ledmap(document)
        except ValueError as error:
            raise InputError(f"{part}: {error}") from None
    elif not isinstance(document, dict) or not isinstance(entry(document, "version") or 1, int):
        raise InputError(f"{part}: it must be a JSON object, with a whole number as its version")
