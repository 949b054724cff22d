"""Remakes every picture in docs/images, or those that are named."""

from collections.abc import Callable
from pathlib import Path

import click

from docs.pictures import charts, film, leds, screens

IMAGES = Path(__file__).parents[1] / "images"
MAKERS: dict[str, Callable[[Path], None]] = {
    "film.gif": film.film,
    "lights.png": leds.lights,
    "editor.png": leds.editor,
    "pyturis.png": leds.pyturis,
    "tetrais.png": leds.tetrais,
    "window.png": screens.window,
    "tetrais-window.png": screens.tetrais_window,
    "phone.png": screens.phone,
    "television.png": screens.television,
    "puzzles.png": charts.puzzles,
    "blueprint.png": charts.blueprint,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MAKERS)))
def main(names: tuple[str, ...]) -> None:
    """Remake the pictures in docs/images, or only those that are named."""
    for name in names or MAKERS:
        MAKERS[name](IMAGES / name)
        click.echo(f"{name}: {(IMAGES / name).stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
