"""The whole App on a virtual clock, worked from pages in Chromium."""

from firmware.settings.schema import Phones
from hal import Action
from tests.firmware.bench import Bench
from tests.firmware.phones.guests import until


class PhoneBench(Bench):
    """Events are held back until they have all arrived, so no game time passes while they travel."""

    def __init__(self, folder, visit, **host):
        super().__init__(folder, **host)
        self._visit, self._arrived, self._poll = visit, [], self.app.phones.poll
        self.app.phones.poll = self._hand_over
        self.app.phones.turn_on(Phones(host="127.0.0.1", port=0))
        self.address = until(lambda: self.app.phones.invite).address
        self.wait(1)

    def _hand_over(self):
        events, self._arrived = self._arrived, []
        return events

    def receive(self, action):
        until(lambda: self._arrived.extend(self._poll()) or action in [each.action for each in self._arrived])
        self.wait(1)

    def join(self, name, **options):
        page = self._visit(self.address, **options)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Play").tap()
        self.receive(Action.ARRIVE)
        self.find_buttons(page)
        return page

    def find_buttons(self, page):
        page.wait_for_selector("body.online")
        page.buttons = page.locator("[data-key]").evaluate_all(
            """all => Object.fromEntries(all.map(each => {
              const box = each.getBoundingClientRect();
              return [each.dataset.key, [box.x + box.width / 2, box.y + box.height / 2]];
            }))"""
        )

    def touch(self, page, *keys):
        for key in keys:
            page.touchscreen.tap(*page.buttons[key])
            self.receive(Action.RELEASE)

    def pick(self, page, *labels):
        for label in labels:
            steps = self.labels().index(label) - self.screen.cursor
            self.touch(page, *["soft"] * steps, *["up"] * -steps, "hard")

    def play(self):
        self.until(lambda: self.screen.playing)
