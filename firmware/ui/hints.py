"""What each kind of rack's keys do in menus and in play, as hints and as pages of help."""

from hal import Key, RackKind
from hal.scene import Hint, Panel

BACK_HINTS = {
    RackKind.EIGHT: (Hint((Key.BACK, Key.CCW), "back"),),
    RackKind.FOUR: (Hint((Key.LEFT, Key.RIGHT), "back", chord=True),),
    RackKind.ONE: (),
}
MENU_HINTS = {
    RackKind.EIGHT: (
        Hint((Key.UP, Key.SOFT, Key.LEFT, Key.RIGHT), "browse"),
        Hint((Key.START, Key.HARD), "choose"),
        *BACK_HINTS[RackKind.EIGHT],
    ),
    RackKind.FOUR: (
        Hint((Key.LEFT, Key.RIGHT), "browse"),
        Hint((Key.CW, Key.DROP), "choose"),
        *BACK_HINTS[RackKind.FOUR],
    ),
    RackKind.ONE: (Hint((Key.ACTION,), "choose, when the item comes round"),),
}


def play_hints(
    kind: RackKind, *, power: str = "", power_char: str = "", turn_back: bool = True
) -> tuple[Hint, ...]:
    """Return the hints for a flat game. `power` is what the power button or its chord does, if anything."""
    if kind is RackKind.ONE:
        return (Hint((Key.ACTION,), "tap: turn; keep down: drop; 4 quick taps: menu"),)
    if kind is RackKind.FOUR:
        hints = [
            Hint((Key.CW,), "turn"),
            Hint((Key.DROP,), "tap: drop; keep down: soft"),
            Hint((Key.LEFT, Key.RIGHT), "hold; keep down: pause", chord=True),
            Hint((Key.CW, Key.DROP), power, power_char, chord=True),
        ]
    else:
        hints = [
            Hint((Key.UP, Key.CW), "turn"),
            Hint((Key.CCW,), "turn back" if turn_back else ""),
            Hint((Key.SOFT,), "soft drop"),
            Hint((Key.HARD,), "drop"),
            Hint((Key.HOLD,), "hold"),
            Hint((Key.POWER,), power, power_char),
            Hint((Key.START, Key.BACK), "pause"),
        ]
    return Hint((Key.LEFT, Key.RIGHT), "move"), *(hint for hint in hints if hint.does)


CONTROL_LESSONS = {
    RackKind.EIGHT: (
        Panel(
            "Your buttons",
            note="Left, right, two turns and two drops. Hold keeps a piece. Power plays a token.",
        ),
        Panel("Pause", note="Start, or hold and power together."),
    ),
    RackKind.FOUR: (
        Panel(
            "Your buttons",
            note="Left, right, turn. Tap drop to slam the piece down. Keep it down to go gently.",
        ),
        Panel(
            "Two at once",
            note="Left + right: hold, or back in a menu. Keep them down: pause. Turn + drop: token.",
        ),
    ),
    RackKind.ONE: (
        Panel(
            "Your button", note="The piece sweeps by itself. Tap to turn it. Keep the button down to drop it."
        ),
        Panel(
            "More moves",
            note="Tap four times quickly, or keep it down after a drop, for pause, hold and tokens.",
        ),
    ),
}
