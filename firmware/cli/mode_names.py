"""The value of --mode."""

from collections.abc import Iterable

import click

from engine.spelling import normalise_key


class ModeName(click.Choice[str]):
    """Lists the built-in modes, and lets any other name pass, because it may be an add-on's."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(list(names), case_sensitive=False)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return normalise_key(value)
