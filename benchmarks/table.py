"""The real table's program on stand-in devices, beside the release: its start, its idling, its memory, and
a press's way to the LEDs."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.report import p99, report
from benchmarks.trees import HERE, release, run

STARTS, PRESSES = 7, 400
MOST_MEGABYTES = 55
MEDIAN_MS, P99_MS = 4, 12


def start_up(folder: Path, tree: Path = HERE) -> tuple[float, float]:
    """Return the seconds from starting `tetrix-xl run` to its first lit frame, and the CPU's seconds."""
    start = time.time()
    answer = run(tree, "start", data=folder)
    return answer["at"] - start, answer["cpu"]


def _starts() -> bool:
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        rounds = [(*start_up(Path(ours)), *start_up(Path(theirs), release())) for _ in range(1 + STARTS)]
    seconds, cpu, old_seconds, old_cpu = map(median, zip(*rounds[1:], strict=True))
    report("Start to first lit frame", f"{seconds:.2f} s; release {old_seconds:.2f}")
    return report("  its CPU", f"{cpu:.2f} s, {cpu / old_cpu:.2f} of the release's")


def _idling() -> bool:
    ours, old = run(HERE, "idle"), run(release(), "idle")
    met = []
    for work, key, goal in (("CPU in a still menu", "menu", 0.5), ("CPU asleep", "asleep", 0.25)):
        share = ours[key] / old[key]
        figure = f"{ours[key]:.2%} of a core, {share:.2f} of the release's {old[key]:.2%}"
        met.append(report(work, figure, f"under {goal}", share < goal))
    figure = f"{ours['megabytes']:.1f} MB; release {old['megabytes']:.1f}"
    small = ours["megabytes"] < MOST_MEGABYTES
    return report("Peak memory, phones off", figure, f"under {MOST_MEGABYTES}", small) and all(met)


def _presses(work: str, tree: Path, wire: str, *, judged: bool) -> bool:
    times = [seconds * 1e3 for seconds in run(tree, "presses", PRESSES, wire)["seconds"]]
    figure = f"median {median(times):.1f} ms, 99th percentile {p99(times):.1f} ms"
    if not judged:
        return report(work, figure)
    return report(
        work, figure, f"{MEDIAN_MS} and {P99_MS}", median(times) < MEDIAN_MS and p99(times) < P99_MS
    )


def main() -> bool:
    return all(
        [
            _starts(),
            _idling(),
            _presses("Button edge to SPI transfer", HERE, "free", judged=True),
            _presses("  release", release(), "free", judged=False),
            _presses("  while the picture changes in every tick", HERE, "busy", judged=False),
        ]
    )
