"""Pyturis as a Scene. Its well leaves the grid a margin: the held piece above, the previews on the right."""

from functools import lru_cache

from engine.notices import Happening, Notice
from engine.pyturis.game import HEIGHT, PREVIEWS, WIDTH, Pyturis
from engine.shapes import Shape
from firmware.draw.canvas import Canvas, blank, dim, ink, stamp, stencil, surface
from firmware.draw.dashboard import Console, dashboard
from firmware.draw.look import Look
from firmware.draw.palette import SEAT_COLOURS, Palette, outline, palette, preview
from firmware.draw.status import StatusLine, endless_banner
from firmware.draw.wells import ClearFade, Refusal, draw_piece, draw_stack
from firmware.play.session import Session
from hal.scene import DARK_GRID, GRID_HEIGHT, Scene, SeatView, Slots, Surface, Texture

_MARGIN = ink((36, 0, 62), Texture.NONE)
_WELL_TOP = GRID_HEIGHT - HEIGHT
_PREVIEW_ROWS = HEIGHT // PREVIEWS
_SLOTS = Slots(next=PREVIEWS, tokens=False, garbage=False)


def _faint(value: int) -> int:
    """Dimmer than the stack and with no pattern, since a preview may lie right beside it."""
    red, green, blue, _ = int(value).to_bytes(4, "little")
    return ink(dim((red, green, blue), 0.65))


@lru_cache(maxsize=2)
def _margin(hold: Shape | None, spent: bool, coming: tuple[Shape, ...], colours: Palette) -> Canvas:
    canvas = blank(fill=_MARGIN)
    if hold is not None:
        inks = colours.stack if spent else colours.piece
        stamp(canvas, stencil(outline(hold)), 1, 1, inks[hold.code])
    for number, shape in enumerate(coming):
        value = _faint(colours.stack[shape.code]) if number else colours.piece[shape.code]
        marks = stencil(outline(shape, turns=1))
        # Set to the right, so that a bar stands clear of the well.
        stamp(canvas, marks, canvas.shape[1] - marks.shape[1], _WELL_TOP + number * _PREVIEW_ROWS, value)
    return canvas


class PyturisView:
    """Draws a game of Pyturis."""

    def __init__(self, session: Session, game: Pyturis) -> None:
        self._session, self._game = session, game
        self._status, self._fade, self._refusal = StatusLine(), ClearFade(), Refusal()
        self._grid_key: object = None
        self._seat_key: object = None
        self._grid = DARK_GRID
        self._seats: tuple[SeatView, ...] = ()

    def notice(self, seat: int, notice: Notice, now: int) -> None:
        self._status.notice(notice, now)
        if notice.what is Happening.CLEARED:
            self._fade.start(notice.rows, now)
        elif notice.what is Happening.REFUSED:
            self._refusal.start(self._game.piece, now)

    def paused_grid(self, look: Look, seat: int) -> Surface | None:
        """The grid shows every preview in play already."""
        return None

    def draw(self, look: Look, now: int) -> Scene:
        game, colours, who = self._game, palette(look.high_contrast), self._session.players[0]
        piece, fading = game.piece, 0 if look.reduced_motion else self._fade.left(now)
        refused = self._refusal.shows(piece, now)
        grid_key = game.spawns, piece and (piece.x, piece.y, piece.turns), colours, fading, refused
        if grid_key != self._grid_key:
            self._grid_key, self._grid = grid_key, self._draw_grid(colours, now if fading else None, refused)
        status = self._status.text(now)
        console = Console("P1", game.reading(), game.hold, game.next, status=status, combo_and_tilt=False)
        if (seat_key := (console, game.can_hold, colours, who)) != self._seat_key:
            seat = SeatView(
                who.name,
                SEAT_COLOURS[0],
                who.rack,
                preview(game.hold, colours, not game.can_hold) if game.hold else None,
                tuple(preview(shape, colours) for shape in game.next),
                score=game.score,
                lines=game.lines,
                level=console.reading.level,
                status=status,
                slots=_SLOTS,
            )
            self._seat_key, self._seats = seat_key, (seat,)
        return Scene(self._grid, dashboard(console), self._seats, banner=endless_banner(game.ticks))

    def _draw_grid(self, colours: Palette, fade_at: int | None, refused: bool) -> Surface:
        game = self._game
        canvas = _margin(game.hold, not game.can_hold, game.next, colours).copy()
        stack = draw_stack(game.well, colours)
        if fade_at is not None:
            self._fade.draw(stack, fade_at)
        canvas[_WELL_TOP:, :WIDTH] = stack
        if game.piece is not None:
            draw_piece(canvas, game.piece, colours, refused)
        return surface(canvas)
