"""Scenes as JSON."""

import base64
import io
import json
from dataclasses import replace

import numpy as np
from PIL import Image

from firmware.phones.frames import PICTURE_SIDE, Frames
from hal import Key, Scene
from hal.scene import Cue, Hint, Picture
from tests.firmware.phones.guests import cells
from tests.firmware.phones.scenes import filled, playing, seat


def since(frames, seen):
    return json.loads(frames.since(seen))


def test_the_first_frame_is_the_whole_scene():
    well = filled((9, 8, 7), 3, width=6, height=12)
    frames = Frames()
    frames.update(playing(seat("a", well=well, score=np.int64(5)), hints=(Hint((Key.CW,), "spin"),)))
    whole = since(frames, 0)
    assert np.array_equal(cells(whole["well0"]), well.cells)
    assert (whole["seats"], whole["playing"], whole["seat0"]["rack"], whole["seat0"]["score"]) == (
        1,
        True,
        "a",
        5,
    )
    assert (whole["hints"][0]["keys"], whole["hints"][0]["does"]) == (["cw"], "spin")


def test_only_what_looks_different_is_sent_again():
    frames = Frames()
    for colour in ((1, 1, 1), (1, 1, 1), (2, 2, 2)):
        frames.update(playing(seat(well=filled(colour), hold=filled((5, 5, 5))), grid=filled((3, 3, 3))))
    assert frames.number == 2
    assert list(since(frames, 1)) == ["well0"]


def test_a_page_that_skipped_frames_misses_no_change_and_no_cue():
    frames = Frames()
    scene = playing(seat())
    frames.update(scene)
    frames.update(replace(scene, queue=("b",)), [Cue.LOCK])
    frames.update(replace(scene, queue=("b",), seats=(seat(score=1),)), [Cue.CLEAR, Cue.LOCK])
    assert set(since(frames, 1)) == {"queue", "seat0", "cues"}
    assert since(frames, 1)["cues"] == ["clear", "lock"]
    assert since(frames, 3) == {}
    assert "cues" not in since(frames, 0)


def test_pictures_are_scaled_down_and_rationed_but_the_last_one_arrives():
    now = [0.0]
    frames = Frames(lambda: now[0])
    dark, bright = (
        Scene(pictures=(Picture("Well", np.full((900, 600, 3), each, np.uint8)),)) for each in (1, 200)
    )
    frames.update(dark)
    frames.update(bright)
    assert frames.number == 1
    now[0] = 0.1
    frames.update(bright)
    [picture] = since(frames, 1)["pictures"]
    image = Image.open(io.BytesIO(base64.b64decode(picture["png"])))
    assert image.height == 1.5 * image.width <= PICTURE_SIDE
    assert image.getpixel((0, 0)) == (200, 200, 200)
    frames.update(Scene())
    assert since(frames, 2) == {"pictures": []}
