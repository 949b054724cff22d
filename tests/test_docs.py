"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

import engine
import firmware
import hal
import sim
from engine.match import Seat, Setup, Skill
from engine.replay import Log
from engine.rulesets import RULESETS
from firmware.app.modes import MODES
from firmware.games.add_on.match import NoOptions
from firmware.games.add_on.modes import mode_of
from firmware.ui.result import Result
from tests.firmware.bench import Bench
from tests.firmware.command import tetrix
from tests.interface import members

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def defined_on(page):
    """Run the blocks of Python that are no sessions, and return their names."""
    names = {}
    for block in re.findall(r"```python\n(?!>>>)(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(block, names)
    return names


@pytest.mark.parametrize("page", ["README.md", "docs/reference.md", "docs/bots.md", "docs/add-ons.md"])
def test_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / page), False, globs=defined_on(page), encoding="utf-8")
    assert tried and not failed


def test_the_reference_has_a_row_for_every_public_name():
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/reference.md").read_text("utf-8"), re.MULTILINE)
    exported = [name for package in (engine, hal, sim, firmware) for name in package.__all__]
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted(exported)


@pytest.mark.parametrize(
    ("page", "kind"), [("bots", engine.Position), ("bots", engine.Placement), ("add-ons", engine.GridGame)]
)
def test_the_guides_name_all_that_a_bot_or_an_add_on_can_use(page, kind):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    assert [name for name in members(kind) if not re.search(f"`{name}[`(]", text)] == []


def test_the_guides_add_on_is_accepted_and_draws():
    ruleset = mode_of("catch", defined_on("docs/add-ons.md")["Catch"]).ruleset
    match = ruleset.play_back(Setup("catch", 1, (Seat(),), NoOptions()), Log(), 1000)
    assert (match.score, match.fault, any(match.cells())) == (1, "", True)


def test_links_lead_somewhere_and_every_page_is_linked():
    reached = set()
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|<img src=")(?!http)([^)"]+)', page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors(target), (page.name, link)
            reached.add(target)
    assert reached >= {*PAGES[1:], *(ROOT / "docs" / "images").iterdir()}


def test_the_recipe_for_a_mode_makes_one_that_is_played_stored_and_replayed(tmp_path, monkeypatch):
    section = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding a mode")[2]
    recipe = types.ModuleType("recipe")
    monkeypatch.setitem(sys.modules, "recipe", recipe)
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], vars(recipe))
    monkeypatch.setitem(RULESETS, "dash", recipe.DASH.ruleset)
    monkeypatch.setitem(MODES, "dash", recipe.DASH)
    bench = Bench(tmp_path)
    bench.choose("Dash", "Play")
    assert bench.game.goal == 10
    bench.start("dash", people=0, bots=[Seat(Skill.HARD)])
    bench.until(lambda: isinstance(bench.screen, Result))
    tetrix("replay", "export", 1, tmp_path / "dash.json", "--data-dir", tmp_path)
    assert "verified: dash, won" in tetrix("replay", "verify", tmp_path / "dash.json")


def test_the_source_files_that_the_manual_names_exist():
    pattern = r"`((?:engine|firmware|hal|sim|systemd|tests|benchmarks|examples)/[\w/.-]*)`"
    named = {name for page in PAGES for name in re.findall(pattern, page.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
