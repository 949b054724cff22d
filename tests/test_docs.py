"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

from engine.match import Seat, Skill
from engine.rulesets import RULESETS
from firmware.app.modes import MODES
from firmware.ui.result import Result
from tests.firmware.bench import Bench
from tests.firmware.command import tetrix

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["README.md", "docs/architecture.md"])
def test_examples_run(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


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
