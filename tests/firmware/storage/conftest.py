import pytest


@pytest.fixture
def impatient(monkeypatch):
    """A locked database is given up on at once."""
    monkeypatch.setattr("firmware.storage.database.BUSY_SECONDS", 0)
    monkeypatch.setattr("firmware.storage.database.TABLE_BUSY_SECONDS", 0)
