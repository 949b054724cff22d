"""A screen with a game on it, whoever is playing."""

from engine.notices import Happening
from firmware.play.session import Session
from firmware.ui.mode import ModeUi
from firmware.ui.screen import Screen
from hal import Scene
from hal.scene import Cue

_CUES = {
    Happening.LOCKED: Cue.LOCK,
    Happening.CLEARED: Cue.CLEAR,
    Happening.ATTACKED: Cue.ATTACK,
}


class GameScreen(Screen):
    """Shows a session through its mode's view, and sounds what happens in it."""

    silent = False

    def __init__(self, ui: ModeUi, session: Session) -> None:
        super().__init__(ui.context)
        self.ui, self.session = ui, session
        self.view = ui.view(session)

    def follow(self) -> None:
        """Pass what has happened in the game on to the view, and sound it."""
        for seat, notice in self.session.match.drain():
            self.view.notice(seat, notice, self.age)
            own_move = notice.what in (Happening.MOVED, Happening.TURNED) and seat in self.session.people
            cue = Cue.MOVE if own_move else _CUES.get(notice.what)
            if cue and not self.silent:
                self.context.sound(cue)

    def draw(self) -> Scene:
        return self.view.draw(self.context.look, self.age)
