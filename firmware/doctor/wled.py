"""Reads a WLED controller's settings through its JSON API, and names those that spoil the picture."""

import http.client
import json
import socket
import time
from collections.abc import Iterator
from contextlib import closing

from firmware.doctor.findings import Status, Verdict, fail, ok, warn
from firmware.doctor.system import Patient
from firmware.service.pi import Signal
from firmware.settings.hardware import Leds

PATH = "/json/cfg"
TIMEOUT_SECONDS = 3.0
SIZE_LIMIT = 256 * 1024
_LED_PAGE, _SYNC_PAGE = "under LED Preferences", "under Sync Interfaces"

# Switches in WLED's settings: the key, the wrong value, what that does, and the fix.
_SWITCHES = (
    ("if.live.en", False, "realtime data is switched off", f"tick Receive UDP realtime {_SYNC_PAGE}"),
    (
        "if.live.maxbri",
        False,
        "its own brightness dims the picture",
        f"tick Force max brightness {_SYNC_PAGE}",
    ),
    (
        "if.live.no-gc",
        False,
        "it applies gamma again",
        f"tick Disable realtime gamma correction {_SYNC_PAGE}",
    ),
    ("def.on", True, "it lights up by itself", f"untick Turn LEDs on after power up {_LED_PAGE}"),
)


def controller(table: Patient) -> Verdict | None:
    if table.signal is not Signal.NETWORK:
        return None
    leds = table.settings.leds
    check_host = f"put its IP address as host under [leds] in {table.paths.config}"
    try:
        config = _fetch(leds)
    except (socket.gaierror, UnicodeError):
        return fail(f"{leds.host} is not found on the network", f"Switch the controller on, or {check_host}")
    except (OSError, ValueError, RecursionError, http.client.HTTPException) as error:
        return warn(
            f"frames go to {leds.host}, but its settings cannot be read: {str(error)[:100]}",
            f"Check that WLED is on and that no PIN locks its settings, or {check_host}",
        )
    faults = list(_faults(config, leds, table.chain.length))
    if not faults:
        return ok(f"{leds.host} is set up for this table")
    return Verdict(
        Status.FAIL if any(fault.status is Status.FAIL for fault in faults) else Status.WARN,
        f"{leds.host}: {'; '.join(fault.detail for fault in faults)}",
        f"In WLED's Config page, {'; '.join(fault.fix for fault in faults)}",
    )


def _fetch(leds: Leds) -> object:
    """Asks the controller itself, through no proxy or redirect. Raises ValueError for a wrong answer."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    body = b""
    with closing(
        http.client.HTTPConnection(leds.host, leds.http_port, timeout=TIMEOUT_SECONDS)
    ) as connection:
        connection.request("GET", PATH)
        with connection.getresponse() as answer:
            if answer.status != http.client.OK:
                raise ValueError(f"{PATH} gave HTTP status {answer.status}")
            while part := answer.read1(SIZE_LIMIT):
                body += part
                if len(body) > SIZE_LIMIT:
                    raise ValueError(f"{PATH} is larger than {SIZE_LIMIT // 1024} KB")
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
    try:
        config = json.loads(body.decode(errors="replace"))
    except json.JSONDecodeError:
        config = None
    if _number(config, "hw.led.total") is None:
        raise ValueError(f"{PATH} does not hold WLED's settings")
    return config


def _number(config: object, key: str) -> int | None:
    """Returns the number or switch at a dotted key, or None if this version of WLED has none there."""
    for name in key.split("."):
        config = config.get(name) if isinstance(config, dict) else None
    return config if isinstance(config, int) else None


def _faults(config: object, leds: Leds, length: int) -> Iterator[Verdict]:
    total = _number(config, "hw.led.total") or 0
    if total < length:
        yield fail(f"it drives {total} LEDs, not {length}", f"set Length to {length} {_LED_PAGE}")
    if offset := _number(config, "if.live.offset"):
        yield fail(f"it shifts the picture by {offset} LEDs", f"set Realtime LED offset to 0 {_SYNC_PAGE}")
    address = _number(config, "if.live.dmx.addr") or 0
    if address >= len(leds.order):  # WLED divides it by the bytes in an LED
        yield fail(f"its DMX start address {address} shifts the picture", f"set that to 1 {_SYNC_PAGE}")
    limit = _number(config, "hw.led.maxpwr")  # 0 means no overall limit
    if limit and limit < leds.supply_ma:
        yield warn(
            f"it limits the current to {limit} mA, below supply_ma",
            f"set the maximum current to {leds.supply_ma} mA {_LED_PAGE}, if the supply is rated for that",
        )
    for key, wrong, effect, fix in _SWITCHES:
        if _number(config, key) == wrong:
            yield warn(effect, fix)
