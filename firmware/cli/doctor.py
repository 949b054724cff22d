"""`tetrix-xl doctor`: what is wrong with this table, and how to fix it."""

import json
import sys
from dataclasses import asdict

import click

from firmware.cli.paths import with_paths
from firmware.doctor import Finding, Status, System, examine
from firmware.files.text import plain
from firmware.settings.paths import DataPaths

_MARKS = {Status.OK: ("ok", "green"), Status.WARN: ("warn", "yellow"), Status.FAIL: ("FAIL", "red")}


def _print(finding: Finding) -> None:
    """Unwrapped, so that a fix can be pasted into a shell."""
    mark, colour = _MARKS[finding.status]
    click.echo(
        f"{click.style(f'{mark:4}', fg=colour, bold=True)}  {finding.check:12} {plain(finding.detail)}"
    )
    if finding.fix:
        click.secho(f"{'':6}{'fix:':>12} {plain(finding.fix)}", bold=True)


def _summary(findings: list[Finding]) -> str:
    failed, warned = (
        sum(found.status is status for found in findings) for status in (Status.FAIL, Status.WARN)
    )
    if not failed and not warned:
        return f"All {len(findings)} checks passed."
    return f"{len(findings)} checks: {failed} failed, {warned} with a warning."


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@with_paths
def command(paths: DataPaths, as_json: bool) -> None:
    """Check the Pi and the table, and give each fault's fix."""
    findings = []
    for finding in examine(paths, System()):
        findings.append(finding)
        if not as_json:
            _print(finding)
    healthy = all(finding.status is not Status.FAIL for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "findings": [asdict(finding) for finding in findings]}))
    else:
        click.echo(f"\n{_summary(findings)}")
    sys.exit(0 if healthy else 1)
