"""A table that has been used with the release is upgraded, rolled back, and uninstalled."""

from tests.vm import maker, player
from tests.vm.host import expect

DATA = "/var/lib/tetrix-xl"
BOOT_FILES = "cat /boot/firmware/config.txt /boot/firmware/cmdline.txt"
LEFTOVERS = "find /etc /opt /usr/local -name '*tetrix*' ! -name tetrix-xl-guest ! -path '/opt/???/*'"


def _version(table):
    """The release that the running service was started from."""
    command = table.machine.run(f"tr '\\0' ' ' </proc/{table.service('MainPID')}/cmdline")
    return command.partition("/releases/")[2].partition("/")[0]


def _switch(table, wanted, *words):
    if "sudo reboot" in maker.install(table, "new", *words):
        table.machine.reboot()
    table.await_start()
    expect(_version(table) == wanted, f"The service runs the version {_version(table)}, not {wanted}.")


def upgrade(table):
    """An upgrade from the release with its data, a rollback, and the uninstaller."""
    machine = table.machine
    boot_files = machine.run(BOOT_FILES)
    old, new = (machine.run(f"ls /opt/{name}/releases") for name in ("old", "new"))
    expect(old != new, "The version under test is the release itself, so there is nothing to upgrade to.")

    maker.install_and_reboot(table, "old")
    maker.answer_wizard(table)
    machine.run("systemctl restart tetrix-xl")  # in the release, the buttons are dead after the wizard
    table.await_start()
    player.start_game(table)
    shown = [player.lose(table)]
    player.leave_result(table)
    player.start_game(table)
    player.drop(table, 2)
    settings = machine.run(f"cat {DATA}/config.toml")
    table.passed("the release has settings, a score and a game in progress")

    _switch(table, new)
    expect(machine.run(f"cat {DATA}/config.toml") == settings, "The upgrade changed the settings.")
    player.resume_game(table)
    player.steer(table)
    shown.append(player.lose(table))
    player.expect_stored(table, shown)
    table.passed("the upgrade keeps the settings and the score, and the release's game is played to its end")

    _switch(table, old, "--rollback")
    table.browse()
    player.expect_stored(table, shown)
    table.passed("after the rollback the release runs, with both scores")

    maker.install(table, "new", "--uninstall")
    expect(not table.look().grid.any(), "The LEDs are still lit after the uninstaller.")
    expect(table.service("LoadState") == "not-found", "systemd still knows the service.")
    left = machine.run(f"{LEFTOVERS}; getent passwd tetrix-xl || true")
    expect(not left, f"The uninstaller left:\n{left}")
    expect(machine.run(BOOT_FILES) == boot_files, "The boot files are not as they were.")
    machine.run(f"test -s {DATA}/config.toml -a -s {DATA}/scores.sqlite3")
    table.passed("the uninstaller leaves the data, the boot files as they were, and nothing else")
