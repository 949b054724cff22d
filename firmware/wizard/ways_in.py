"""How the wizard is reached on a table: from the menu, at the first boot, and by a button held at boot."""

from collections.abc import Callable

from engine.match import TICKS_PER_SECOND
from firmware.draw.palette import ORANGE
from firmware.hardware import RealTable
from firmware.ui.menu import Item, Menu
from firmware.wizard.bench import SetupContext
from firmware.wizard.patterns import Buttons, Colours, Picture, WalkingDot
from firmware.wizard.wizard import Wizard, has_been_set_up
from hal import Action, Key, RackEvent

BOOT_TICKS = 60 * TICKS_PER_SECOND


class SetupMenu(Menu):
    """The wizard and the test patterns."""

    title = "Setup"
    colour = ORANGE
    owner_only = True

    def __init__(self, context: SetupContext) -> None:
        super().__init__(context)
        self._setup = context

    def items(self) -> list[Item]:
        context = self._setup
        return [
            Item(
                "Wizard",
                "WIZ",
                "gauge",
                lambda _: context.screens.push(Wizard(context)),
                note="Finds wiring and buttons.",
            ),
            Item(
                "Walking dot",
                "DOT",
                "box",
                lambda _: context.screens.push(WalkingDot(context)),
                note="Finds a bad joint.",
            ),
            Item(
                "Colours",
                "RGB",
                "sun",
                lambda _: context.screens.push(Colours(context)),
                note="Every LED at once.",
            ),
            Item(
                "Test picture",
                "PIC",
                "eye",
                lambda _: context.screens.push(Picture(context)),
                note="Checks the wiring.",
            ),
            Item(
                "Button test",
                "BTN",
                "down",
                lambda _: context.screens.push(Buttons(context)),
                note="Names each button.",
            ),
            self.back_item(),
        ]


def setup_item(context: SetupContext) -> Item:
    return Item("Setup", "SET", "pen", lambda _: context.screens.push(SetupMenu(context)), owner_only=True)


class _HeldAtBoot:
    """Waits for the button's release, or one that is really stuck would start the wizard at every boot."""

    def __init__(self, context: SetupContext) -> None:
        self._context = context
        self._held: set[tuple[str, Key | None]] = set()
        self._armed = True

    def __call__(self, event: RackEvent) -> None:
        context, button = self._context, (event.rack.id, event.key)
        if not self._armed or event.rack.guest:
            return
        if event.action is Action.PRESS or context.racks.now > BOOT_TICKS:
            self._armed = False
        elif event.action is Action.STUCK:
            self._held.add(button)
        elif event.action is Action.RELEASE and button in self._held:
            self._armed = False
            context.screens.push(Wizard(context))


def offer_at_boot(
    context: SetupContext,
    watch: Callable[[Callable[[RackEvent], None]], None],
    then: Callable[[], None],
    *,
    phones: bool,
) -> None:
    """Open the wizard on a table that has never been set up, and call `then` after it. On any other table,
    `watch` every event for a button that was held at boot."""
    if has_been_set_up(context.folder.paths):
        if isinstance(context.table, RealTable):
            context.table.await_buttons()  # the first light is the sign to let go, so it must not come sooner
        watch(_HeldAtBoot(context))
    else:
        # The LEDs' supply may be switched on long after the Pi. Only phones could play without an answer.
        context.screens.push(Wizard(context, then, waits=not phones))
