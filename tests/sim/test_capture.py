"""Screenshots and GIFs, read back with Pillow."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from hal import HardwareError
from hal.leds.stage import OutputStage
from hal.leds.wiring import Chain, Wiring
from sim import MockTable, capture
from sim.capture import GIF_SIZE, Recorder, Screenshot
from sim.paint import SIZE, Painter, TableFrame
from tests.sim.scenes import PLAY, SCENES, well


def run(viewer, path, scenes, table=None):
    table = table or MockTable()
    table.viewers.append(viewer(table, path))
    for scene in scenes:
        table.show(scene)
    table.close()


def painted(scene, size, table=None):
    table, painter = table or MockTable(), Painter(size)
    table.show(scene)
    painter.paint(TableFrame.of(table, scene))
    return pygame.surfarray.array3d(painter.surface).swapaxes(0, 1).astype(int)


def durations(path):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def test_a_screenshot_is_the_last_scene_as_it_was_lit_before_the_table_went_dark(tmp_path):
    def table():
        return MockTable(OutputStage(Chain.of(Wiring()), 80, 400), Chain.of(Wiring("top-right")))

    run(Screenshot, tmp_path / "a.png", [SCENES["menu"], PLAY], table())
    with Image.open(tmp_path / "a.png") as png:
        assert np.array_equal(np.asarray(png), painted(PLAY, SIZE, table()))


def test_a_gif_keeps_game_time_and_ends_on_the_last_picture(tmp_path):
    moves = [replace(PLAY, grid=well(row)) for row in range(5)]
    run(Recorder, tmp_path / "a.gif", [SCENES["menu"]] * 60 + [scene for scene in moves for _ in range(6)])
    assert durations(tmp_path / "a.gif")[-4:] == [100] * 4
    assert sum(durations(tmp_path / "a.gif")) == 1500
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["loop"] == 0
        gif.seek(gif.n_frames - 1)
        error = np.abs(np.asarray(gif.convert("RGB")) - painted(moves[-1], GIF_SIZE))
    assert error.mean() < 4
    assert np.quantile(error, 0.999) < 40


def test_a_gif_stops_at_its_limit_and_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(capture, "LONGEST_GIF_SECONDS", 1)
    run(Recorder, tmp_path / "a.gif", [PLAY] * 60 + [SCENES["menu"]] * 60)
    assert sum(durations(tmp_path / "a.gif")) == 1000
    assert "first 1 seconds" in capsys.readouterr().err


@pytest.mark.parametrize(("viewer", "kind"), ((Screenshot, "PNG"), (Recorder, "GIF")))
def test_a_run_with_no_frame_still_gives_a_picture_and_no_other_file(tmp_path, viewer, kind):
    run(viewer, tmp_path / "picture", [])
    with Image.open(tmp_path / "picture") as image:
        assert image.format == kind
    assert [path.name for path in tmp_path.iterdir()] == ["picture"]


@pytest.mark.parametrize("viewer", (Screenshot, Recorder))
@pytest.mark.parametrize("name", ("missing/a.png", "."))
def test_a_path_that_cannot_be_written_is_refused_before_the_game(tmp_path, viewer, name):
    with pytest.raises(HardwareError, match="cannot write"):
        viewer(MockTable(), tmp_path / name)


def test_a_screenshot_needs_no_display_and_prints_nothing(tmp_path):
    code = "import sim.capture as c, sys; c.Screenshot(c.MockTable(), sys.argv[1]).close()"
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "PYGAME_HIDE_SUPPORT_PROMPT", "SDL_VIDEODRIVER")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "a.png"], env=bare, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert (tmp_path / "a.png").stat().st_size > 10_000
