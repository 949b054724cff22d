"""The shell that `tetrix-xl setup` was typed in: it repeats each question, and takes answers too."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from firmware.files.text import plain
from hal import Action, Key, RackEvent, RackInfo, Scene
from hal.scene import Panel

_SHELL = RackInfo("shell:1", "Shell")
_ANSWERS = {
    "y": RackEvent(_SHELL, Action.PRESS, char="y"),
    "n": RackEvent(_SHELL, Action.PRESS, char="n"),
    "q": RackEvent(_SHELL, Action.PRESS, Key.BACK),
}
_TYPED_FOR = {"Hold": "y", "Tap": "n"}


class Shell:
    """Both a rack and a viewer."""

    def __init__(self, running: Callable[[], bool]) -> None:
        self._running = running
        self._events: deque[RackEvent] = deque()
        self._shown = Panel("")
        self._may_answer = False
        threading.Thread(target=self._read, name="shell", daemon=True).start()

    def _read(self) -> None:
        # Unbuffered, because Python cannot exit while a thread waits inside sys.stdin's buffer.
        with suppress(OSError, ValueError, AttributeError):  # there may be no input; the buttons still work
            while typed := os.read(sys.stdin.fileno(), 1024):
                words = typed.decode(errors="replace").lower().split()
                self._events.extend(_ANSWERS[word[0]] for word in words if word[0] in _ANSWERS)

    def poll(self) -> list[RackEvent]:
        """Give one answer for each frame, so that every question is shown even when the loop catches up."""
        if not (self._may_answer and self._events):
            return []
        self._may_answer = False
        return [self._events.popleft()]

    def show(self, scene: Scene, /) -> None:
        self._may_answer = True
        if not self._running() or not scene.panels or scene.panels[0] == self._shown:
            return
        before, panel = self._shown, scene.panels[0]
        self._shown = panel
        if (panel.title, panel.rows) != (before.title, before.rows):
            ways = (f"{row.label} or {_TYPED_FOR.get(row.label, 'q')}: {row.value}" for row in panel.rows)
            print(f"\n{panel.title}   [{' | '.join(ways)}]")
        print(f"  {plain(panel.note)}", flush=True)

    def close(self) -> None:
        self._events.clear()
