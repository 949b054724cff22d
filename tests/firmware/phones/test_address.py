"""Which address guests are given, and its QR code."""

import ifaddr
import pytest

from firmware.phones import address

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.mark.parametrize(
    ("interfaces", "routed", "chosen"),
    [
        ({"docker0": "172.17.0.1", "eth0": "10.0.0.2", "wlan0": "192.168.1.9"}, "wlan0", "192.168.1.9"),
        ({"tun0": "10.8.0.2", "wlan0": "192.168.1.9"}, "tun0", "192.168.1.9"),
        ({"eth0": "169.254.3.4", "wlan0": "10.42.0.1"}, None, "10.42.0.1"),
        ({"eth0": "169.254.3.4"}, None, "169.254.3.4"),
        ({"eth0": "192.168.1.9", "wlan0": "10.84.12.1"}, "eth0", "10.84.12.1"),
        ({"en0": ("fe80::1", 0, 1)}, None, None),
    ],
)
def test_the_address_is_the_one_on_the_guests_network(monkeypatch, tmp_path, interfaces, routed, chosen):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in (LOOPBACK | interfaces).items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(address, "ROUTES", tmp_path / "route")
    if routed:
        address.ROUTES.write_text(f"Iface\tDestination\neth0\t0000000A\n{routed}\t00000000\n")
    assert address.lan_address() == chosen


def test_the_longest_address_fits_the_tracker_at_two_pixels_a_module():
    code = address.invite_to(address.join_address("192.168.100.100", 65535, "WWWWWW")).code
    assert code.shape == (29, 29)
    assert code[0, :8].tolist() == [True] * 7 + [False]  # a finder pattern, with no margin before it
