"""The table's side of a user's own bot, which runs in a process of its own and so can hold nothing up."""

import logging
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread, Timer

import msgspec

from engine.buttons import Button
from engine.xl.position import Placement, Position
from firmware.files.text import MB, plain

log = logging.getLogger(__name__)

LOADING_SECONDS, THINKING_SECONDS = 30.0, 5.0
_NICENESS = 10  # on a table, the game loop comes first
_PROGRAM = (sys.executable, "-B", "-P", "-u", "-m", "firmware.play.bot_host")
_ROOT = Path(__file__).parents[2]


class Forfeit(Exception):
    """A bot cannot go on. The message says why, in words that follow its name."""


class _Reply(msgspec.Struct):
    placement: Placement | None = None  # without one, the bot plays a token
    fault: str = ""
    details: str = ""


class BotProcess:
    """Runs one bot for one game. With `lockstep`, the game waits for each answer."""

    def __init__(self, path: Path, seed: str, lockstep: bool) -> None:
        self._lockstep = lockstep
        self._questions: SimpleQueue[Position | None] = SimpleQueue()
        self._answers: SimpleQueue[Placement | Button | Forfeit] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._late = self._closed = False
        command = [*_PROGRAM, str(path), seed, str(0 if lockstep else _NICENESS)]
        self.thread = Thread(target=self._run, args=(command,), name="bot", daemon=True)
        self.thread.start()

    def ask(self, position: Position) -> None:
        self._questions.put(position)

    def answer(self) -> Placement | Button | None:
        """Raises Forfeit."""
        try:
            answer = self._answers.get(block=self._lockstep)
        except Empty:
            return None
        if isinstance(answer, Forfeit):
            raise answer
        return answer

    def close(self) -> None:
        self._closed = True
        self._questions.put(None)
        if self._process is not None:
            self._process.kill()

    def _run(self, command: list[str]) -> None:
        paths = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))
        environment = {**os.environ, "PYTHONPATH": paths, "PYTHONHASHSEED": "0"}
        try:
            pipe = subprocess.PIPE
            process = self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        except OSError as error:
            self._answers.put(Forfeit(f"could not be started: {error.strerror}"))
            return
        with suppress(OSError), process:
            try:
                if not self._closed:
                    self._exchange(process, None, LOADING_SECONDS)
                while position := self._questions.get():
                    reply = self._exchange(process, position, THINKING_SECONDS)
                    self._answers.put(reply.placement or Button.POWER)
            except Forfeit as forfeit:
                self._answers.put(forfeit)
            finally:
                process.kill()

    def _exchange(
        self, process: subprocess.Popen[bytes], position: Position | None, seconds: float
    ) -> _Reply:
        def cut_off() -> None:
            self._late = True
            process.kill()

        assert process.stdin and process.stdout
        timer = Timer(seconds, cut_off)
        timer.start()
        try:
            if position is not None:
                process.stdin.write(pickle.dumps(position))
                process.stdin.flush()
            reply = msgspec.json.decode(process.stdout.readline(MB), type=_Reply)
        except (OSError, ValueError, msgspec.DecodeError):
            slow = f"took more than {seconds:g} seconds to {'load' if position is None else 'choose'}"
            raise Forfeit(slow if self._late else "ended without an answer") from None
        finally:
            timer.cancel()
        if reply.details:
            log.warning("%s", "\n".join(map(plain, reply.details.splitlines())))
        if reply.fault:
            raise Forfeit(reply.fault)
        return reply
