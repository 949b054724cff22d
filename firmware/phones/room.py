"""The pages that have joined: their presses go to the table, and frames go to them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from firmware.phones.exchange import Exchange
from firmware.phones.frames import Frames
from firmware.phones.guard import hang_up
from firmware.phones.messages import BeatMessage, PageMessage, PressMessage, Reason, Refusal
from hal import Action, Key, RackEvent, RackInfo

MAX_PHONES = 16
MAX_WATCHERS = 32
SWEEP_SECONDS = 0.1
# Silence is counted in sweeps and not by the clock, so that a stall at this end is not blamed on a phone.
PHONE_PATIENCE = 8
WATCHER_PATIENCE = 50
FRAMES_IN_FLIGHT = 24  # beyond what the page's last beat counted
SPECTATOR_SECONDS = 0.03  # between frames for those without a seat: every second tick
KEEPALIVE_SECONDS = 1.0


@dataclass(eq=False, slots=True)
class Client:
    """One connected page: a phone or a watch page."""

    transport: asyncio.Transport
    send: Callable[[bytes], Awaitable[None]]
    rack: RackInfo | None  # None for the watch page
    held: set[Key] = field(default_factory=set)
    quiet_sweeps: int = 0
    seen: int = 0  # the number of the last frame sent
    sent: int = 0
    received: int = 0
    sent_at: float = float("-inf")

    @property
    def behind(self) -> bool:
        return self.sent - self.received >= FRAMES_IN_FLIGHT or self.transport.get_write_buffer_size() > 0

    async def tell(self, message: bytes) -> None:
        with suppress(ConnectionError):  # its reader will notice too, and leave
            await self.send(message)

    async def refuse(self, reason: Reason) -> None:
        await self.tell(msgspec.json.encode({"refused": reason}))
        hang_up(self.transport)


class Room:
    """Turns the clients' messages into rack events, and sends frames to the clients."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._frames = Frames()
        self._clients: list[Client] = []

    async def join(self, client: Client) -> None:
        rack = client.rack
        alike = [each for each in self._clients if (each.rack is None) == (rack is None)]
        # A phone is often back before its old connection is known to be dead.
        former = next((each for each in alike if rack and each.rack and each.rack.id == rack.id), None)
        if former is not None:
            self.leave(former)
            await former.refuse(Reason.REPLACED)
        elif len(alike) >= (MAX_PHONES if rack else MAX_WATCHERS):
            raise Refusal(Reason.FULL)
        await client.tell(msgspec.json.encode({"welcome": rack and {"id": rack.id, "name": rack.name}}))
        self._clients.append(client)
        self._exchange.watched = True
        self._report(client, Action.ARRIVE)

    def leave(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            self._exchange.watched = bool(self._clients)
            self._report(client, Action.LEAVE)

    def hear(self, client: Client, message: PageMessage) -> None:
        if client not in self._clients:
            return
        client.quiet_sweeps = 0
        if isinstance(message, BeatMessage):
            client.received = message.frames
        elif isinstance(message, PressMessage):
            if message.key not in client.held:
                client.held.add(message.key)
                self._report(client, Action.PRESS, message.key)
        elif message.key in client.held:
            client.held.remove(message.key)
            self._report(client, Action.RELEASE, message.key)

    def sweep(self) -> None:
        """Hang up on the silent, so that presses stuck in the network never arrive late."""
        for client in list(self._clients):
            client.quiet_sweeps += 1
            if client.quiet_sweeps >= (PHONE_PATIENCE if client.rack else WATCHER_PATIENCE):
                self._drop(client)

    async def publish(self, now: float) -> None:
        """Bring every page that can take a frame up to date, players first. The others skip this frame."""
        cues = self._exchange.take_cues()
        if not self._clients:
            return
        scene, frames = self._exchange.scene, self._frames
        frames.update(scene, cues)
        seated = {seat.rack for seat in scene.seats}
        players = [each for each in self._clients if each.rack and (each.rack.id in seated or not seated)]
        spectators = [each for each in self._clients if each not in players]
        for clients, pause in ((players, 0.0), (spectators, SPECTATOR_SECONDS)):
            for client in clients:
                wait = pause if client.seen < frames.number else KEEPALIVE_SECONDS
                if now - client.sent_at >= wait and not client.behind:
                    message = frames.since(client.seen)
                    client.seen, client.sent, client.sent_at = frames.number, client.sent + 1, now
                    await client.tell(message)

    def close(self) -> None:
        for client in list(self._clients):
            self._drop(client)

    def _drop(self, client: Client) -> None:
        self.leave(client)
        hang_up(client.transport)

    def _report(self, client: Client, action: Action, key: Key | None = None) -> None:
        if client.rack is not None:
            self._exchange.events.append(RackEvent(client.rack, action, key))
