"""`tetrix-xl scores`: the Master Score Matrix."""

import csv
import json
import sys
from contextlib import closing
from dataclasses import fields
from itertools import groupby
from typing import Any

import click

from engine.match import MOST_SEED
from engine.rulesets import RULESETS, ruleset_named
from firmware.cli.mode_names import ModeName
from firmware.cli.paths import with_paths
from firmware.files.text import plain, spreadsheet_text
from firmware.settings.paths import DataPaths
from firmware.storage.records import Entry
from firmware.storage.store import Store
from firmware.words import clock

_COLUMNS = [field.name for field in fields(Entry)]


def _rows(store: Store, everything: bool, mode: str | None) -> list[dict[str, Any]]:
    def row(entry: Entry) -> dict[str, Any]:
        return {column: getattr(entry, column) for column in _COLUMNS}

    if mode is not None and mode not in RULESETS and all(entry.mode != mode for entry in store.entries()):
        ruleset_named(mode)  # refuses it, and names the modes
    if everything:
        return [row(entry) for entry in store.entries() if mode in (None, entry.mode)]
    order = {name: place for place, name in enumerate(RULESETS)}
    leaderboards = sorted(store.leaderboards(), key=lambda pair: order.get(pair[0], len(order)))
    return [
        {"rank": rank, **row(entry)}
        for name, key in leaderboards
        if mode in (None, name)
        for rank, entry in enumerate(store.ranking(name, key), 1)
    ]


def _print_table(title: str, heads: dict[str, str], rows: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(row: dict[str, Any], key: str) -> Text:
        if key == "lines" and row["mode"] not in RULESETS:  # an add-on has none
            return Text()
        value = row[key]
        return Text(
            clock(value, True) if key == "ticks" else f"{value:,}" if key == "score" else plain(str(value))
        )

    columns = [
        Column(head, justify="left" if isinstance(rows[0][key], str) else "right")
        for key, head in heads.items()
    ]
    table = Table(*columns, title=Text(plain(title)), title_justify="left", box=None, min_width=50)
    for row in rows:
        table.add_row(*(cell(row, key) for key in heads))
    Console().print(table, "")


@click.command()
@click.option(
    "--all", "everything", is_flag=True, help="List every stored game in the order played, those of bots too."
)
@click.option("--mode", type=ModeName(RULESETS), help="List only this mode, or this add-on.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option(
    "--erase",
    metavar="ID",
    type=click.IntRange(0, MOST_SEED),
    help="Remove this game and its replay for good. --all gives the IDs.",
)
@with_paths
def command(
    paths: DataPaths, everything: bool, mode: str | None, as_json: bool, as_csv: bool, erase: int | None
) -> None:
    """Show the rankings, or erase a game."""
    if erase is not None:
        if everything or mode or as_json or as_csv:
            raise click.UsageError("--erase cannot be combined with --all, --mode, --json or --csv")
        with closing(Store(paths.scores)) as store:
            store.erase(erase)
        click.echo(f"Game {erase} is erased.")
        return
    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv, not both")
    with closing(Store(paths.scores)) as store:
        rows = _rows(store, everything, mode)
    for text in store.skipped:
        click.echo(f"Warning: {text}", err=True)
    figures = {"score": "Score", "lines": "Lines", "ticks": "Time"}
    if as_json:
        click.echo(json.dumps(rows))
    elif as_csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(_COLUMNS if everything else ["rank", *_COLUMNS])
        writer.writerows(
            [spreadsheet_text(v) if isinstance(v, str) else v for v in row.values()] for row in rows
        )
    elif not rows:
        click.echo("No games yet." if everything else "No ranked games yet. Bots' games show with --all.")
    elif everything:
        heads = {
            "id": "Id",
            "mode": "Mode",
            "board": "Options",
            "initials": "Who",
            **figures,
            "outcome": "End",
        }
        _print_table("Every game", heads, rows)
    else:
        for (name, key), ranking in groupby(rows, lambda row: (row["mode"], row["board"])):
            title = f"{RULESETS[name].title if name in RULESETS else name}: {key}"
            shown = {key: head for key, head in figures.items() if key != "lines" or name in RULESETS}
            _print_table(title, {"rank": "Rank", "initials": "Who", **shown, "id": "Id"}, list(ranking))
