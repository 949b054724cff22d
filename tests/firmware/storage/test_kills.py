"""The program as a process: killed at random moments, hung, and started twice."""

import json
import random
import signal
import socket
import subprocess
import sys
import time

import pytest

from firmware.storage.store import Store
from tests.firmware.bench import Bench
from tests.firmware.command import tetrix
from tests.hal.fakes.pi import pi, pi_library, until

__all__ = ["pi", "pi_library"]

# Plays game after game flat out, saying how far each has got, and each result as it is shown.
PLAYER = """
import os, sys
from pathlib import Path
from firmware.ui.result import Result
from hal import Key
from tests.firmware.bench import Bench

bench = Bench(Path(sys.argv[1]), threaded=True)
while True:
    play = bench.start(seed=int.from_bytes(os.urandom(4)))
    while not isinstance(bench.screen, Result):
        bench.hold([Key.HARD], 59)
        bench.app.jobs._pool.submit(int).result()  # a second of play is ample for a write
        bench.app.jobs.deliver()
        os.write(1, f"at {play.session.setup.seed} {play.session.match.ticks}\\n".encode())
    os.write(1, f"shown {play.session.setup.seed} {play.session.match.games[0].score}\\n".encode())
    bench.app.screens.pop()
"""
MAIN = "from firmware.cli import main; main()"


def test_a_kill_at_any_moment_loses_no_shown_score_and_under_five_seconds_of_play(
    tmp_path, thorough, request
):
    dice, shown = random.Random(1), {}
    for _ in range(200 if thorough else 4):
        words = [sys.executable, "-c", PLAYER, tmp_path]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, cwd=request.config.rootpath
        ) as player:
            said = [player.stdout.readline() for _ in range(dice.randint(1, 40))]
            time.sleep(dice.random() / 20)
            player.kill()
            said = [line.split() for line in [*said, *player.stdout]]
        shown |= {int(seed): int(score) for word, seed, score in said if word == "shown"}
        stored = {
            game["seed"]: game["score"]
            for game in json.loads(tetrix("scores", "--all", "--json", "--data-dir", tmp_path))
        }
        assert shown.items() <= stored.items()
        _, seed, ticks = [line for line in said if line[0] == "at"][-1]
        bench = Bench(tmp_path)
        saved = bench.app.saved_game.waiting
        bench.close()
        if int(seed) not in stored:
            assert (saved.setup.seed, saved.match.ticks > int(ticks) - 300) == (int(seed), True)
    assert shown
    assert not list(tmp_path.glob("*damaged*"))


def test_a_hung_loop_stops_feeding_the_watchdog(pi, tmp_path, tmp_path_factory):
    stall = "lambda *_: (print('hung', flush=True), time.sleep(60))"
    hang = f"import signal, time; signal.signal(signal.SIGUSR1, {stall})"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = str(tmp_path_factory.mktemp("n") / "s")
        systemd.bind(address)
        systemd.settimeout(60)
        pi.environment |= {
            "NOTIFY_SOCKET": address,
            "WATCHDOG_USEC": "100000",
            "GPIOZERO_PIN_FACTORY": "mock",
        }
        table = pi.start(f"{hang}; {MAIN}", "run", "--data-dir", tmp_path, "--mode", "marathon")
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        table.send_signal(signal.SIGUSR1)
        until(lambda: "hung" in table.stdout.readline())
        systemd.settimeout(0.5)
        with pytest.raises(TimeoutError):
            for _ in range(600):  # more than the socket can have queued
                systemd.recv(99)


def test_a_second_run_is_refused_while_scores_works(pi, tmp_path):
    pi.environment["GPIOZERO_PIN_FACTORY"] = "mock"
    pi.start(MAIN, "run", "--data-dir", tmp_path, "--mode", "marathon")
    until(lambda: any(pi.last_frame()) and Store(tmp_path / "scores.sqlite3").checkpoint())
    status, output = pi.run(MAIN, "run", "--data-dir", tmp_path)
    assert (status, "already running" in output) == (2, True)
    assert tetrix("scores", "--json", "--data-dir", tmp_path) == "[]\n"
