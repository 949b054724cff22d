"""`tetrix-xl config`: checking and showing the settings."""

import click

from firmware.cli.place import with_place
from firmware.files.text import plain
from firmware.hardware import build_stage
from firmware.hardware.chain import describe
from firmware.settings import file
from firmware.settings.place import Place


@click.group()
def command() -> None:
    """Check or show the settings."""


@command.command()
@with_place
def check(place: Place) -> None:
    """Say whether the settings are right."""
    leds = file.load(place.config).leds
    chain = build_stage(leds, place.config.parent).chain
    verdict = (
        "the settings are good" if place.config.exists() else "no such file yet; the defaults are in force"
    )
    click.echo(plain(f"{place.config}: {verdict}"))
    if leds.tiles or leds.map:
        click.echo("\n".join(describe(leds, chain)))


@command.command()
@with_place
def show(place: Place) -> None:
    """Print every setting in force, as TOML."""
    import tomlkit

    data = file.as_data(file.load(place.config))
    click.echo(tomlkit.dumps({key: value for key, value in data.items() if value != {}}), nl=False)
