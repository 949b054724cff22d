"""Putting a checked backup into the data folder. The caller holds the table's lock."""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from firmware.backup.format import LED_MAP, SCORES, SETTINGS, place_of
from firmware.backup.scores import copy_scores
from firmware.files.documents import parse_toml
from firmware.files.durable import make_folder, write_durably, writing_durably
from firmware.files.folders import is_simple_name
from firmware.files.text import InputError, read_text
from firmware.settings import file
from firmware.settings.paths import DataPaths
from firmware.settings.schema import Settings
from firmware.settings.understood import HARDWARE, Understood
from firmware.storage.database import is_damage

_SPARE_MAP = "restored-ledmap.json"
_JOURNALS = ("-journal", "-wal", "-shm")


@dataclass(frozen=True, slots=True)
class Restored:
    """The folder that keeps what a restore replaced, if it replaced anything, and any warnings."""

    kept: Path | None
    warnings: tuple[str, ...]


def restore(parts: dict[str, Path], paths: DataPaths, *, hardware: bool = False) -> Restored:
    """`parts` comes from `unpack`. With `hardware` the LEDs, tracker, tilt sensor and racks are restored too.
    Raises InputError, after putting back whatever was changed."""
    settings, warnings = _settings(parts, paths, hardware)
    others = {place_of(part, paths): parts[part] for part in parts if part not in (SCORES, SETTINGS, LED_MAP)}
    numbered = (paths.data / f"before-restore-{number}" for number in count(1))
    kept = next(folder for folder in numbered if not folder.exists())
    copies: dict[Path, Path] = {}
    changed: list[Path] = []
    try:
        for target in (*others, *settings, *(_database_files(paths) if SCORES in parts else ())):
            if target.exists():
                inside = target.is_relative_to(paths.data)
                copies[target] = kept / (target.relative_to(paths.data) if inside else target.name)
                _copy(target, copies[target])
        for target, source in others.items():
            changed.append(target)
            _copy(source, target)
        for target, data in settings.items():
            changed.append(target)
            write_durably(target, data)
        if SCORES in parts:  # last, because it is one transaction and so never has to be undone
            _restore_scores(parts[SCORES], paths)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        if not _undo(changed, copies):
            raise InputError(
                f"the restore stopped half way ({reason}). The old files are in {kept}"
            ) from None
        shutil.rmtree(kept, ignore_errors=True)
        raise InputError(f"cannot restore into {paths.data}: {reason}. Nothing was changed") from None
    if settings and paths.last_good_config.exists():
        file.remember_as_good(paths)
    return Restored(kept if copies else None, warnings)


def _copy(source: Path, target: Path) -> None:
    with source.open("rb") as old, writing_durably(target) as new:
        shutil.copyfileobj(old, new)


def _undo(changed: list[Path], copies: dict[Path, Path]) -> bool:
    """Renaming needs no room, so this works on a full disk. Returns whether all is as it was."""
    whole = True
    for target in changed:
        try:
            if target in copies:
                shutil.move(copies[target], target.resolve())
            else:
                with suppress(FileNotFoundError, NotADirectoryError):
                    target.unlink()
        except OSError:
            whole = False
    return whole


def _database_files(paths: DataPaths) -> list[Path]:
    return [paths.scores.with_name(paths.scores.name + ending) for ending in ("", *_JOURNALS)]


def _restore_scores(source: Path, paths: DataPaths) -> None:
    """Writing through SQLite keeps a program that has the file open, such as a simulator, on the real one."""
    make_folder(paths.data)
    try:
        copy_scores(source, paths.scores)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        for journal in _database_files(paths)[1:]:
            journal.unlink(missing_ok=True)
        _copy(source, paths.scores)


def _settings(
    parts: dict[str, Path], paths: DataPaths, hardware: bool
) -> tuple[dict[Path, bytes], tuple[str, ...]]:
    """Return the files that the settings need, with the map before the file that names it, and warnings."""
    if SETTINGS not in parts:
        return {}, ()
    text = read_text(parts[SETTINGS], file.SIZE_LIMIT)
    settings, warning = file.parse_leniently(text, SETTINGS)
    warnings = (warning,) if warning else ()
    if not hardware:
        return {paths.config: _on_this_hardware(text, paths).encode()}, warnings
    data, name = parts[SETTINGS].read_bytes(), settings.leds.map
    if name is None:
        return {paths.config: data}, warnings
    if LED_MAP not in parts:
        raise InputError(f"the backup lacks the LED map {name}, so its hardware settings cannot be restored")
    if not _may_hold_a_map(name, paths):
        name = _SPARE_MAP
        data = file.edited(text, SETTINGS, {("leds", "map"): name}).encode()
    return {paths.config.parent / name: parts[LED_MAP].read_bytes(), paths.config: data}, warnings


def _on_this_hardware(text: str, paths: DataPaths) -> str:
    """Return this table's settings file, with all but its hardware tables taken from the backup's."""
    theirs = Understood(parse_toml(text, SETTINGS), SETTINGS).data
    keys = [key for key in Settings.__struct_fields__ if key not in (*HARDWARE, "version")]
    changes: file.Changes = {(key,): theirs.get(key) or None for key in keys}
    try:
        return file.edited(file.read_source(paths.config), str(paths.config), changes)
    except InputError as error:
        raise InputError(
            f"{error}\nThis table's hardware settings cannot be kept. Mend that file, or add --hardware"
        ) from None


def _may_hold_a_map(name: str, paths: DataPaths) -> bool:
    """A backup must not be able to choose a name that leaves the folder or belongs to another file."""
    own = (paths.join_code, paths.puzzle_progress, paths.puzzle_draft, paths.game_night)
    if (
        not is_simple_name(name)
        or not name.lower().endswith(".json")
        or name.lower() in (p.name for p in own)
    ):
        return False
    with suppress(InputError):
        if file.read(paths.config).settings.leds.map == name:
            return True
    return not (paths.config.parent / name).exists()
