"""The game in progress on disk: saving it, finding it again, and turning it into a stored result."""

from collections.abc import Callable

from firmware.play.session import Session
from firmware.storage.async_store import AsyncStore
from firmware.storage.records import StoredRank
from firmware.storage.store import Store


def _restore(store: Store) -> Session | None:
    point = store.checkpoint()
    return Session.restore(point) if point else None


class SavedGame:
    """The only writer of games to the store. There is one save, and a newer game's replaces it."""

    def __init__(self, store: AsyncStore) -> None:
        self.waiting: Session | None = None  # a game that was cut short, and can be resumed
        self._store = store
        self._replaced = False
        self._saving: str | None = None

    def look_for(self) -> None:
        self._store.ask(_restore, self._found)

    def _found(self, session: Session | None) -> None:
        if not self._replaced:
            self.waiting = session

    def take(self) -> Session | None:
        session, self.waiting = self.waiting, None
        return session

    def save(self, session: Session, *, last: bool = False) -> None:
        """Unless it is the `last`, a save is skipped while the one before is still under way."""
        if session.match.ticks and not session.over and (last or self._saving != session.token):
            point, self._saving = session.checkpoint(), session.token
            self.waiting, self._replaced = None, True
            self._store.ask(lambda store: store.save_checkpoint(point), self._saved)

    def _saved(self, _: None) -> None:
        self._saving = None

    def discard(self, session: Session) -> None:
        if session is self.waiting:
            self.waiting = None
        self._store.ask(lambda store: store.discard_checkpoint(session.token))

    def finish(self, session: Session, then: Callable[[StoredRank | None], object]) -> None:
        """Store a game that has ended. `then` gets its rank, or None after a fault."""
        game = session.finished()
        self._store.ask(lambda store: store.add(game), then)
