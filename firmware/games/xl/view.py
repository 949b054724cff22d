"""A match of Tetrix XL as a Scene: the wells in their layout, each seat's console, and the tracker."""

from functools import lru_cache
from typing import cast

from engine.match import Outcome
from engine.notices import Happening, Notice
from engine.xl.match import XlMatch
from engine.xl.options import Layout
from engine.xl.tokens import Token
from firmware.draw.canvas import INK, blank, ink, stencil, surface
from firmware.draw.dashboard import Console, dashboard
from firmware.draw.look import Look
from firmware.draw.palette import (
    CYAN,
    LIME,
    RED,
    SEAT_COLOURS,
    SEAT_TINTS,
    VIOLET,
    Palette,
    palette,
    preview,
)
from firmware.draw.status import StatusLine
from firmware.draw.wells import draw_queue
from firmware.games.xl.well import XlWell
from firmware.play.session import Session
from hal.scene import DARK_GRID, GRID_HEIGHT, GRID_WIDTH, Colour, Scene, SeatView, Slots, Surface, TokenView

FEATURE_TICKS = 480

_TOKENS: dict[Token, tuple[str, Colour]] = {
    Token.WIPE: (".../###/###", LIME),
    Token.FREEZE: ("#.#/.#./#.#", CYAN),
    Token.ROTATE: ("###/#.#/#.#", VIOLET),
    Token.GARBAGE: (".#./###/.#.", RED),
}


@lru_cache(maxsize=len(Token))
def _token_view(token: Token) -> TokenView:
    picture, colour = _TOKENS[token]
    return TokenView(token.value, surface((stencil(picture) * ink(colour)).astype(INK)))


def place_of(layout: Layout, seat: int, turned: bool, width: int, height: int) -> tuple[int, int]:
    """The column and row of a well's top left corner on the grid."""
    if layout is Layout.DUAL:
        return 0, turned * height
    across = GRID_WIDTH // width
    return seat % across * width, GRID_HEIGHT - (seat // across + 1) * height


class XlView:
    """Draws a match of Tetrix XL. A mode overrides `aim` and `standing_status` for its own words."""

    def __init__(self, session: Session) -> None:
        match = cast(XlMatch, session.match)
        self.session, self.match = session, match
        several = len(match.games) > 1
        self.wells = [
            XlWell(game, match.nexus[number] if match.nexus else None, several)
            for number, game in enumerate(match.games)
        ]
        self._own = several and match.options.layout is Layout.OWN
        self._slots = Slots(tokens=bool(match.nexus), garbage=several)
        self._status = [StatusLine() for _ in match.bays]
        custom = match.options.custom
        self._custom = tuple(piece.colour for piece in custom.pieces) if custom else ()
        self._grid = DARK_GRID
        self._featured, self._featured_since = 0, -FEATURE_TICKS
        self._seats: dict[int, tuple[object, SeatView]] = {}

    def aim(self) -> str:
        """Return the progress that a single player's tracker shows."""
        game = self.match.games[0]
        return f"LINES {game.lines}/{game.goal}"

    def standing_status(self, seat: int) -> str:
        """What a seat's status says when nothing has just happened."""
        return ""

    def news(self, seat: int, now: int) -> str:
        """Return what has just happened to a seat that is still playing."""
        match = self.match
        ended = match.games[match.well_of(seat)].over or match.outcome is not Outcome.PLAYING
        return "" if ended else self._status[seat].text(now)

    def tint(self, well: int) -> Colour:
        """A well that is shared takes the colour of whoever is to move."""
        return SEAT_TINTS[self.match.mover(well)] if len(self._status) > 1 else (0, 0, 0)

    def colours(self, look: Look) -> Palette:
        return palette(look.high_contrast, self._custom)

    def notice(self, seat: int, notice: Notice, now: int) -> None:
        self._status[seat].notice(notice, now)
        if notice.what is Happening.CLEARED:
            self.wells[self.match.well_of(seat)].fade.start(notice.rows, now)

    def paused_grid(self, look: Look, seat: int) -> Surface | None:
        game = self.match.games[self.match.well_of(seat)]
        return surface(draw_queue(self.match.player(seat).hold, game.next, self.colours(look)))

    def draw(self, look: Look, now: int) -> Scene:
        colours, corners = self.colours(look), look.bare and (self._own or len(self.wells) == 1)
        changed = [
            well.update(colours, look, now, self.tint(n), corners) for n, well in enumerate(self.wells)
        ]
        if self._own or len(self.wells) == 1:
            self._grid = self.wells[self._feature(now)].surface
        elif any(changed):
            self._grid = self._shared_grid()
        consoles = tuple(self._console(seat, now) for seat in range(len(self._status)))
        seats = tuple(self._seat(seat, console, colours) for seat, console in enumerate(consoles))
        return Scene(self._grid, dashboard(consoles, self.aim(), self._featured), seats)

    def _shared_grid(self) -> Surface:
        grid = blank()
        for seat, well in enumerate(self.wells):
            height, width = well.canvas.shape
            turned = self.session.players[seat].turned
            x, y = place_of(self.match.options.layout, seat, turned, width, height)
            grid[y : y + height, x : x + width] = well.canvas[::-1, ::-1] if turned else well.canvas
        return surface(grid)

    def _feature(self, now: int) -> int:
        """Choose the well for the grid: the winner's, that of someone with no screen, or the leader's."""
        games = self.match.games
        if len(games) == 1:
            return 0
        alive = [seat for seat, game in enumerate(games) if not game.over] or [self._featured]
        blind = [seat for seat in alive if seat in self.session.on_grid]
        if self.match.outcome is Outcome.WON and self.match.winner is not None:
            self._featured = self.match.winner
        elif blind:
            self._featured = blind[0]
        elif self._featured not in alive or now - self._featured_since >= FEATURE_TICKS:
            self._featured, self._featured_since = max(alive, key=lambda seat: games[seat].score), now
        return self._featured

    def _console(self, seat: int, now: int) -> Console:
        match = self.match
        game, player = match.games[match.well_of(seat)], match.player(seat)
        reading = game.reading()
        if player is not game.player:
            reading = reading._replace(score=player.sheet.score, combo=player.sheet.combo)
        tokens = tuple(_TOKENS[token][0] for token in match.bays[seat])
        status = self.news(seat, now) or self.standing_status(seat)
        return Console(f"P{seat + 1}", reading, player.hold, game.next, tokens, status)

    def _seat(self, seat: int, console: Console, colours: Palette) -> SeatView:
        well, who = self.wells[self.match.well_of(seat)], self.session.players[seat]
        game, own = well.game, well.surface if self._own else None
        spent = not game.can_hold and game.player is self.match.player(seat)
        key = (console, colours, who, own, spent, *game.waiting)
        if seat not in self._seats or self._seats[seat][0] != key:
            view = SeatView(
                who.name,
                SEAT_COLOURS[seat],
                who.rack,
                preview(console.hold, colours, spent) if console.hold else None,
                tuple(preview(shape, colours) for shape in console.next),
                tuple(map(_token_view, self.match.bays[seat])),
                sum(attack.rows for attack in game.waiting),
                own,
                console.reading.score,
                console.reading.lines,
                console.reading.level,
                console.status,
                self._slots,
            )
            self._seats[seat] = key, view
        return self._seats[seat][1]
