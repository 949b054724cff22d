"""What the editor's buttons do, as hints and as pages of help, in the names of each rack's own buttons."""

from firmware.ui.hints import BACK_HINTS, button_names
from hal import Key, RackInfo, RackKind
from hal.scene import Hint, Panel


def done_hints(kind: RackKind) -> tuple[Hint, ...]:
    return tuple(Hint(hint.keys, "done", chord=hint.chord) for hint in BACK_HINTS[kind])


def drawing_hints(rack: RackInfo) -> tuple[Hint, ...]:
    if rack.kind is RackKind.ONE:
        return (Hint((Key.ACTION,), "tap: pick a row, then its cells; keep down: back"),)
    if rack.kind is RackKind.FOUR:
        return (
            Hint((Key.LEFT, Key.RIGHT), "move"),
            Hint((Key.DROP,), "tap: draw; keep down: fill row"),
            Hint((Key.CW,), "tap: up; keep down: down"),
            Hint((Key.CW, Key.DROP), "undo", chord=True),
            *done_hints(rack.kind),
        )
    return (
        Hint((Key.UP if rack.arrows else Key.CW, Key.SOFT, Key.LEFT, Key.RIGHT), "move"),
        Hint((Key.HARD,), "draw"),
        Hint((Key.HOLD,), "fill row"),
        Hint((Key.POWER,), "undo"),
        *done_hints(rack.kind),
    )


def drawing_tips(rack: RackInfo) -> tuple[str, ...]:
    """Return a short line for each job: two on drawing, two on moving, and then the others."""
    if rack.kind is RackKind.ONE:
        return "Tap: pick the lit row", "Tap again: make a gap", "Keep it down: leave the row", "Again: done"
    names = button_names(rack)
    if rack.kind is RackKind.FOUR:
        return (
            *("Keep Drop down: fill the row", "Tap Drop: draw or rub out"),
            *("Tap Turn: go up", "Keep Turn down: go down"),
            *("Left + Right: done", "Turn + Drop: undo"),
        )
    return (
        *(f"{names[Key.HOLD]}: fill the row", f"{names[Key.HARD]}: draw or rub out"),
        *(f"{names[Key.UP if rack.arrows else Key.CW]}: go up", f"{names[Key.SOFT]}: go down"),
        *(f"{names[Key.CCW]}: done", f"{names[Key.POWER]}: undo"),
    )


def scrolling_tips(rack: RackInfo, rows: int) -> str:
    """The grid is slow to read, so the tips start with the one that is wanted after so many rows."""
    tips = drawing_tips(rack)
    first = min(rows, 2) * (1 if rack.kind is RackKind.ONE else 2)
    return ". ".join((*tips[first:], *tips[:first]))


def help_pages(rack: RackInfo) -> tuple[Panel, ...]:
    return (
        Panel("Make a puzzle", note="Draw grey obstacles. The player must fill every gap in their rows."),
        Panel("Drawing", note=". ".join(drawing_tips(rack)) + "."),
        Panel("The hand", note="Choose the pieces in order, or let the solver suggest a hand that wins."),
        Panel("Saving", note="YES means that it can be won. Try it, and save it under Your puzzles."),
    )
