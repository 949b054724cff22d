"""The data folder as the game loop uses it."""

from dataclasses import dataclass

from firmware.alerts import Alerts
from firmware.jobs import BackgroundJobs
from firmware.settings.paths import DataPaths


@dataclass(frozen=True, slots=True)
class DataFolder:
    """Where the files are, the worker that reads and writes them, and where its faults are reported."""

    paths: DataPaths
    jobs: BackgroundJobs
    alerts: Alerts

    def __post_init__(self) -> None:
        self.jobs.warn = self.alerts.warn_once
