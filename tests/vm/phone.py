"""Runs in the guest, beside a radio of its own, and does what a phone and its page do.

`lease DEVICE` asks for an address and prints it. `play ADDRESS PIPE` joins the table, and taps each key whose
name is written to the pipe.
"""

import asyncio
import os
import socket
import sys
from pathlib import Path

TAP_S, BEAT_S = 0.06, 0.1


def lease(device):
    """One DHCP DISCOVER that asks for a broadcast answer, as laid out in RFC 2131."""
    mac = bytes.fromhex(Path(f"/sys/class/net/{device}/address").read_text().replace(":", ""))
    head = bytes((1, 1, 6, 0)) + os.urandom(4) + b"\0\0\x80\0" + bytes(16) + mac
    discover = head.ljust(236, b"\0") + bytes((99, 130, 83, 99, 53, 1, 1, 255)).ljust(64, b"\0")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device.encode())
        udp.bind(("", 68))
        udp.settimeout(15)
        udp.sendto(discover, ("255.255.255.255", 67))
        print(socket.inet_ntoa(udp.recv(1500)[16:20]))


async def play(address, pipe):
    import aiohttp

    origin, _, code = address.partition("/?")
    keys, frames = os.open(pipe, os.O_RDWR | os.O_NONBLOCK), 0
    async with aiohttp.ClientSession() as session:
        async with session.get(address) as page:
            page.raise_for_status()
        table = await session.ws_connect(f"{origin}/socket", origin=origin)
        await table.send_json({"version": 1, "code": code, "secret": "a phone in the guest", "name": "Radio"})
        print((await table.receive()).data, flush=True)

        async def tap_and_beat():
            while True:
                await table.send_json(["beat", frames])
                await asyncio.sleep(BEAT_S)
                try:
                    names = os.read(keys, 100).decode().split()
                except BlockingIOError:
                    continue
                for name in names:
                    await table.send_json(["press", name])
                    await asyncio.sleep(TAP_S)
                    await table.send_json(["release", name])

        async with asyncio.TaskGroup() as group:
            group.create_task(tap_and_beat())
            async for _ in table:
                frames += 1


if __name__ == "__main__":
    if sys.argv[1] == "lease":
        lease(sys.argv[2])
    else:
        asyncio.run(play(*sys.argv[2:]))
