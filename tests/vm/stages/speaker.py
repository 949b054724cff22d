"""A sound card, whose output the test can record."""

from base64 import b64decode

import numpy as np

from tests.vm.host import expect

RATE = 48_000
SEARCH_S = 3  # the table looks for a new card at least this often
RECORD = f"arecord -q -D hw:Loopback,1,0 -f S16_LE -c2 -r{RATE} -t raw -d 2 /run/heard"


def speaker(table):
    """A sound card appears while the service runs, and plays the menu's tick."""
    table.machine.run("modprobe snd-aloop")
    table.look(SEARCH_S)
    table.machine.run(f"{RECORD} >/run/arecord.log 2>&1 &")
    table.look(0.5)
    table.press("right")
    table.look(2)
    heard = np.frombuffer(b64decode(table.machine.run("base64 /run/heard")), "<i2")[::2].astype(float)
    sounding = np.flatnonzero(heard)
    expect(len(sounding), f"A press in the menu made no sound. {table.machine.run('cat /run/arecord.log')}")
    tick = heard[sounding[0] : sounding[-1] + 1]
    length, peak, pitch = 1000 * len(tick) / RATE, abs(tick).max(), abs(np.fft.rfft(tick, RATE)).argmax()
    found = f"{length:.0f} ms at {pitch} Hz, with a peak of {peak:.0f}"
    expect(30 <= length <= 40 and 620 <= pitch <= 680 and 1400 <= peak <= 2300, f"The tick is {found}.")
    table.passed(f"a card that came late plays the menu's tick: {found}")

    said = table.machine.run_as_owner("tetrix-xl doctor", check=False)
    expect('(card = "Loopback"), at volume' in " ".join(said.split()), f"The doctor misses the card:\n{said}")
    table.passed("the doctor names the card")
