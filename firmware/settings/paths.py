"""Where a table keeps its files."""

import os
from dataclasses import dataclass
from pathlib import Path


def _usual_folder() -> str:
    import platformdirs  # the service names its folder, and starts sooner without this

    return platformdirs.user_data_dir("tetrix-xl", False)


@dataclass(frozen=True, slots=True)
class DataPaths:
    """The data folder, the settings file, and the files that the folder holds."""

    data: Path
    config: Path

    @classmethod
    def find(cls, data: Path | None = None, config: Path | None = None) -> "DataPaths":
        """The paths are made absolute, because some drivers change the working directory."""
        folder = data or os.environ.get("TETRIX_XL_DATA_DIR") or _usual_folder()
        data = Path(folder).absolute()
        return cls(data, (config or data / "config.toml").absolute())

    @property
    def last_good_config(self) -> Path:
        return self.data / "config.last-good.toml"

    @property
    def scores(self) -> Path:
        return self.data / "scores.sqlite3"

    @property
    def piece_sets(self) -> Path:
        return self.data / "pieces"

    @property
    def puzzles(self) -> Path:
        return self.data / "puzzles"

    @property
    def puzzle_progress(self) -> Path:
        return self.data / "puzzle-progress.json"

    @property
    def puzzle_draft(self) -> Path:
        return self.data / "puzzle-draft.json"

    @property
    def game_night(self) -> Path:
        return self.data / "game-night.json"

    @property
    def join_code(self) -> Path:
        return self.data / "join-code.json"
