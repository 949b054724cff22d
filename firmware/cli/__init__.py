"""The `tetrix-xl` command. Each sub-command is a module with a `command`, loaded only when it is used."""

import gc
import sys
from importlib import import_module

import click

from engine.errors import RuleError
from firmware.files.text import InputError, plain
from firmware.storage.database import StoreError
from hal.protocols import HardwareError

COMMANDS = (
    "sim",
    "run",
    "setup",
    "doctor",
    "config",
    "scores",
    "replay",
    "backup",
    "restore",
    "puzzle",
    "bag",
    "scenario",
    "blank",
    "blueprint",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (InputError, RuleError, HardwareError, StoreError) as error:
            click.echo("Error: " + "\n".join(map(plain, str(error).split("\n"))), err=True)
            ctx.exit(2)
        except OSError as error:
            if error.filename is None:  # not about a path that was given
                raise
            click.echo(plain(f"Error: {error.filename}: {error.strerror}"), err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tetrix-xl")
def cli() -> None:
    """Tetrix XL, a light-up tabletop game. Try `tetrix-xl sim`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # a name that the console cannot spell is no reason to fail
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    cli(prog_name="tetrix-xl")
