"""The owner's menu."""

from engine.match import TICKS_PER_SECOND
from firmware.draw.palette import ORANGE
from firmware.owner.backups import backup_item
from firmware.owner.context import OwnerTools
from firmware.owner.findings import doctor_items
from firmware.owner.granting import PhoneList
from firmware.owner.own_files import own_file_items
from firmware.owner.scores import score_items
from firmware.ui.menu import Item, Menu

ABANDONED_TICKS = 3 * 60 * TICKS_PER_SECOND


class OwnerMenu(Menu):
    """Leads to everything that would otherwise need a terminal."""

    title, colour = "Owner", ORANGE
    owner_only = True

    def __init__(self, tools: OwnerTools) -> None:
        super().__init__(tools.context)
        self._tools = tools
        tools.jobs.later(TICKS_PER_SECOND, self._close_if_abandoned)

    def _close_if_abandoned(self) -> None:
        """An owner who has walked off must not keep the table from guests who are trying to use it."""
        racks = self.context.racks
        if self not in self.screens:
            return
        silences = (racks.silent_for(rack.id) for rack in racks.known.values() if rack.trusted)
        if racks.idle <= TICKS_PER_SECOND and all(ticks >= ABANDONED_TICKS for ticks in silences):
            self.screens.pop_to(self)
            self.screens.pop()
        else:
            self._tools.jobs.later(TICKS_PER_SECOND, self._close_if_abandoned)

    def items(self) -> list[Item]:
        tools, push = self._tools, self.screens.push
        count = str(len(tools.owners.phones))
        return [
            *doctor_items(tools),
            *score_items(tools),
            *own_file_items(tools),
            backup_item(tools),
            Item(
                "Owner's phones",
                "PHN",
                "phone",
                lambda _: push(PhoneList(tools)),
                count,
                "See or revoke them.",
            ),
            self.back_item(),
        ]
