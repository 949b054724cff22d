"""Devices that come late, are unplugged, and come back."""

import numpy as np

from tests.vm import player
from tests.vm.host import expect
from tests.vm.table import GLANCE_S, TAP_S

SEARCH_S = 4  # the table looks for a missing or new device at least this often
# From linux/input-event-codes.h.
EV_KEY, EV_ABS, HAT_X, HAT_Y, BTN_SOUTH = 1, 3, 16, 17, 304
PAD_BUTTONS = (BTN_SOUTH, 305, 307, 308, 310, 311, 314, 315)
PAD = {"left": (EV_ABS, HAT_X, -1), "right": (EV_ABS, HAT_X, 1), "turn": (EV_KEY, BTN_SOUTH, 1)}


def _expect_live_leds(table, what):
    """LEDs keep their last picture, so only a new one shows that they are driven."""
    before = table.look().grid
    table.browse()
    table.until(lambda view: view.grid.any() and not np.array_equal(view.grid, before), what)


def devices(table):
    """The LEDs and the tracker appear after the service has started, and are replugged."""
    table.machine.run("systemctl stop tetrix-xl")
    table.plug("spi", False)
    table.plug("oled", False)
    table.machine.run("systemctl start tetrix-xl")
    run, view = table.service("InvocationID"), table.look(2)
    expect(not view.grid.any() and not view.lines, "Something is lit although nothing is plugged in.")
    table.plug("spi", True)
    table.until(lambda view: view.grid.any(), "LEDs that came late")
    table.plug("oled", True)
    table.until(lambda view: view.selected, "a tracker that came late")
    table.passed("the service starts without LEDs and tracker, and takes each up when it comes")

    table.plug("spi", False)
    table.browse()
    table.plug("spi", True)
    _expect_live_leds(table, "replugged LEDs")
    table.plug("oled", False)
    table.press("right")
    table.plug("oled", True)
    table.browse()
    expect(table.service("InvocationID") == run, "The service restarted on the way.")
    table.passed("both work again after being replugged, with no restart")


def gamepad(table):
    """A gamepad is plugged in, plays, is pulled out in the game, and comes back."""

    def plug():
        table.machine.ask("plug_pad", PAD_BUTTONS, (HAT_X, HAT_Y))
        table.look(SEARCH_S)

    def press(button):
        table.machine.ask("press_pad", *PAD[button], TAP_S)
        return table.look(GLANCE_S)

    table.go_home()
    table.choose("Marathon")
    table.move_to("Play")
    plug()
    press("turn")
    table.until(lambda view: not view.offers("Play"), "the gamepad to start a game", 3)
    table.look(player.COUNTDOWN_S)
    player.steer(table, press)
    table.passed("a gamepad that is plugged in starts a game and moves the piece")

    table.machine.ask("unplug_pad")
    table.until(lambda view: view.offers("Resume"), "a pause for the missing gamepad")
    plug()
    press("turn")
    table.look(player.COUNTDOWN_S)
    player.steer(table, press)
    table.passed("the game pauses without it, and goes on when it is back")
