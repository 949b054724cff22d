"""The program hangs, or is killed."""

from tests.vm import player
from tests.vm.host import expect

WATCHDOG_S = 15


def _signal(table, name):
    table.machine.run(f"systemctl kill --kill-whom=main --signal={name} tetrix-xl")


def faults(table):
    """Black LEDs after a kill, the watchdog after a hang, and the game resumed after both."""
    player.start_game(table)
    player.drop(table, 1)
    expect(table.look().grid.any(), "The LEDs are dark in a game.")

    _signal(table, "KILL")
    table.until(lambda view: not view.grid.any(), "black LEDs after a kill", 5)
    expect(table.service("MainPID") == "0", "The LEDs stayed lit until the program had started again.")
    table.passed("the LEDs go black after a kill")
    player.resume_game(table)
    table.passed("the service comes back, and resumes the game")

    _signal(table, "STOP")
    table.until(lambda view: not view.grid.any(), "black LEDs after a hang", WATCHDOG_S + 30)
    expect("Watchdog timeout" in table.journal(), "The hung program was not ended by the watchdog.")
    player.resume_game(table)
    player.steer(table)
    table.passed("the watchdog ends a hung program, and the game goes on")
