"""The owner's evening on the real page, on the smallest phone."""

from contextlib import closing
from zipfile import ZipFile

import pytest

from firmware.owner.granting import HOLD_TICKS
from hal import Key
from tests.firmware.owner.table import PUZZLE
from tests.firmware.phones.party import PhoneBench

expect = pytest.importorskip("playwright.sync_api").expect

SMALL = {"viewport": {"width": 320, "height": 454}}
HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_phone_asks_sends_puzzles_and_saves_a_backup_while_a_guest_is_offered_nothing(tmp_path, visit):
    with closing(PhoneBench(tmp_path, visit)) as table:
        ada, eve = table.join("Ada", **SMALL), table.join("Eve", **SMALL)
        table.pick(ada, "Owner")
        expect(ada.locator("#offer")).to_contain_text("It is this phone that asks.")
        table.hold([Key.HARD], HOLD_TICKS)

        table.pick(ada, "Owner", "Puzzles", "Add from the phone")
        with ada.expect_file_chooser() as choosing:
            ada.locator("#offer label").tap()
        for hidden in (True, False):  # a real phone puts the page away while it shows its files
            ada.evaluate(HIDDEN, hidden)
        files = {"slot.toml": PUZZLE, "<b>torn.toml": b"well = ", "film.mp4": bytes(200_000)}
        choosing.value.set_files(
            [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
        )
        expect(ada.locator("#offer li")).to_contain_text(["<b>torn.toml", "too big", "Added slot.toml"])
        assert [path.name for path in table.paths.puzzles.iterdir()] == ["slot.toml"]

        ada.wait_for_selector("body.online")
        table.pick(ada, "Done")
        table.wait(1)
        expect(ada.locator("#menu")).to_contain_text("slot.toml")
        table.pick(ada, "Back", "Backup")
        table.wait(1)
        with ada.expect_download() as saving:
            ada.get_by_role("link", name="Save tetrix-xl-backup.zip").tap()
        with ZipFile(saving.value.path()) as backup:
            assert backup.read("puzzles/slot.toml") == PUZZLE
        table.shown(eve)
        expect(eve.locator("#offer")).to_be_hidden()
