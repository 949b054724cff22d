"""From a fresh card to the first stored score."""

import json
import tomllib

from tests.vm import leds, maker, player
from tests.vm.host import expect

LONG_HOLD_S = 5.3
# Each test pattern, and for how long a button is kept down to leave it.
PATTERNS = {"Walking dot": 1, "Colours": 1, "Test picture": 0.1, "Button test": LONG_HOLD_S}


def install(table):
    """The installer, and a reboot into the wizard."""
    maker.install_and_reboot(table, "new")
    table.until_it_says("^Hold")
    table.passed("after the installer and a reboot, the wizard is on the LEDs and the tracker")


def wizard(table):
    """The whole wizard, then a game to a stored score, with no restart."""
    run = table.service("InvocationID")
    answers = maker.answer_wizard(table)
    table.passed(f"the wizard ended after {answers} answers")
    table.browse()
    table.passed("the buttons work after it")

    player.start_game(table)
    player.steer(table)
    table.passed("left and right move the piece on the LEDs")
    score = player.lose(table)
    player.leave_result(table)
    player.expect_stored(table, [score])
    expect(table.service("InvocationID") == run, "The service restarted on the way.")
    table.passed(f"the score that was shown, {score}, is stored, and the service never restarted")

    saved = tomllib.loads(table.machine.run("cat /var/lib/tetrix-xl/config.toml"))["leds"]
    expect(saved.items() >= leds.WIRING.items(), f"The LEDs are wired {leds.WIRING}, but it saved {saved}.")
    findings = json.loads(table.machine.run_as_owner("tetrix-xl doctor --json", check=False))
    expect(findings["ok"], f"The doctor finds fault with a sound table:\n{json.dumps(findings, indent=1)}")
    table.passed("the settings have the wiring, and the doctor finds no fault")
    table.go_home()


def skip(table):
    """The buttons work after the wizard is skipped."""
    table.hold(LONG_HOLD_S)
    table.browse()
    table.passed("the buttons work after the wizard is skipped")


def patterns(table):
    """The buttons work after each test pattern."""
    table.go_home()
    table.choose("Options", "Setup")
    for name, seconds in PATTERNS.items():
        table.choose(name)
        table.until(lambda view: view.says(f"\\A{name}") and view.grid.any(), name)  # noqa: B023
        if name == "Test picture":
            table.until(maker.is_test_picture, "the test picture, through the saved wiring")
        if name == "Button test":
            table.press("drop")
            table.until_it_says("GPIO ?26")
        table.hold(seconds)
        table.browse()
        table.passed(f"the buttons work after {name!r}")
