"""Which tracker displays to look for on the I2C bus, and how to name one that was found."""

from functools import partial

from firmware.settings.hardware import Tracker
from hal.drivers.ht16k33 import Ht16k33
from hal.drivers.ssd1306 import Ssd1306
from hal.drivers.tracker import Candidates, Display


def displays_for(tracker: Tracker) -> Candidates:
    if tracker.driver == "ht16k33":
        return dict.fromkeys(tracker.addresses, partial(Ht16k33, segments=tracker.segments))
    return dict.fromkeys(tracker.addresses, partial(Ssd1306, upside_down=tracker.upside_down))


def any_display(tracker: Tracker) -> Candidates:
    """Every display that a table may have, with the one that the settings name first."""
    usual = {**displays_for(Tracker(driver="ssd1306")), **displays_for(Tracker(driver="ht16k33"))}
    given = displays_for(tracker)
    return {**given, **usual, **given}


def as_settings(display: Display, given: Tracker) -> Tracker:
    if display.address in given.addresses:
        return given
    return Tracker(driver="ssd1306" if display.shows_pictures else "ht16k33")
