"""The README's film: five tables side by side, at the speed of play."""

from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from benchmarks.people import CASUAL, GOOD, Level
from docs.pictures.images import side_by_side, with_palette
from docs.pictures.studio import Studio, studio
from engine.match import TICKS_PER_SECOND, Skill
from engine.ruleset import Value
from engine.rulesets import RULESETS
from sim.leds import TABLE_TOP

SECONDS = 12
PITCH = 12
TICKS_A_FRAME = 3  # 50 ms, since a GIF counts in hundredths of a second
CAPTION = 20
# The mode, its players, its choices, and how many seconds into the game the film begins.
GAMES: tuple[tuple[str, list[Level | Skill], dict[str, Value], int], ...] = (
    ("marathon", [GOOD], {}, 40),
    ("battle", [GOOD, GOOD, CASUAL, CASUAL], {"layout": "split"}, 30),
    ("coop", [GOOD, GOOD], {"layout": "shared", "difficulty": "medium"}, 12),
    ("pyturis", [Skill.MEDIUM], {}, 30),
    ("tetrais", [Skill.MEDIUM], {}, 20),
)


def _captioned(table: Studio) -> Image.Image:
    grid = table.leds(PITCH)
    picture = Image.new("RGB", (grid.width, grid.height + CAPTION), TABLE_TOP)
    picture.paste(grid)
    title, middle = RULESETS[table.session.setup.mode].title, (grid.width / 2, grid.height + CAPTION / 2 - 3)
    ImageDraw.Draw(picture).text(middle, title, "#dddddd", ImageFont.load_default(14), "mm")
    return picture


def film(path: Path) -> None:
    frames = []
    with ExitStack() as stack:
        tables = [stack.enter_context(studio()) for _ in GAMES]
        for table, (mode, players, picks, begins) in zip(tables, GAMES, strict=True):
            table.start(mode, players, 1, **picks)
            table.skip(begins)
        for _ in range(SECONDS * TICKS_PER_SECOND // TICKS_A_FRAME):
            for table in tables:
                table.wait(TICKS_A_FRAME)
            frames.append(side_by_side([_captioned(table) for table in tables]))
    # With one palette for all frames, and a spare entry for "unchanged", a frame holds only what moved.
    palette = with_palette(side_by_side(frames[::50]), 255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    duration = 1000 * TICKS_A_FRAME // TICKS_PER_SECOND
    first.save(path, save_all=True, append_images=rest, duration=duration, loop=0, optimize=True)
