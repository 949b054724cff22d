"""Settings for the whole suite: seeded property tests, no real data folder, and no silent skips in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TETRIX_XL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)  # with no devices defined, no real card can be opened
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "STATE_DIRECTORY"):
        monkeypatch.delenv(name, raising=False)


def _fail_a_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="run the soak, fuzz and kill tests at full length"
    )


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")
