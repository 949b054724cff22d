"""The racks in a puzzle. There are no tokens, so the token's button or chord is undo."""

from collections.abc import Mapping

from engine.buttons import Button
from engine.puzzle.puzzle import HEIGHT
from firmware.controls.schemes import EIGHT_KEYS, FourButtons, OneButton
from firmware.ui.hints import button_names, how_to_pause
from hal import Key, RackInfo, RackKind
from hal.scene import Hint, Panel

PUZZLE_KEYS: Mapping[Key, Button] = {**EIGHT_KEYS, Key.POWER: Button.UNDO}


class UndoingFourButtons(FourButtons):
    """Four buttons, where turn and drop together undo."""

    def turn_chord(self) -> None:
        self.pad.tap(Button.UNDO)


class LoweringOneButton(OneButton):
    """Keeping the button down first lowers the piece and only then locks it. Let go in between, and the piece
    sweeps on where it rests, which is how one button tucks and spins."""

    LOWER_TICKS, DROP_TICKS, MENU_TICKS = 24, 66, 130

    def release(self, key: Key) -> None:
        if key is Key.ACTION and self._held is not None and self._held >= self.LOWER_TICKS:
            self._held = self.DROP_TICKS  # so that it is no tap
        super().release(key)

    def tick(self) -> None:
        super().tick()
        falling = self._pad.falling()
        if self._held == self.LOWER_TICKS and falling and falling.serial == self._dropping:
            for _ in range(HEIGHT):
                self._pad.tap(Button.SOFT)


ONE_BUTTON_HINT = Hint((Key.ACTION,), "tap: turn; keep down: lower, then lock; 4 quick taps: menu")


def rack_pages(rack: RackInfo) -> tuple[Panel, ...]:
    """Return the pages of help on a puzzle's controls, in the names of this rack's buttons."""
    if rack.kind is RackKind.ONE:
        return (
            Panel("Your button", note="Tap to turn. Keep it down to lower the piece, and longer to lock it."),
            Panel("More moves", note="Tap four times quickly for hints, undo and hold."),
        )
    if rack.kind is RackKind.FOUR:
        return (
            Panel(
                "Your buttons", note="Keep Drop down to lower a piece, and tap it to lock. Turn + Drop: undo."
            ),
            Panel("Hold and hints", note="Left + Right: hold. Keep both down for the menu, which has hints."),
        )
    soft, hard, power = (button_names(rack)[key] for key in (Key.SOFT, Key.HARD, Key.POWER))
    return (
        Panel("Your buttons", note=f"{soft} lowers a piece, and only {hard} locks it. {power} is undo."),
        Panel("Hints", note=f"{how_to_pause(rack)} for the menu. Then choose Hint."),
    )
