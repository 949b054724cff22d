"""The words of a scenario's script."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Protocol

from engine.buttons import Button
from engine.spelling import suggestion
from firmware.files.text import InputError

MOST_STEPS = 1_000_000  # words and ticks together, in a whole file

Step = Callable[[], object]
FLAT_BUTTONS = (Button.LEFT, Button.RIGHT, Button.CW, Button.CCW, Button.SOFT, Button.HARD, Button.HOLD)


class Scripted(Protocol):
    """What a game must offer for a script to play it."""

    @property
    def over(self) -> bool: ...

    def press(self, button: Button) -> None: ...

    def release(self, button: Button) -> None: ...

    def tap(self, button: Button) -> None: ...

    def tick(self) -> None: ...


class Budget:
    """Keeps a small file from running for ever."""

    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise ValueError(f"the file has more than {MOST_STEPS:,} words and ticks in all")


def run_script(
    game: Scripted,
    script: str,
    name: str,
    budget: Budget,
    buttons: Iterable[Button] = FLAT_BUTTONS,
    extras: Mapping[str, Callable[..., Step]] | None = None,
) -> None:
    """Check every word, then play them until the game ends. `extras` maps a game's own word, written like
    "garbage:N:X", to what checks its numbers (raising ValueError) and returns its step."""

    def wait(ticks: int) -> Step:
        budget.spend(ticks)
        return partial(_wait, game, ticks)

    simple: dict[str, Step] = {}
    names = [button.value for button in buttons]
    for sign, action in (("", game.tap), ("+", game.press), ("-", game.release)):
        simple |= {sign + word: partial(action, Button(word)) for word in names}
    numbered = {"wait:N": wait, **(extras or {})}
    makers = {(form.split(":")[0], form.count(":")): make for form, make in numbered.items()}
    steps = []
    for number, word in enumerate(script.lower().split(), 1):
        head, *numbers = word.split(":")
        try:
            budget.spend(1)
            if word in simple:
                steps.append(simple[word])
            elif (head, len(numbers)) in makers and all(
                re.fullmatch("[0-9]{1,18}", each) for each in numbers
            ):
                steps.append(makers[head, len(numbers)](*map(int, numbers)))
            else:
                raise ValueError(f"unknown; {suggestion(word, [*names, *numbered])}, +BUTTON, -BUTTON")
        except ValueError as error:
            raise InputError(f"{name}: script: word {number}, {word[:40]!r}: {error}") from None
    for step in steps:
        if not game.over:
            step()


def _wait(game: Scripted, ticks: int) -> None:
    for _ in range(ticks):
        game.tick()
