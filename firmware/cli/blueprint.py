"""`tetrix-xl blueprint`: the files from which a table is cut and built."""

from importlib.util import find_spec
from pathlib import Path

import click

from firmware.files.text import InputError

LIBRARIES = ("ezdxf", "reportlab", "shapely")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
def command(folder: Path) -> None:
    """Write the files from which a table is cut."""
    if missing := [name for name in LIBRARIES if find_spec(name) is None]:
        raise InputError(
            f"the blueprint needs {', '.join(missing)}. In the project's folder, run "
            "`python3 run.py blueprint FOLDER`, or install them with `pip install '.[blueprint]'`"
        )
    from shapely import box

    folder.mkdir(parents=True, exist_ok=True)
    outline = " ".join(f"{x},{y}" for x, y in box(5, 5, 25, 25).exterior.coords)
    with (folder / "kerf-test.svg").open("x", encoding="utf-8") as file:
        file.write(
            '<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="30mm" viewBox="0 0 30 30">'
            f'<polygon points="{outline}" fill="none" stroke="red" stroke-width="0.1"/></svg>\n'
        )
    click.echo(f"Wrote {file.name}.")
