"""A table with phones that a test presses directly, and the ways round the owner's screens."""

from firmware.owner.context import Diagnosis
from firmware.owner.granting import HOLD_TICKS
from firmware.phones.messages import Hello, rack_of
from hal import RackKind
from sim import MockRack
from tests.firmware.bench import OK, Bench

PUZZLE = b'name = "Slot"\nhand = ["I4"]\nwell = "####....####"\n'
PIECES = b'name = "Bars"\n[[pieces]]\npicture = "###"\n'
LONG_FIX = " ".join(f"step{number}" for number in range(90))
FINDINGS = [
    Diagnosis("disk", "ok", "9 GB free", ""),
    Diagnosis("voltage", "warn", "it has dipped", "Use a stronger supply"),
    Diagnosis("spi", "fail", "SPI is off", LONG_FIX),
]


def secret_of(name):
    return name.ljust(16, "-")


class OwnedTable(Bench):
    def __init__(self, folder, kind=RackKind.FOUR, **options):
        super().__init__(folder, kind, **{"doctor": lambda cancelled: FINDINGS} | options)

    def attach(self, info):
        self.racks.append(MockRack(info))
        self.table.racks.append(self.racks[-1])
        self.wait(1)
        return len(self.racks) - 1

    def phone(self, name):
        return self.attach(rack_of(Hello(1, "", secret_of(name), name)))

    def long_press(self, rack=0, ticks=HOLD_TICKS):
        self.hold([OK[self.racks[rack].info.kind]], ticks, rack)

    def owner(self, name="Ada"):
        phone = self.phone(name)
        self.go("Owner", rack=phone)
        self.long_press()
        return phone

    def go(self, *labels, rack=0):
        for label in labels:
            self.point(label, rack)
            self.wait(1)

    def home(self):
        self.app.screens.pop_to(self.app.home)
        self.wait(1)

    def store_a_game(self, initials="XLA"):
        self.start()
        self.top_out()
        self.wait(300)
        self.home()
        self.app.scores.ask(lambda store: store.sign(store.entries()[-1].id, initials))

    @property
    def title(self):
        return self.scene.panels[0].title

    @property
    def note(self):
        return self.scene.panels[0].note

    @property
    def owners(self):
        return [phone.name for phone in self.app.owners.phones]
