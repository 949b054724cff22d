"""Scenarios with known answers, for all three games."""

import json
from pathlib import Path

import pytest

from tests.firmware.command import tetrix

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text())]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answer(case):
    result = json.loads(tetrix("scenario", "-", stdin=json.dumps(case)))
    result["has_challenge"] = result.get("challenge") is not None
    assert {key: result[key] for key in case["expect"]} == case["expect"]
