"""All that passes between the game loop's thread and the server's."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from hal import RackEvent, Scene
from hal.scene import Cue, Invite
from hal.wakeup import Wakeup

T = TypeVar("T")


class Exchange:
    """Carries Scenes to the server's thread and rack events back. It needs no lock, because each field has
    one writer and a deque's ends are atomic."""

    def __init__(self, wakeup: Wakeup | None = None) -> None:
        self._wakeup = wakeup or Wakeup()
        # Written by the game loop.
        self.scene = Scene()
        self.closing = False
        self._cues: deque[Cue] = deque(maxlen=16)
        # Written by the server.
        self.events: deque[RackEvent] = deque()
        self.invite: Invite | None = None
        self.problem: str | None = None
        self.watched = False
        self.waker: Callable[[], object] | None = None

    def offer(self, scene: Scene) -> None:
        self.scene = scene
        if self.watched:
            self._cues.extend(scene.cues)
            self.wake()

    def wake(self) -> bool:
        """Wake the server's thread, and return whether it was running."""
        waker = self.waker
        if waker is None:
            return False
        try:
            waker()
        except RuntimeError:  # its event loop has just ended
            return False
        return True

    def report(self, event: RackEvent) -> None:
        """From the server's thread: pass an event to the game loop, and wake that."""
        self.events.append(event)
        self._wakeup.ring()

    def take_events(self) -> list[RackEvent]:
        return _drain(self.events)

    def take_cues(self) -> list[Cue]:
        return _drain(self._cues)


def _drain(queue: deque[T]) -> list[T]:
    return [queue.popleft() for _ in range(len(queue))]
