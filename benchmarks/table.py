"""The real table's program on stand-in devices: its start, its memory, and a press's way to the LEDs."""

import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import stand_ins
from benchmarks.report import p99, report
from engine.rulesets import RULESETS
from engine.xl.match import XlMatch
from firmware.app.app import App, Platform
from firmware.app.loop import TICK, Loop, RealClock
from firmware.cli.process import open_up
from firmware.hardware import open_table
from firmware.play.request import MatchRequest, Participant
from firmware.service.pi import SETUP_MARK
from firmware.settings.paths import DataPaths
from firmware.settings.schema import Settings
from hal.drivers.spi import ONE, SpiStrip

STARTS, PRESSES = 7, 400
LEFT_PIN, RIGHT_PIN = 5, 6
WIRE_SECONDS = 0.009  # a frame of 288 LEDs and its reset
_RUN = (
    "import sys; from firmware.__main__ import main; from benchmarks.stand_ins import install; "
    "install(sys.argv.pop()); main()"
)


def start_up(folder: Path) -> tuple[float, float]:
    """Seconds from starting `tetrix-xl run` to its first lit frame, and its megabytes a little later.

    The first start in a folder also compiles the bytecode, which on a table the installer has done.
    """
    (folder / SETUP_MARK).touch()
    device = folder / "spi"
    device.write_bytes(b"")
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    command: list[str | Path] = [sys.executable, "-c", _RUN, "run", "--data-dir", folder, device]
    start = time.perf_counter()
    with subprocess.Popen(command, env=env) as process:
        while ONE not in device.read_bytes() and process.poll() is None:
            time.sleep(0.002)
        seconds = time.perf_counter() - start
        time.sleep(2)  # for the tracker and the racks to open
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.terminate()
    return seconds, int(status.split("VmHWM:")[1].split()[0]) / 1024


def latencies(folder: Path) -> list[float]:
    """From a pin's edge to the start of the transfer in which the picture changes. Nothing falls, so only
    the press can change it."""
    from gpiozero import Device

    stand_ins.install(os.devnull)
    changed, last, write = threading.Event(), [b"", 0.0], SpiStrip.write

    def timed_write(self: SpiStrip, wire: bytes, /) -> None:
        write(self, wire)
        if wire != last[0]:
            last[:] = wire, time.perf_counter()
            changed.set()
        time.sleep(WIRE_SECONDS)

    setattr(SpiStrip, "write", timed_write)  # noqa: B010
    times: list[float] = []

    def finger(app: App, match: XlMatch) -> None:
        time.sleep(3)
        for number in range(PRESSES):
            pin = Device.pin_factory.pin((LEFT_PIN, RIGHT_PIN)[number % 2])
            time.sleep(random.uniform(0.08, 0.1))
            match.player(0).sheet.drops += 1  # so that the tracker's bus is never idle
            changed.clear()
            edge = time.perf_counter()
            pin.drive_low()
            times.append(float(last[1]) - edge if changed.wait(1) else 1)  # type: ignore[arg-type]
            time.sleep(0.03)
            pin.drive_high()
        app.stop()

    settings = Settings()
    with closing(
        App(
            open_table(settings, folder, wait=False),
            settings,
            DataPaths.find(folder),
            Platform(threaded=True),
        )
    ) as app:
        open_up(app, MatchRequest(RULESETS["turns"], [Participant()], {}), phones=False)
        threading.Thread(target=finger, args=(app, vars(app.screen)["session"].match), daemon=True).start()
        Loop(app, RealClock()).run()
    return times


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        start_up(Path(folder))
        seconds, megabytes = zip(*(start_up(Path(folder)) for _ in range(STARTS)), strict=True)
        times = latencies(Path(folder))
    delay = f"median {median(times) * 1e3:.1f} ms, 99th percentile {p99(times) * 1e3:.1f} ms"
    return all(
        [
            report(
                "run: start to first frame", f"{median(seconds):.2f} s", "under 0.5", median(seconds) < 0.5
            ),
            report("run: memory", f"{max(megabytes):.0f} MB", "under 70", max(megabytes) < 70),
            report("Button edge to SPI transfer", delay, "a tick plus 3 ms", p99(times) < TICK + 0.003),
        ]
    )
