"""TetrAIs as a Scene: the grid, the tracker, and for screens the well as a solid."""

from engine.notices import Happening, Notice
from engine.tetrais.game import Tetrais
from firmware.draw.look import Look
from firmware.draw.palette import SEAT_COLOURS, palette, preview
from firmware.draw.status import StatusLine, endless_banner
from firmware.games.tetrais.controls import AxisButtons
from firmware.games.tetrais.grid import Grid
from firmware.games.tetrais.isometric import Isometric
from firmware.games.tetrais.tracker import Facts, panel, tracker
from firmware.play.session import Session
from hal.scene import Panel, Picture, Scene, SeatView, Slots, Surface

_SLOTS = Slots(hold=False, next=1, tokens=False, garbage=False)


class TetraisView:
    """Draws a game of TetrAIs."""

    def __init__(self, session: Session, game: Tetrais) -> None:
        self._session, self._game = session, game
        self._grid, self._status = Grid(game), StatusLine()
        self._solid: Isometric | None = None  # made when a screen first looks
        self._picture_key: object = None
        self._words_key: object = None
        self._pictures: tuple[Picture, ...] = ()
        self._seats: tuple[SeatView, ...] = ()
        self._panels: tuple[Panel, ...] = ()

    def notice(self, seat: int, notice: Notice, now: int) -> None:
        self._status.notice(notice, now)
        if notice.what is Happening.CLEARED:
            self._grid.cleared(notice, now)
        elif notice.what is Happening.REFUSED:
            self._grid.refusal.start(self._game.piece, now)

    def paused_grid(self, look: Look, seat: int) -> Surface | None:
        """The one preview is on show in play already."""
        return None

    def draw(self, look: Look, now: int) -> Scene:
        game, scheme, who = self._game, self._session.controls.get(0), self._session.players[0]
        axes, challenge = scheme.axes if isinstance(scheme, AxisButtons) else None, game.challenge
        bonus = (challenge.title, challenge.seconds) if challenge else ("", 0)
        facts = Facts(game.reading(), game.next, game.counter, *bonus, axes, self._status.text(now))
        if (key := (facts, who, look.high_contrast)) != self._words_key:
            seat = SeatView(
                who.name,
                SEAT_COLOURS[0],
                who.rack,
                next=(preview(game.next, palette(look.high_contrast)),),
                score=game.score,
                lines=game.lines,
                level=facts.reading.level,
                status=facts.status,
                slots=_SLOTS,
            )
            self._words_key, self._seats = key, (seat,)
            self._panels = (panel(facts, f"Depth {game.well.depth}, {game.difficulty}"),)
        pictures = self._picture() if look.screens else ()
        grid, banner = self._grid.draw(look, now, axes), endless_banner(game.ticks)
        return Scene(grid, tracker(facts), self._seats, self._panels, pictures, banner=banner)

    def _picture(self) -> tuple[Picture, ...]:
        game, piece = self._game, self._game.piece
        if (key := (game.pieces, piece and (piece.x, piece.y, piece.z, piece.form))) != self._picture_key:
            self._solid = self._solid or Isometric(game)
            self._picture_key, self._pictures = key, (Picture("The well", self._solid.draw()),)
        return self._pictures
