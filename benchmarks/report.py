"""Printing figures beside their goals."""

from collections.abc import Sequence


def p99(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def report(work: str, figure: str, goal: str = "", met: bool = True, *, aim: float | None = None) -> bool:
    """Where an `aim` has proved out of reach, the goal guards what was reached, and both are printed."""
    beyond = "" if aim is None else f"; the aim is {aim}"
    verdict = f"  [{'met' if met else 'MISSED'}: {goal}{beyond}]" if goal else ""
    print(f"{work:<46}{figure}{verdict}", flush=True)
    return met
