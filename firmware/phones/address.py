"""The address that guests use, found without sending a packet, and its QR code."""

import re
import socket
from contextlib import suppress
from dataclasses import replace
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import numpy as np
import segno

from firmware.service.access_point import ADDRESS, Network
from hal.scene import Invite

ROUTES = Path("/proc/net/route")
# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them. No guest is on these.
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "tun", "tap", "wg", "tailscale", "zt"),
    *("utun", "vmnet", "vboxnet", "hyper-v", "virtualbox", "vmware"),
)


def lan_address() -> str | None:
    """The IPv4 address of this machine that a phone is most likely to reach: its own Wi-Fi's, if on."""
    found = [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    routed = _default_interfaces()

    def rank(candidate: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, ip = candidate
        virtual = name.lower().startswith(VIRTUAL)
        return str(ip) != ADDRESS, virtual, ip.is_link_local, not ip.is_private, name not in routed

    best = min((each for each in found if not each[1].is_loopback), key=rank, default=None)
    return str(best[1]) if best else None


def _default_interfaces() -> set[str]:
    with suppress(OSError):  # only Linux has this file
        rows = [line.split() for line in ROUTES.read_text().splitlines()]
        return {row[0] for row in rows if row[1:2] == ["00000000"]}
    return set()


def local_name() -> str | None:
    """The name that mDNS gives this machine, or None if its host name cannot be used as one."""
    name = socket.gethostname().partition(".")[0].lower()
    return f"{name}.local" if name != "localhost" and re.fullmatch(r"[a-z0-9-]+", name) else None


def join_address(ip: str, port: int, code: str) -> str:
    return f"http://{ip}:{port}/?{code}"


def invite_to(address: str) -> Invite:
    """Any IPv4 address fits 29 modules, which a 64-row tracker can draw at two pixels each."""
    return Invite(address, np.array(segno.make_qr(address, error="L").matrix, np.bool_))


def invite_to_wifi(network: Network) -> Invite:
    """A phone's camera offers to join the network in this code, which also fits 29 modules."""
    invite = invite_to(f"WIFI:T:WPA;S:{network.name};P:{network.password};;")
    return replace(invite, caption=("1. Join the Wi-Fi", network.name, network.password))
