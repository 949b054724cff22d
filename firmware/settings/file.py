"""Reading the settings file, and changing it while keeping its owner's comments."""

import re
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import RuleError
from engine.ruleset import Value
from engine.rulesets import ruleset_named
from engine.spelling import normalise_key
from firmware.files.checking import check
from firmware.files.documents import check_version, entry, parse_toml, tidy_toml
from firmware.files.durable import write_durably
from firmware.files.text import KB, InputError, read_text
from firmware.settings.handling import HandlingSettings
from firmware.settings.paths import DataPaths
from firmware.settings.schema import Settings

SIZE_LIMIT = 256 * KB

# The path of each key, such as ("leds", "brightness"), and its new plain value. None removes the key.
Changes = Mapping[tuple[str, ...], Any]


def parse(text: str, name: str) -> Settings:
    data = parse_toml(text, name)
    check_version(data, name)
    settings = check(data, Settings, name)
    if settings.players:  # what a rack's own table leaves out comes from `handling`
        shared = msgspec.structs.asdict(settings.handling)
        players = {
            rack.strip().lower(): HandlingSettings(
                **shared | {normalise_key(key): value for key, value in table.items()}
            )
            for rack, table in entry(data, "players").items()
        }
        settings = msgspec.structs.replace(settings, players=players)
    return msgspec.structs.replace(settings, modes=_checked_picks(settings.modes, name))


def _checked_picks(tables: Mapping[str, Mapping[str, Value]], file: str) -> dict[str, dict[str, Value]]:
    """Have each mode check its own table under `modes`, and spell it as the mode does."""
    picks: dict[str, dict[str, Value]] = {}
    for name, table in tables.items():
        try:
            ruleset = ruleset_named(name)
            chosen = {normalise_key(key): ruleset.check_pick(key, value) for key, value in table.items()}
        except RuleError as error:
            raise InputError(f"{file}: modes.{name[:40]}: {error}") from None
        picks.setdefault(ruleset.name, {}).update(chosen)
    return picks


def _text(path: Path) -> str:
    """Only a file that is not there counts as empty; one that cannot be reached is a fault."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    return read_text(path, SIZE_LIMIT)


def load(path: Path) -> Settings:
    """The defaults, if there is no such file."""
    return parse(_text(path), str(path))


def remember_as_good(paths: DataPaths) -> None:
    """Keep a copy of the settings for the day when they are broken. If that fails the old copy stays."""
    with suppress(OSError, InputError):
        text = _text(paths.config)
        parse(text, str(paths.config))
        with suppress(InputError):
            if text == _text(paths.last_good_config):
                return
        write_durably(paths.last_good_config, text.encode())


def as_data(settings: Settings) -> dict[str, Any]:
    """As TOML can hold them: it has no null."""

    def pruned(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: pruned(item) for key, item in value.items() if item is not None}
        return [pruned(item) for item in value] if isinstance(value, list | tuple) else value

    return dict(pruned(msgspec.to_builtins(settings)))


def _put(table: MutableMapping[str, Any], key: str, value: Any) -> None:
    """Tables and lists of tables are changed in place, so that their comments stay."""
    old = table.get(key)
    if isinstance(old, dict) and isinstance(value, dict):
        gone = {(name,): None for name in old if normalise_key(name) not in map(normalise_key, value)}
        _apply(old, gone | {(name,): item for name, item in value.items()})
    elif isinstance(old, list) and value and all(isinstance(item, dict) for item in value):
        while len(old) > len(value):
            del old[-1]
        for kept, item in zip(old, value, strict=False):
            _put({key: kept}, key, item)
        for item in value[len(old) :]:
            old.append(item)
    else:
        table[key] = value


def _apply(document: MutableMapping[str, Any], changes: Changes) -> None:
    for path, value in changes.items():
        table = document
        for depth, key in enumerate(path, 1):
            spelt = next((name for name in table if normalise_key(name) == normalise_key(key)), key)
            if depth < len(path) and spelt in table:
                table = table[spelt]
                continue
            if value is not None:
                # In one step: tomlkit loses what is added later to a new table among scattered ones.
                _put(table, spelt, reduce(lambda inner, name: {name: inner}, reversed(path[depth:]), value))
            elif spelt in table:
                del table[spelt]
            break


def changed(settings: Settings, changes: Changes) -> Settings:
    data = as_data(settings)
    _apply(data, changes)
    return check(data, Settings, "settings")


def save(path: Path, changes: Changes) -> None:
    """Raises OSError, or InputError for a broken or newer file, which is left as it is."""
    import tomlkit

    name, text = str(path), _text(path)
    parse(text, name)
    text = tidy_toml(text) or "version = 1\n"
    for key, value in changes.items():
        wanted, document = parse_toml(text, name), tomlkit.parse(text)
        _apply(wanted, {key: value})
        _apply(document, {key: value})
        text = tomlkit.dumps(document)
        if not _says(text, wanted):  # some mixes of dotted keys and tables defeat tomlkit
            text = _rewritten(text, wanted)
    parse(text, name)
    write_durably(path, text.encode())


def _says(text: str, data: dict[str, Any]) -> bool:
    try:
        return bool(parse_toml(text, "") == msgspec.json.decode(msgspec.json.encode(data)))
    except InputError:
        return False


def _rewritten(old: str, data: dict[str, Any]) -> str:
    """The file laid out anew, with its comments gathered at the top."""
    import tomlkit

    comments = re.findall(r"""^(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*(#.*\n?)""", old, re.MULTILINE)
    return "".join(f"{comment.rstrip()}\n" for comment in comments) + tomlkit.dumps(data)
