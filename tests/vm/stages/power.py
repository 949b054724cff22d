"""The power goes: by the menu, or with no warning."""

import re

from tests.vm import player
from tests.vm.host import expect
from tests.vm.table import PINS

# How many seconds of play come before each cut. None plays on to the result, and cuts as soon as it shows.
CUTS = (1.0, 4.6, None, 0.5, 0.1, 4.1, None, None, 2.0, None)
SAVE_S = 4  # a game is saved this often, so a cut may lose this much of it


def off(table):
    """Power off, from the menu and through polkit."""
    as_service = "setpriv --reuid tetrix-xl --regid tetrix-xl --init-groups"
    answer = table.machine.run(f"{as_service} systemctl --no-ask-password stop systemd-udevd", check=False)
    expect(re.search("denied|authentication", answer), f"The table's user may stop other services: {answer}")
    table.passed("polkit refuses the table's user another service")

    table.go_home()
    table.choose("Power off")
    table.machine.run(f"echo {PINS['turn']} 1 >/sys/module/header/parameters/press")  # and it stays down
    console = table.machine.await_shutdown()
    expect("reboot: Power down" in console, f"The guest ended, but not by powering off:\n{console}")
    table.passed("a button kept down on Power off shuts the machine down")


def _seconds_in(offer):
    clock = offer.says(r"(\d+):(\d\d) in")
    expect(clock, "The offer to resume does not say how far the game is.")
    return 60 * int(clock[1]) + int(clock[2])


def cuts(table):
    """Ten power cuts: no result that was shown is lost, and a game that was cut short is resumed."""
    shown, saved_s = [game["score"] for game in table.scores()], 0
    player.start_game(table)
    for number, seconds in enumerate(CUTS, 1):
        if seconds is None:
            shown.append(player.lose(table))
        else:
            player.drop(table, 1)
            table.look(seconds)
        table.machine.cut_power()
        table.machine.power_on()
        table.await_start()
        if seconds is None:
            expect(not table.look(1).says("Resume"), "The table offers to resume a game that had ended.")
            table.passed(f"cut {number}, as the score {shown[-1]} showed: the table starts afresh")
            saved_s = 0
            player.start_game(table)
        else:
            least, saved_s = saved_s + seconds // SAVE_S * SAVE_S, _seconds_in(player.resume_game(table))
            expect(saved_s >= least, f"The game resumed at {saved_s} s, and had been saved at {least} s.")
            table.passed(f"cut {number}, in play: the game is resumed at {saved_s} s")
    player.expect_stored(table, shown)
    table.passed(f"all {len(shown)} results that were shown are stored")
