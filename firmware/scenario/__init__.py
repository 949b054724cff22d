"""Scenarios: a position and a script, played through the real engine. Each game is one line in RULES."""

from collections.abc import Callable
from typing import Any

from engine.spelling import normalise_key, suggestion
from firmware.files.documents import entry
from firmware.files.text import MB, InputError
from firmware.scenario import pyturis, tetrais, xl
from firmware.scenario.script import Budget

SIZE_LIMIT = 4 * MB
MOST_SCENARIOS = 2000

# Each takes a scenario without its `rules`, `name` and `expect`, and its name for errors.
RULES: dict[str, Callable[[dict[str, Any], str, Budget], dict[str, Any]]] = {
    "xl": xl.play,
    "pyturis": pyturis.play,
    "tetrais": tetrais.play,
}


def _play_one(data: Any, name: str, budget: Budget) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise InputError(f"{name}: a scenario must be a JSON object, or the file a list of them")
    given = entry(data, "rules")
    rules = "xl" if given is None else normalise_key(str(given))
    if rules not in RULES:
        raise InputError(f"{name}: rules: cannot be {rules[:40]!r}; {suggestion(rules, RULES)}")
    rest = {
        key: value for key, value in data.items() if normalise_key(key) not in ("rules", "name", "expect")
    }
    return RULES[rules](rest, name, budget)


def play(data: Any, name: str) -> Any:
    """One result for one scenario, or a list for a list."""
    budget = Budget()
    if not isinstance(data, list):
        return _play_one(data, name, budget)
    if len(data) > MOST_SCENARIOS:
        raise InputError(f"{name}: has {len(data):,} scenarios; the limit is {MOST_SCENARIOS:,}")
    return [_play_one(each, f"{name}: scenario {number}", budget) for number, each in enumerate(data, 1)]
