"""`tetrix-xl blueprint`: the files from which a table is cut and built."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import click

from firmware.blueprint.sizes import BUTTONS, MOST_RACKS, Sizes, parse_length, parse_sheet
from firmware.cli.paths import with_paths
from firmware.files.text import InputError, plain
from firmware.settings.paths import DataPaths

LIBRARIES = ("ezdxf", "reportlab", "shapely")
_DEFAULTS = Sizes()


def _length(name: str, meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        f"--{name}",
        default=f"{getattr(_DEFAULTS, name):g}",
        callback=lambda _context, _option, text: parse_length(text, f"--{name}"),
        metavar="MM",
        show_default=True,
        help=meaning,
    )


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False, readable=False))
@_length("pitch", "The distance from one LED to the next.")
@_length("thickness", "The measured thickness of the sheets for the box and the racks.")
@_length("kerf", "The width of the laser's cut. Sheet 0 measures it.")
@_length("diffuser", "The measured thickness of the opal acrylic.")
@_length("strip", "The width of the LED strip.")
@click.option(
    "--sheet",
    metavar="WxH",
    help="The size of your sheets in millimetres.  [default: 600x400, or larger if a part needs it]",
)
@click.option(
    "--pieces",
    is_flag=False,
    flag_value="xl",
    default="xl",
    metavar="[SET]",
    show_default=True,
    help="The pieces to cut: xl, classic, a piece set's file, or none, which leaves out the tokens too.",
)
@click.option(
    "--buttons",
    type=click.Choice(BUTTONS),
    default=_DEFAULTS.button,
    show_default=True,
    help="The size of the arcade buttons in millimetres.",
)
@click.option(
    "--racks",
    type=click.IntRange(0, MOST_RACKS),
    default=_DEFAULTS.racks,
    metavar="N",
    show_default=True,
    help="How many racks to cut.",
)
@click.option("--force", is_flag=True, help="Replace the sheets and guides of a kit that is in the folder.")
@with_paths
def command(
    paths: DataPaths,
    folder: Path,
    sheet: str | None,
    pieces: str,
    buttons: int,
    racks: int,
    force: bool,
    **lengths: float,
) -> None:
    """Write laser files and a printable guide for building a table."""
    sizes = Sizes(button=buttons, racks=racks, sheet=None if sheet is None else parse_sheet(sheet), **lengths)
    if missing := [name for name in LIBRARIES if find_spec(name) is None]:
        raise InputError(
            f"the blueprint needs {', '.join(missing)}. In the project's folder, run "
            "`python3 run.py blueprint FOLDER`, or install them with `pip install '.[blueprint]'`"
        )
    from firmware.blueprint.folder import write_kit
    from firmware.blueprint.kit import Kit
    from firmware.blueprint.sources import read_build, read_pouch, read_rules

    kit = Kit(sizes, read_build(paths.config), read_rules(), read_pouch(pieces))
    write_kit(kit, folder, force)
    width, height = kit.sheet_size
    click.echo(plain(f"Wrote to {folder}, as SVG and DXF, for sheets of {width:g} x {height:g} mm:"))
    for each in kit.sheets:
        used = "{} x {} mm".format(*each.used)
        click.echo(
            f"  {each.name:<20}{used:>15}  of {each.material.thickness:g} mm {each.material.description}"
        )
    source = paths.config if paths.config.exists() else "the default settings"
    click.echo(plain(f"The guide is guide-a4.pdf or guide-letter.pdf, with the wiring of {source}."))
    click.echo("Nobody has cut this kit yet. Cut sheet-00-kerf-test first.")
