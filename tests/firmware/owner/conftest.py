"""A table to own, and Chromium to own it from."""

from contextlib import closing

import pytest

from tests.firmware.owner.table import OwnedTable
from tests.firmware.phones.conftest import browser, patient_table, visit

__all__ = ["browser", "patient_table", "visit"]


@pytest.fixture
def table(tmp_path):
    with closing(OwnedTable(tmp_path)) as table:
        yield table
