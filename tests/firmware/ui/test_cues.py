"""Which cues a game sounds, and the speaker's settings."""

import socket
from contextlib import closing

import numpy as np
import pytest

from engine.match import Seat, Skill
from engine.notices import Happening, Notice
from firmware.files.text import InputError
from firmware.hardware import open_table
from firmware.settings import file
from hal import Cue, Key, Scene
from hal.sounds import synthesize
from sim.mock import MockSpeaker
from tests.firmware.bench import Bench
from tests.hal.fakes import sound


def bench_with_speaker(folder, **choices):
    bench = Bench(folder, **choices)
    bench.table.speaker = MockSpeaker()
    return bench, bench.table.speaker.played


def test_a_turn_and_danger_are_heard_and_a_lone_top_out_is_no_knockout(tmp_path):
    bench, heard = bench_with_speaker(tmp_path)
    bench.start()
    bench.tap(Key.CW)
    assert heard == [Cue.TURN]
    bench.top_out()
    assert Cue.DANGER in heard and Cue.KNOCKOUT not in heard


@pytest.mark.parametrize(
    ("mode", "people", "expected"),
    [("battle", 3, {Cue.KNOCKOUT}), ("battle", 2, set()), ("turns", 2, set()), ("coop", 2, {Cue.LIFE_LOST})],
)
def test_a_top_out_is_a_knockout_only_where_others_play_on(tmp_path, mode, people, expected):
    bench, heard = bench_with_speaker(tmp_path, racks=people, screens=True)
    bench.start(mode, people)
    for _ in range(500):
        if bench.session.over or {Cue.KNOCKOUT, Cue.LIFE_LOST} & set(heard):
            break
        for rack in range(people if mode == "turns" else 1):
            bench.ok(rack)
    bench.wait(2)
    assert {Cue.KNOCKOUT, Cue.LIFE_LOST} & set(heard) == expected
    assert bench.session.over == (not expected)


@pytest.mark.parametrize(
    ("what", "cue", "for_a_bot"),
    [
        (Happening.MOVED, Cue.MOVE, False),
        (Happening.TURNED, Cue.TURN, False),
        (Happening.REFUSED, Cue.REFUSED, False),
        (Happening.DANGER, Cue.DANGER, False),
        (Happening.TOKEN_WON, Cue.TOKEN_WON, True),
        (Happening.TOKEN_PLAYED, Cue.TOKEN_PLAYED, True),
        (Happening.LEVEL_UP, Cue.LEVEL_UP, True),
    ],
)
def test_only_a_persons_moves_turns_and_danger_are_heard(tmp_path, monkeypatch, what, cue, for_a_bot):
    bench = Bench(tmp_path)
    play = bench.start("battle", bots=[Seat(Skill.EASY)])
    for seat, expected in enumerate([(cue,), (cue,) if for_a_bot else ()]):
        monkeypatch.setattr(play.session.match, "drain", [(seat, Notice(what))].copy)
        play.follow()
        assert bench.app.scene().cues == expected


def test_the_volume_in_options_applies_at_once_and_is_saved(tmp_path):
    bench, _ = bench_with_speaker(tmp_path)
    bench.choose("Options", "Volume")
    bench.tap(Key.LEFT, Key.LEFT)
    assert (bench.table.speaker.volume, bench.scene.cues) == (60, (Cue.MOVE,))
    bench.close()
    assert file.load(bench.paths.config).speaker.volume == 60


def test_a_table_with_no_speaker_has_no_volume(tmp_path):
    bench = Bench(tmp_path)
    bench.choose("Options")
    assert "Sound" in bench.labels() and "Volume" not in bench.labels()


@pytest.mark.parametrize("line", ['card = ""', 'card = "hw:1,0"', "card = 1", "volume = 101", "loud = 1"])
def test_a_wrong_speaker_setting_is_refused_by_name(line):
    with pytest.raises(InputError, match=line.split()[0]):
        file.parse(f"[speaker]\n{line}", "config.toml")


@sound.needs_alsa
def test_the_real_table_plays_a_scene_as_its_settings_say(tmp_path, monkeypatch):
    sound.record(tmp_path, monkeypatch)
    text = (
        'racks = []\ntracker.driver = "none"\nleds = {driver = "ddp", host = "127.0.0.1", port = %d}\n'
        '[Speaker]\r\nCard = " lounge "\r\nvolume = 50\r\n'
    )
    with socket.socket(type=socket.SOCK_DGRAM) as leds:
        leds.bind(("127.0.0.1", 0))
        settings = file.parse(text % leds.getsockname()[1], "config.toml")
        with closing(open_table(settings, tmp_path, wait=False)) as table:
            table.show(Scene(cues=(Cue.WIN,)))
            assert table.speaker.flush(30)
    expected = 1.5 / 4 * synthesize(Cue.WIN)
    assert np.abs(sound.recordings(tmp_path)["lounge"][: expected.size] - expected).max() <= 1
