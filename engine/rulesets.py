"""Every mode's ruleset, by name. Those of add-ons join RULESETS as they are loaded."""

from engine.errors import RuleError
from engine.puzzle.ruleset import PUZZLE
from engine.pyturis.ruleset import PYTURIS
from engine.ruleset import AnyRuleset
from engine.spelling import normalise_key, suggestion
from engine.tetrais.ruleset import TETRAIS
from engine.xl.ruleset import ATTACK, BATTLE, CALM, COOP, MARATHON, SPRINT, TURNS

_ALL: tuple[AnyRuleset, ...] = (MARATHON, SPRINT, BATTLE, COOP, TURNS, PUZZLE, PYTURIS, TETRAIS, ATTACK, CALM)
RULESETS = {ruleset.name: ruleset for ruleset in _ALL}


def ruleset_named(name: str) -> AnyRuleset:
    if normalise_key(name) not in RULESETS:
        raise RuleError(f"unknown mode {name[:40]!r}; {suggestion(name, RULESETS)}")
    return RULESETS[normalise_key(name)]
