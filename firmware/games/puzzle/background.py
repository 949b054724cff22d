"""A search in a process of its own, which takes no time from the game loop and can be cancelled."""

import json
import logging
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from engine.puzzle.position import Position

log = logging.getLogger(__name__)
_PROGRAM = (sys.executable, "-P", "-m", "firmware.games.puzzle.solving")
_ROOT = Path(__file__).parents[3]


class Answer(NamedTuple):
    """What a search has found."""

    settled: bool  # False when time ran out, or the process failed
    solution: tuple[str, ...] | None = None


class BackgroundSearch:
    """Runs one search. A thread starts its process, which ends with its time budget even if the game dies."""

    def __init__(self, position: Position, seconds: float) -> None:
        self.position = position
        self.answer: Answer | None = None
        self._cancelled = False
        self._process: subprocess.Popen[bytes] | None = None
        self.thread = threading.Thread(target=self._run, args=(seconds,), name="solver")
        self.thread.start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._process is not None:
            self._process.kill()

    def _run(self, seconds: float) -> None:
        pipe, environment = subprocess.PIPE, {**os.environ, "PYTHONPATH": str(_ROOT)}
        errors = b""
        try:
            with subprocess.Popen(_PROGRAM, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process:
                self._process = process
                if self._cancelled:
                    process.kill()
                output, errors = process.communicate(json.dumps([seconds, self.position]).encode())
            settled, solution = json.loads(output)
            self.answer = Answer(settled, solution and tuple(solution))
        except (OSError, ValueError) as error:
            if not self._cancelled:
                log.warning("the solver failed: %s", errors.decode(errors="replace")[-300:].strip() or error)
            self.answer = Answer(settled=False)
