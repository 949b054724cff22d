"""A table that has been used with the release is upgraded, rolled back, and uninstalled."""

import shlex
import tomllib

from tests.vm import maker, player
from tests.vm.host import expect

DATA = "/var/lib/tetrix-xl"
BOOT_FILES = "cat /boot/firmware/config.txt /boot/firmware/cmdline.txt"
LEFTOVERS = "find /etc /opt /usr/local -name '*tetrix*' ! -name tetrix-xl-guest ! -path '/opt/???/*'"
# One of each kind of setting that the release rejects, and can do without.
NEW_SETTINGS = {
    ("speaker", "volume"): 55,
    ("handling",): {"delay": 12, "chord": 6},
    ("players", "gpio:1", "drop_guard"): 5,
    ("modes", "calm"): {},
    ("leds", "http_port"): 8080,
    ("leds", "rotate"): 0,
    ("racks",): [{"buttons": {"left": 5, "right": 6, "cw": 13, "drop": 26}, "debounce_ms": 15}],
}


def _save(table, changes):
    """Has the version in use write its settings, as its menus do."""
    code = (
        f"import pathlib, firmware.settings.file as f; f.save(pathlib.Path('{DATA}/config.toml'), {changes})"
    )
    python = "setpriv --reuid tetrix-xl --regid tetrix-xl --clear-groups /opt/tetrix-xl/current/bin/python"
    return table.machine.run(f"{python} -I -c {shlex.quote(code)}; cat {DATA}/config.toml")


def _roll_back(table, old, new, shown):
    machine = table.machine
    before = _save(table, NEW_SETTINGS | {("tracker", "driver"): "sh1106"})
    said = machine.run("python3 /opt/new/source/systemd/install.py --rollback || echo status $?")
    expect("sh1106" in said and said.endswith("status 2"), f"The rollback was not refused:\n{said}")
    expect(_version(table) == new, "The service does not run after the refusal.")
    expect(machine.run(f"cat {DATA}/config.toml") == before, "The refused rollback changed the settings.")
    table.passed("a rollback is refused, with the reason, while the tracker is one that the release lacks")

    full = tomllib.loads(_save(table, {("tracker",): None}))
    _switch(table, old, "--rollback")
    fitted = tomllib.loads(machine.run_as_owner("tetrix-xl config show"))
    wanted = {key: value for key, value in full["leds"].items() if ("leds", key) not in NEW_SETTINGS}
    expect(fitted["leds"].items() >= wanted.items(), f"The release drives the LEDs as {fitted['leds']}.")
    expect(fitted["handling"]["delay"] == 12, "A setting that the release knows was lost.")
    expect(not table.look().says("settings"), "The release warns about its settings.")
    table.go_home()
    table.choose("Scores")
    player.start_game(table)
    player.steer(table)
    shown.append(player.lose(table))
    player.expect_stored(table, shown)
    table.passed("after the rollback the release plays on the same wiring, and has every score")

    _switch(table, new)
    back = tomllib.loads(machine.run(f"cat {DATA}/config.toml"))
    for name, *_ in NEW_SETTINGS:
        whole = back[name].items() >= full[name].items() if name == "modes" else back[name] == full[name]
        expect(whole, f"The upgrade brought {name} back as {back[name]}, not {full[name]}.")
    player.expect_stored(table, shown)
    table.passed("the next upgrade brings back the settings that were left out")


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
    """An upgrade from the release with its data, a rollback with new settings, and the uninstaller."""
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

    player.leave_result(table)
    player.start_game(table, "Score attack")  # a mode that the release does not have
    shown.append(player.lose(table))
    _roll_back(table, old, new, shown)

    maker.install(table, "new", "--uninstall")
    expect(not table.look().grid.any(), "The LEDs are still lit after the uninstaller.")
    expect(table.service("LoadState") == "not-found", "systemd still knows the service.")
    left = machine.run(f"{LEFTOVERS}; getent passwd tetrix-xl || true")
    expect(not left, f"The uninstaller left:\n{left}")
    expect(machine.run(BOOT_FILES) == boot_files, "The boot files are not as they were.")
    machine.run(f"test -s {DATA}/config.toml -a -s {DATA}/scores.sqlite3")
    table.passed("the uninstaller leaves the data, the boot files as they were, and nothing else")
