"""The table's side of its own Wi-Fi. All that polkit lets it do is start and stop one unit."""

import socket
from pathlib import Path

from firmware.service.access_point import ADDRESS, PROBLEM, RUNNING, Network
from firmware.service.pi import HOTSPOT_SERVICE, HOTSPOT_UNIT, read_text, under
from firmware.service.wifi import WifiError, ask, find_radio

NOT_INSTALLED = "It needs the installed service. Run: sudo python3 systemd/install.py"


class Hotspot:
    """Switches the hotspot's unit. Every method blocks, and all but `network` raise WifiError."""

    def __init__(self, root: Path = Path("/"), address: str = ADDRESS) -> None:
        self._root, self.address = root, address

    def network(self) -> Network | None:
        """Return the network if it is up. Someone at a shell may have given the radio to another."""
        network = Network.read(under(self._root, RUNNING))
        return network if network and _is_ours(self.address) else None

    def would_leave(self) -> str:
        """Check that it can start, and return the name of the network that it would leave, if any."""
        radio = find_radio()
        if not under(self._root, HOTSPOT_UNIT).exists():
            raise WifiError(NOT_INSTALLED)
        return radio.network

    def start(self) -> None:
        self.stop()  # systemd would not start a unit again that has lost its radio
        try:
            ask("systemctl", "--no-ask-password", "start", HOTSPOT_SERVICE)
        except WifiError as error:
            raise WifiError(read_text(under(self._root, PROBLEM)) or str(error)) from None

    def stop(self) -> None:
        ask("systemctl", "--no-ask-password", "stop", HOTSPOT_SERVICE)


def _is_ours(address: str) -> bool:
    """A socket can be bound only to an address that this machine has. Nothing is sent."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True
