"""What the hotspot's unit runs as root, with the word `up` or `down`. It reads nothing that the table writes.

The profile is kept under /run and never connects by itself, so a reboot always returns to the usual network.
"""

import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from firmware.files.durable import write_durably
from firmware.service.pi import HOTSPOT_SECRETS, read_text, under
from firmware.service.wifi import WifiError, ask, find_radio

ADDRESS = "10.84.12.1"  # not NetworkManager's usual one, which a laptop that shares its cable also takes
UUID = "6f1d7c52-8412-4b0e-9a57-74657472786c"
PROFILE = "/run/NetworkManager/system-connections/tetrix-xl-hotspot.nmconnection"
# The table's user can read these three, and only root can write them.
RUNNING = "/run/tetrix-xl-hotspot/network"
PROBLEM = "/run/tetrix-xl-hotspot/problem"
LEFT = "/run/tetrix-xl-hotspot/left"  # the UUID of the connection to go back to
STORED = f"{HOTSPOT_SECRETS}/network"
# Capitals, since the tracker has no other letters, and none that look alike there.
LETTERS = "ACDEFHJKMNPRTWXY3479"
NAME_LETTERS, PASSWORD_LETTERS = 4, 12
START_S = 40

# WPA2 alone, on 2.4 GHz. Protected management frames are off, since the Pi's radios fail with them.
# Left to choose, NetworkManager may take channel 13, which phones made for North America cannot see.
_PROFILE_TEXT = """\
[connection]
id=tetrix-xl-hotspot
uuid={uuid}
type=wifi
interface-name={device}
autoconnect=false

[wifi]
mode=ap
band=bg
channel=6
ssid={network.name}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
pmf=1
wps-method=1
psk={network.password}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


@dataclass(frozen=True, slots=True)
class Network:
    """The name and the password of the table's own Wi-Fi."""

    name: str
    password: str

    @classmethod
    def new(cls) -> "Network":
        import secrets  # it loads OpenSSL, which a table without phones never needs

        name, password = (
            "".join(secrets.choice(LETTERS) for _ in range(count))
            for count in (NAME_LETTERS, PASSWORD_LETTERS)
        )
        return cls(f"TETRIX-{name}", password)

    @classmethod
    def read(cls, path: Path) -> "Network | None":
        """None if the file is missing or damaged. What passes needs no escaping in a profile or a QR code."""
        found = re.fullmatch(r"version 1\n(TETRIX-[A-Z\d]{4})\n([A-Z\d]{8,20})\n", read_text(path), re.ASCII)
        return cls(found[1], found[2]) if found else None

    def write(self, path: Path) -> None:
        write_durably(path, f"version 1\n{self.name}\n{self.password}\n".encode())


def up(root: Path) -> None:
    """Raises WifiError or OSError. systemd runs `down` after a failure too."""
    radio = find_radio()
    network = Network.read(under(root, STORED))
    if network is None:
        network = Network.new()
        network.write(under(root, STORED))
    under(root, LEFT).write_text("" if radio.uuid == UUID else radio.uuid)
    # Through a file, since any user can read a command line.
    profile = under(root, PROFILE)
    profile.parent.mkdir(exist_ok=True)
    profile.touch(0o600)
    profile.write_text(_PROFILE_TEXT.format(uuid=UUID, device=radio.device, network=network, address=ADDRESS))
    ask("nmcli", "connection", "load", str(profile))
    ask("nmcli", "--wait", str(START_S), "connection", "up", "uuid", UUID)
    network.write(under(root, RUNNING))


def down(root: Path) -> None:
    """Each step is tried whatever became of the one before."""
    left = read_text(under(root, LEFT))
    with suppress(WifiError):
        ask("nmcli", "connection", "delete", "uuid", UUID)
    for path in (RUNNING, PROFILE, LEFT):
        under(root, path).unlink(missing_ok=True)
    if left:
        # If that network is out of range by now, NetworkManager goes on to the others that it knows.
        with suppress(WifiError):
            ask("nmcli", "--wait", "0", "connection", "up", "uuid", left)


def main(word: str, root: Path) -> str | None:
    """Returns why it failed, and leaves that for the table to show."""
    if word == "down":
        down(root)
        return None
    under(root, PROBLEM).unlink(missing_ok=True)
    try:
        up(root)
    except (WifiError, OSError) as error:
        under(root, PROBLEM).write_text(str(error), encoding="utf-8")
        return str(error)
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path("/")))
