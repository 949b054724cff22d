"""The two options of every command that reads settings or stored data."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from firmware.files.text import InputError
from firmware.settings.paths import DataPaths


def with_paths(command: Callable[..., None]) -> Callable[..., None]:
    """Add --config and --data-dir to a command, and pass it `paths`."""

    @click.option(
        "--config", type=click.Path(path_type=Path, readable=False), metavar="FILE", help="The settings file."
    )
    @click.option(
        "--data-dir",
        type=click.Path(path_type=Path, file_okay=False, readable=False),
        metavar="DIR",
        help="The folder of settings, scores and puzzles.",
    )
    @wraps(command)
    def with_found_paths(config: Path | None, data_dir: Path | None, **others: Any) -> None:
        if config is not None and not config.exists():
            raise InputError(f"{config}: there is no such settings file")
        command(paths=DataPaths.find(data_dir, config), **others)

    return with_found_paths
