"""Checks the join code, and limits requests, messages and connections."""

import asyncio
import secrets
from collections import Counter
from dataclasses import dataclass

from firmware.phones.messages import Reason, Refusal

REMEMBERED = 1024
MAX_STRANGERS = 64
STRANGER_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Rate:
    """A rate limit: how many actions may come at once, and how many a second after that."""

    burst: int
    per_second: float


GUESSES = Rate(5, 0.1)
REQUESTS = Rate(200, 20)
MESSAGES = Rate(300, 75)  # the burst allows for all that piles up during a stall


class Bucket:
    """A token bucket that enforces one Rate."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._filled = now

    def has_one(self, now: float) -> bool:
        self._left = min(self._rate.burst, self._left + (now - self._filled) * self._rate.per_second)
        self._filled = now
        return self._left >= 1

    def take(self, now: float) -> bool:
        allowed = self.has_one(now)
        if allowed:
            self._left -= 1
        return allowed


class Buckets:
    """Keeps a token bucket for each of the most recently seen addresses."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def of(self, peer: str, now: float) -> Bucket:
        bucket = self._buckets.pop(peer, None) or Bucket(self._rate, now)
        self._buckets[peer] = bucket
        if len(self._buckets) > REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return bucket


class Door:
    """Checks the join code, and throttles an address that keeps giving wrong ones."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._guesses = Buckets(GUESSES)
        self._admitted: set[str] = set()

    def admit(self, peer: str, rack_id: str, code: str, now: float) -> None:
        guesses = self._guesses.of(peer, now)
        # A throttled address is refused even with the right code. A phone that has joined before is
        # exempt, so that a guesser behind the same router cannot keep it from its seat.
        if rack_id not in self._admitted and not guesses.has_one(now):
            raise Refusal(Reason.THROTTLED)
        if not secrets.compare_digest("".join(code.upper().split()).encode(), self.code.encode()):
            guesses.take(now)
            raise Refusal(Reason.CODE)
        if len(self._admitted) < REMEMBERED:
            self._admitted.add(rack_id)


class Strangers:
    """Tracks the connections that have not given the code yet, and limits their number and age."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Transport, tuple[str, float]] = {}

    def add(self, transport: asyncio.Transport, peer: str, now: float) -> None:
        self.sweep(now)
        self._waiting[transport] = (peer, now)
        if len(self._waiting) > MAX_STRANGERS:
            # Turning the newcomer away would let one idle crowd lock everyone out.
            [(busiest, _)] = Counter(who for who, _ in self._waiting.values()).most_common(1)
            self._cut(next(each for each, (who, _) in self._waiting.items() if who == busiest))

    def forget(self, transport: asyncio.Transport) -> None:
        self._waiting.pop(transport, None)

    def sweep(self, now: float) -> None:
        for transport, (_, since) in list(self._waiting.items()):
            if transport.is_closing() or now - since > STRANGER_SECONDS:
                self._cut(transport)

    def close(self) -> None:
        for transport in list(self._waiting):
            self._cut(transport)

    def _cut(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        hang_up(transport)


def hang_up(transport: asyncio.Transport) -> None:
    """Close now, even if the other end has stopped reading."""
    if transport.get_write_buffer_size():
        transport.abort()
    else:
        transport.close()
