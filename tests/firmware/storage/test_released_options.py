"""A game that uses nothing new is stored as the first release stored it, so that it can read it."""

import json
from pathlib import Path

import pytest

from firmware.storage import replays

GOLDEN = Path(__file__).parents[2] / "golden"


@pytest.mark.parametrize("name", ["marathon", "sprint", "battle", "coop", "turns", "puzzle", "tetrais"])
def test_a_released_setup_is_written_with_no_new_key(name):
    path = GOLDEN / f"{name}.json"
    written = json.loads(replays.dumps(replays.read(path)))
    assert written["setup"] == json.loads(path.read_text())["setup"]
