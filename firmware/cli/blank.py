"""`tetrix-xl blank`: darken a table whose program was killed."""

import click

from firmware.cli.paths import with_paths
from firmware.cli.process import start_logging
from firmware.files.text import InputError
from firmware.hardware import blank
from firmware.hardware.last_good import last_good
from firmware.service.lock import table_lock
from firmware.settings import file
from firmware.settings.paths import DataPaths
from firmware.settings.schema import Settings


@click.command()
@with_paths
def command(paths: DataPaths) -> None:
    """Turn the LEDs and the tracker off."""
    start_logging()
    try:
        settings = file.load(paths.config)  # with a bad map, these still name the right device
    except InputError:
        settings = last_good(paths) or Settings()
    with table_lock(paths.data):
        blank(settings, paths.config.parent)
