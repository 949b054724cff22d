"""A TCP proxy on 127.0.0.1 that stalls as Wi-Fi does: nothing is lost, and everything arrives late."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class StallingProxy:
    def __init__(self, address):
        self._port = urlsplit(address).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = address.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        self._sockets = []
        self._flowing = threading.Event()
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def stalled(self):
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def close(self):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += pair
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                target.sendall(data)
            self._flowing.wait()
            target.shutdown(socket.SHUT_WR)
