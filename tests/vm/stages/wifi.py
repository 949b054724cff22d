"""The table's Wi-Fi."""

from tests.vm.host import expect


def settings(table):
    """NetworkManager finds the installer's setting for Wi-Fi power saving."""
    found = table.machine.run("NetworkManager --print-config")
    expect("wifi.powersave=2" in found, f"Wi-Fi power saving is still on:\n{found}")
    table.passed("NetworkManager reads that power saving is to be off")
