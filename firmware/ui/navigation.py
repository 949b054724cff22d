"""The stack of open screens."""

from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar


class Stackable(Protocol):
    """A screen as the stack sees it."""

    def reveal(self) -> None: ...

    def cover(self) -> None: ...

    def close(self) -> None: ...


S = TypeVar("S", bound=Stackable)


class ScreenStack(Generic[S]):
    """Only the screen on top hears and draws. The one at the bottom is never closed."""

    def __init__(self) -> None:
        self._screens: list[S] = []

    def __iter__(self) -> Iterator[S]:
        """Go through the screens from the top down."""
        return reversed(self._screens)

    @property
    def top(self) -> S:
        return self._screens[-1]

    def push(self, screen: S) -> None:
        if self._screens:
            self.top.cover()
        self._screens.append(screen)
        screen.reveal()

    def pop(self, instead: S | None = None) -> None:
        """Close the screen on top, and show `instead` or the one beneath."""
        self.pop_to(self._screens[-2], instead)

    def pop_to(self, screen: S, then: S | None = None) -> None:
        """Close every screen above this one, and open `then` over it."""
        self.top.cover()
        while self.top is not screen:
            self._screens.pop().close()
        if then is not None:
            self._screens.append(then)
        self.top.reveal()
