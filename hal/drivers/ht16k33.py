"""A four-character HT16K33 backpack, with 14 or 7 segments, on the I2C bus, as the tracker."""

from time import monotonic

from hal.drivers.i2c import Bus
from hal.scene import Readout, TrackerView

WIDTH = 4
PAGE_SECONDS = 1.5
SCROLL_SECONDS = 0.35
RENEW_SECONDS = 5.0

_OSCILLATOR_ON = 0x21
_SEVEN_SEGMENT_EXTRAS = {"K": 0x75, "M": 0x37, "V": 0x3E, "W": 0x2A, "X": 0x76, "Z": 0x5B, "?": 0x53}


def _short(number: int) -> str:
    """Shortens a number to four characters, as in 12.3K. The point does not count as one."""
    if number < 10**WIDTH:
        return str(number)
    for unit, letter in ((10**3, "K"), (10**6, "M")):
        if number < 1000 * unit:
            return f"{number // unit}.{number % unit * 100 // unit:02}"[:4].rstrip(".") + letter
    return "999M"


def _pages(numbers: Readout) -> list[str]:
    """Every other page is the score. The combo and the tilt are left out while they are 0."""
    others = [f"L{min(numbers.level, 999):3}", f"R{min(numbers.lines, 999):3}", f"F{numbers.speed:4.1f}"]
    if numbers.combo > 0:
        others.append(f"C{min(numbers.combo, 999):3}")
    if numbers.tilt:
        others.append(f"T{numbers.tilt:3}")
    return [page for other in others for page in (_short(numbers.score), other)]


def text_for(view: TrackerView, seconds: float) -> str:
    """What the four characters say, this long after the words last changed."""
    if view.numbers is not None:
        pages = _pages(view.numbers)
        return pages[int(seconds / PAGE_SECONDS) % len(pages)]
    words = "".join(char if " " <= char <= "~" and char not in ".:;" else " " for char in view.words.upper())
    if len(words) <= WIDTH:
        return words
    ribbon = words + " " * 2
    start = max(0, int(seconds / SCROLL_SECONDS) - 2) % len(ribbon)  # it rests a moment before it moves
    return (ribbon * 2)[start : start + WIDTH]


class Ht16k33:
    """Shows the tracker's numbers in turn during play, and scrolls its words in menus."""

    driver = "ht16k33"
    shows_pictures = False

    def __init__(self, bus: Bus, address: int, *, segments: int = 14) -> None:
        from adafruit_ht16k33.segments import Seg7x4, Seg14x4

        self.address = address
        self._bus = bus
        if segments == 7:
            self._display = Seg7x4(bus, address, auto_write=False, char_dict=_SEVEN_SEGMENT_EXTRAS)
        else:
            self._display = Seg14x4(bus, address, auto_write=False)
        self._words, self._since = "", monotonic()
        self._shown = ""
        self._renew_at = 0.0

    def write(self, view: TrackerView, /) -> None:
        now = monotonic()
        words = view.words if view.numbers is None else ""
        if words != self._words:
            self._words, self._since = words, now
        text = text_for(view, now - self._since)
        if now >= self._renew_at:  # a chip that lost power for a moment answers as before, but is asleep
            self._renew_at = now + RENEW_SECONDS
            self._display._write_cmd(_OSCILLATOR_ON)
            self._display.blink_rate = 0
        elif text == self._shown:
            return
        self._shown = text
        self._display.fill(False)
        self._display.print(text)
        self._display.show()

    def close(self) -> None:
        self._bus.deinit()
