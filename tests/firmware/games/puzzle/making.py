"""Ways of working the puzzle editor that several tests share."""

from engine.puzzle.draft import Draft
from firmware.games.puzzle.editor.menus import Editor
from firmware.games.puzzle.play import PuzzleResult
from hal import Key, Point

T_HOLE = ("####...#####", "#####.######")
T_PUZZLE = Draft(hand=("T4",), well=T_HOLE)


def workbench(bench):
    return next(screen.bench for screen in bench.app.screens if isinstance(screen, Editor))


def open_editor(bench, draft=None, rack=0):
    """With a draft, this ends on the editor's menu. Without, it ends wherever the editor opens."""
    if "Make a puzzle" not in bench.labels():
        bench.choose("Puzzle Architect", rack=rack)
        bench.wait(1)
    bench.choose("Make a puzzle", rack=rack)
    bench.wait(1)
    if draft is not None:
        if not isinstance(bench.screen, Editor):
            bench.point("Done", rack=rack)
        workbench(bench).change(draft)
        bench.wait(1)
    return workbench(bench)


def settle(bench):
    """Frames go on while the solver works; this waits for it off the virtual clock."""
    work = workbench(bench)
    while work.suggesting or not work.verdict.complete:
        if question := work.suggesting or work.judge.question:
            question.thread.join()
        bench.wait(1)
    return work.verdict


def back(bench):
    bench.hold([Key.LEFT, Key.RIGHT], 2)


def touch(bench, *cells, rack=0):
    """One drag over these cells, each a column and a row from the top."""
    bench.wait(20)
    for cell in cells:
        bench.racks[rack].point(Point(bench.scene.screen, cell=cell))
        bench.wait(1)


def result(bench):
    bench.until(lambda: isinstance(bench.screen, PuzzleResult) and not bench.screen.locked)
    bench.wait(30)
