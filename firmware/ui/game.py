"""A screen with a game on it, whoever is playing."""

from collections.abc import Iterator, Sequence

from engine.notices import Happening, Notice
from firmware.play.session import Session
from firmware.ui.mode import ModeUi
from firmware.ui.screen import Screen
from hal import Scene
from hal.scene import Cue

_CUES = {
    Happening.LOCKED: Cue.LOCK,
    Happening.CLEARED: Cue.CLEAR,
    Happening.ATTACKED: Cue.ATTACK,
    Happening.TOKEN_WON: Cue.TOKEN_WON,
    Happening.TOKEN_PLAYED: Cue.TOKEN_PLAYED,
    Happening.LEVEL_UP: Cue.LEVEL_UP,
    Happening.LIFE_LOST: Cue.LIFE_LOST,
}
# These speak to the player alone, so a bot's are silent.
_PEOPLES_CUES = {
    **_CUES,
    Happening.MOVED: Cue.MOVE,
    Happening.TURNED: Cue.TURN,
    Happening.REFUSED: Cue.REFUSED,
    Happening.DANGER: Cue.DANGER,
}


def _cues(session: Session, notices: Sequence[tuple[int, Notice]]) -> Iterator[Cue]:
    """A top-out is a knockout only if the seat stays out and others play on. Otherwise the lost life or
    the end of the game is heard."""
    for seat, notice in notices:
        if cue := (_PEOPLES_CUES if seat in session.people else _CUES).get(notice.what):
            yield cue
        elif notice.what is Happening.TOPPED_OUT and not session.over:
            lost_a_life = any(each == seat and other.what is Happening.LIFE_LOST for each, other in notices)
            if not lost_a_life:
                yield Cue.KNOCKOUT


class GameScreen(Screen):
    """Shows a session through its mode's view, and sounds what happens in it."""

    silent = False

    def __init__(self, ui: ModeUi, session: Session) -> None:
        super().__init__(ui.context)
        self.ui, self.session = ui, session
        self.view = ui.view(session)

    def follow(self) -> None:
        """Pass what has happened in the game on to the view, and sound it."""
        notices = self.session.match.drain()
        for seat, notice in notices:
            self.view.notice(seat, notice, self.age)
        if notices and not self.silent:
            for cue in _cues(self.session, notices):
                self.context.sound(cue)

    def draw(self) -> Scene:
        return self.view.draw(self.context.look, self.age)
