"""`tetrix-xl backup`: all that the table has stored, as one file."""

import sys
from pathlib import Path

import click

from firmware.backup.write import write_backup
from firmware.cli.paths import with_paths
from firmware.files.durable import writing_durably
from firmware.files.text import InputError, plain
from firmware.settings.paths import DataPaths

INCOMPLETE = 1


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@with_paths
def command(paths: DataPaths, file: Path) -> None:
    """Save scores, settings and puzzles as one zip file.

    FILE may be - for standard output. The table can stay in play. The status is 1 if something could not
    be read and was left out.
    """
    if not paths.data.is_dir() and not paths.config.exists():
        raise InputError(f"{paths.data}: there is no such data folder, so there is nothing to back up")
    if str(file) == "-":
        if sys.stdout.isatty():
            raise InputError("a backup is not text; give a file's name, or redirect the output to one")
        written = write_backup(paths, sys.stdout.buffer)
    else:
        _refuse_to_replace_other_files(file)
        try:
            with writing_durably(file) as stream:
                written = write_backup(paths, stream)
        except OSError as error:
            raise InputError(f"{file}: cannot write it: {error.strerror}") from None
    for reason in written.left_out:
        click.echo(f"Left out: {plain(reason)}", err=True)
    files = "1 file" if len(written.parts) == 1 else f"{len(written.parts):,} files"
    click.echo(plain(f"Backed up {files} from {paths.data}."), err=True)
    if written.left_out:
        raise SystemExit(INCOMPLETE)


def _refuse_to_replace_other_files(file: Path) -> None:
    """An earlier backup may be replaced, but a slip must not cost the scores or the settings."""
    if file.is_file():
        with file.open("rb") as old:
            if old.read(2) not in (b"", b"PK"):
                raise InputError(f"{file}: that file exists and is no backup; choose another name")
