"""A phone server on a free port of 127.0.0.1, and guests and browsers to visit it."""

import shutil

import pytest

from firmware.phones import room
from firmware.phones.server import PhoneServer
from tests.firmware.phones.guests import PATIENCE_SECONDS, Guest, until

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}


@pytest.fixture(autouse=True)
def patient_table(monkeypatch):
    """A busy test machine must not look like a sleeping phone."""
    monkeypatch.setattr(room, "PHONE_PATIENCE", 10_000)
    monkeypatch.setattr(room, "CONNECTION_PATIENCE", 10_000)


@pytest.fixture
def server(caplog):
    server = PhoneServer("127.0.0.1", 0)
    until(lambda: server.invite)
    yield server
    server.close()
    assert server.problem is None
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def guest(server):
    made = []

    def connect(**options):
        made.append(Guest(server, **options))
        return made[-1]

    yield connect
    for each in made:
        each.close()


# Playwright keeps an event loop running on this thread, so it must not outlive the tests that use it.
@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    api.expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Opens an address on a new phone. No page may throw, or ask anyone but the table for anything."""
    contexts, faults = [], []

    def open_page(address, script="", **options):
        contexts.append(browser.new_context(**PHONE | options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url)
        )
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
