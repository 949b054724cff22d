"""The settings that a table can start on, when its own may be broken."""

from pathlib import Path

from firmware.files.text import InputError
from firmware.hardware.chain import checked_stage
from firmware.settings import file
from firmware.settings.paths import DataPaths
from firmware.settings.schema import Settings


def load_usable(path: Path, paths: DataPaths) -> Settings:
    """Loads the settings. Raises InputError if they or their LED map are bad."""
    settings = file.load(path)
    checked_stage(settings.leds, paths.config.parent)
    return settings


def last_good(paths: DataPaths) -> Settings | None:
    try:
        return load_usable(paths.last_good_config, paths) if paths.last_good_config.exists() else None
    except InputError:
        return None


def settings_or_last_good(paths: DataPaths) -> tuple[Settings, str | None]:
    """Returns settings that a table can always start on, and a warning if they are not its own."""
    try:
        return load_usable(paths.config, paths), None
    except InputError as error:
        reason = str(error).replace(str(paths.config), paths.config.name)
    if settings := last_good(paths):
        return settings, f"Using the last good settings. {reason}"
    return Settings(), f"Using the default settings. {reason}"
