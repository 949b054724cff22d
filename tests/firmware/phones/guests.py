"""A bare WebSocket client that can also misbehave, and bounded waiting for another thread."""

import base64
import json
import socket
import struct
import time
from urllib.parse import urlsplit

import numpy as np

PATIENCE_SECONDS = 30
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def events(server, count):
    """The next events from the server, as soon as there are `count` of them."""
    found = []
    until(lambda: found.extend(server.poll()) or len(found) >= count)
    return found


def cells(surface):
    array = surface["cells"]
    return np.frombuffer(base64.b64decode(array["bytes"]), np.uint8).reshape(
        array["height"], array["width"], 4
    )


def frame(payload, opcode=TEXT):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


class Guest:
    def __init__(self, server, origin="http://{host}", through=None):
        address = urlsplit(through or server.invite.address)
        self.code = address.query
        self.frames = 0
        self.socket = socket.create_connection(("127.0.0.1", address.port), PATIENCE_SECONDS)
        self.file = self.socket.makefile("rb")
        lines = [
            "GET /socket HTTP/1.1",
            f"Host: {address.netloc}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}",
            *([f"Origin: {origin.format(host=address.netloc)}"] if origin else []),
        ]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())
        self.status = int(self.file.readline().split()[1])
        while self.file.readline().strip():
            pass

    def join(self, name="Ada", **fields):
        self.say(
            {"version": 1, "code": self.code, "secret": name.ljust(16, "-")[:64], "name": name, **fields}
        )
        return self.read()

    def say(self, message):
        self.socket.sendall(frame(json.dumps(message).encode()))

    def read(self):
        """The next message, or None once the table has hung up."""
        try:
            opcode, size = self.file.read(2)
        except (ValueError, ConnectionError):
            return None
        if size >= 126:
            size = int.from_bytes(self.file.read(2 if size == 126 else 8))
        payload = self.file.read(size)
        return {BINARY: json.loads, PONG: bytes}.get(opcode & 15, lambda _: None)(payload)

    def read_until(self, part):
        for _ in range(PATIENCE_SECONDS):
            message = self.read()
            self.frames += 1
            if part in message:
                return message[part]
        raise AssertionError(f"{part} never came")

    def is_sent_away(self):
        return any(self.read() is None for _ in range(PATIENCE_SECONDS))

    def close(self):
        self.file.close()
        self.socket.close()
