"""Damaged files are read or refused, and never crash a reader."""

import json
import random
import re

import pytest

from engine.replay import Playback
from firmware import scenario
from firmware.files.documents import parse_json
from firmware.files.text import InputError, read_text
from firmware.hardware import build_stage
from firmware.play.session import Session
from firmware.settings import file
from firmware.settings.hardware import Leds
from firmware.storage import replays
from tests.firmware.storage.test_replays import GOLDEN

ODD = [
    "0",
    "-1",
    "1",
    "2",
    "64",
    "1e999",
    "9" * 30,
    "0.5",
    "nan",
    "true",
    "null",
    '""',
    '"#"',
    '"\\u0000"',
    '"\\ud800"',
    "[]",
    "{}",
    "[[]]",
    '"é"',
    "1979-05-27",
]
VALUE = re.compile(r'"[^"\n]*"|\b\d+\b|true|false|null')


def damaged(text, dice):
    for _ in range(dice.randint(1, 2)):
        values = list(VALUE.finditer(text, 0, 4000))
        if values and dice.random() < 0.8:
            spot = dice.choice(values)
            text = text[: spot.start()] + dice.choice([*ODD, dice.choice(values)[0]]) + text[spot.end() :]
        else:
            at = dice.randrange(len(text) + 1)
            text = (
                text[:at]
                + chr(dice.randrange(300)) * dice.randrange(2)
                + text[at + dice.choice((0, 1, 20)) :]
            )
    return text.encode()


def read_replay(path):
    replay = replays.read(path)
    session = Session(replay.setup)
    Playback(session.match, replay.log, min(replay.ticks, 200)).finish()
    session.ruleset.ranking_key(replay.setup)


def samples():
    cases = [
        json.loads(path.read_text())[0]
        for path in sorted((GOLDEN.parent / "engine" / "cases").glob("*.json"))
    ]
    settings = (GOLDEN / "data" / "config.toml").read_text()
    return {
        "settings": ([settings], lambda path: build_stage(file.load(path).leds, path.parent)),
        "replay": ([path.read_text() for path in sorted(GOLDEN.glob("*.json"))], read_replay),
        "scenario": (
            [json.dumps({key: value for key, value in case.items() if key != "expect"}) for case in cases],
            lambda path: scenario.play(parse_json(read_text(path, 10**6), "f"), "f"),
        ),
        "map": (
            [json.dumps({"width": 12, "height": 24, "map": list(range(288))})],
            lambda path: build_stage(Leds(map=path.name), path.parent),
        ),
    }


@pytest.mark.parametrize("kind", ["settings", "replay", "scenario", "map"])
def test_a_damaged_file_is_read_or_refused(tmp_path, thorough, kind):
    (texts, read), dice, path, refused = samples()[kind], random.Random(1), tmp_path / "file", 0
    rounds = 30_000 if thorough else 400
    for _ in range(rounds):
        path.write_bytes(damaged(dice.choice(texts), dice))
        try:
            read(path)
        except InputError:
            refused += 1
    assert 0 < refused < rounds
