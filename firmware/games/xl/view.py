"""A match of Tetrix XL as a Scene: the wells in their layout, each seat's console, and the tracker."""

from math import ceil
from typing import cast

from engine.match import TICKS_PER_SECOND, Outcome
from engine.notices import Happening, Notice
from engine.piece import Piece
from engine.xl.match import XlMatch
from engine.xl.options import Layout
from firmware.draw.canvas import blank, surface
from firmware.draw.dashboard import Console, dashboard, short_name
from firmware.draw.look import Look
from firmware.draw.palette import SEAT_COLOURS, SEAT_TINTS, Palette, palette, preview, seat_palette
from firmware.draw.signs import Signs
from firmware.draw.status import StatusLine
from firmware.draw.wells import REFUSED_INK, Refusal, draw_queue
from firmware.games.xl.consoles import draw_bay, previews, token_pictures, token_views
from firmware.games.xl.well import Falling, XlWell
from firmware.play.session import Session
from firmware.words import clock
from hal.scene import DARK_GRID, GRID_HEIGHT, GRID_WIDTH, Colour, Row, Scene, SeatView, Slots, Surface

FEATURE_TICKS = 480
MOURNING_TICKS = 110

_FROZEN_TINT: Colour = (0, 36, 50)


def place_of(layout: Layout, seat: int, turned: bool, width: int, height: int) -> tuple[int, int]:
    """The column and row of a well's top left corner on the grid."""
    if layout is Layout.DUAL:
        return 0, turned * height
    across = GRID_WIDTH // width
    return seat % across * width, GRID_HEIGHT - (seat // across + 1) * height


class XlView:
    """Draws a match of Tetrix XL. A mode overrides the methods between `__init__` and `news`.

    Each part is made again only when a cheap key for it has changed, and a frame in which nothing has changed
    is the same Scene as the one before.
    """

    def __init__(self, session: Session) -> None:
        match = cast(XlMatch, session.match)
        self.session, self.match = session, match
        self.wells = [
            XlWell(game, match.nexus[number] if match.nexus else None)
            for number, game in enumerate(match.games)
        ]
        self._several = len(match.games) > 1
        self._own = self._several and match.options.layout is Layout.OWN
        self._slots = Slots(tokens=bool(match.nexus), garbage=self._several)
        seats = range(len(match.bays))
        self._status = [StatusLine() for _ in seats]
        self._refusals = [Refusal() for _ in seats]
        self._mourning = [0 for _ in self.wells]  # until when
        custom = match.options.custom
        self._custom = tuple(piece.colour for piece in custom.pieces) if custom else ()
        self._featured, self._featured_since = 0, -FEATURE_TICKS
        self._look: Look | None = None
        self._colours: Palette
        self._seat_colours: list[Palette]
        self._canvas = blank()
        self._turned: list[bool] = []
        self._grid = DARK_GRID
        self._seat_keys: list[object] = [None for _ in seats]
        self._consoles: dict[int, Console] = {}
        self._seats: dict[int, SeatView] = {}
        self._banner_key: object = None
        self._banner: tuple[Row, ...] = ()
        self._scene = Scene()

    def goal(self) -> tuple[Row, ...]:
        """Return what the players are after, and how far they have come. It is asked once a second, and
        whenever a seat's figures change."""
        game = self.match.games[0]
        return (Row("Lines", f"{game.lines}/{game.goal}" if game.goal else str(game.lines)),)

    def time(self) -> Row:
        return Row("Time", clock(self.match.ticks))

    def aim(self) -> str:
        """Return the progress that a single player's tracker shows."""
        return " ".join(f"{row.label} {row.value}" for row in self.goal())

    def gauge(self, well: int) -> int | None:
        """Return how many cells of a well's top row show progress, or None for no gauge."""
        return None

    def lives(self, seat: int) -> int | None:
        """Return the lives that this seat plays on, if the mode has any."""
        return None

    def to_move(self) -> int | None:
        """Return whose turn it is, where several seats take turns."""
        match = self.match
        shared = len(self._status) > len(self.wells) and match.outcome is Outcome.PLAYING
        return match.mover(0) if shared else None

    def task(self, seat: int) -> str:
        """Return what the seat that is to move must do, if there is more to say than that."""
        return ""

    def place(self, seat: int) -> int:
        """Return a seat's place, or 0 until that is decided."""
        decided = self.match.outcome is not Outcome.PLAYING and len(self._status) > 1
        return (
            self.session.ruleset.places(self.match)[seat] if decided and not self.session.ruleset.team else 0
        )

    def standing_status(self, seat: int) -> str:
        """What a seat's status says when nothing has just happened."""
        return ""

    def news(self, seat: int, now: int) -> str:
        """Return what has just happened to a seat that is still playing."""
        match, words = self.match, self._status[seat].text(now)
        ended = words and (match.games[match.well_of(seat)].over or match.outcome is not Outcome.PLAYING)
        return "" if ended else words

    def colours(self, look: Look) -> Palette:
        return palette(look.high_contrast, self._custom)

    def notice(self, seat: int, notice: Notice, now: int) -> None:
        what, well = notice.what, self.match.well_of(seat)
        if what is Happening.MOVED:
            return
        sender = "" if notice.source is None else self._name(notice.source)
        self._status[seat].notice(notice, now, sender)
        if what is Happening.CLEARED:
            self.wells[well].fade.start(notice.rows, now)
        elif what is Happening.REFUSED:
            self._refusals[seat].start(self.match.games[well].piece, now)
        elif what is Happening.LIFE_LOST:
            self._mourning[well] = now + MOURNING_TICKS

    def paused_grid(self, look: Look, seat: int) -> Surface | None:
        game = self.match.games[self.match.well_of(seat)]
        canvas = draw_queue(self.match.player(seat).hold, game.next, self.colours(look))
        draw_bay(canvas, self.match.bays[seat])
        return surface(canvas)

    def draw(self, look: Look, now: int) -> Scene:
        if look != self._look:
            self._look, self._colours = look, self.colours(look)
            seats = range(len(self._status))
            self._seat_colours = [seat_palette(seat, look.high_contrast, self._custom) for seat in seats]
        mover, scene, featured = self.to_move(), self._scene, self._featured
        grid = self._draw_grid(look, now, mover)
        changed = featured != self._featured
        for seat in range(len(self._status)):
            changed |= self._update_seat(seat, now, mover)
        second = self.match.ticks // TICKS_PER_SECOND
        if changed or second != self._banner_key:
            self._banner_key, banner = second, (*self.goal(), self.time())
            self._banner = self._banner if banner == self._banner else banner
            consoles = tuple(self._consoles.values())
            aim = self.aim() if len(consoles) == 1 else self._banner
            tracker = dashboard(consoles, aim, self._featured)
            seat_views = tuple(self._seats.values()) if changed else scene.seats
            self._scene = Scene(grid, tracker, seat_views, banner=self._banner)
        elif grid is not scene.grid:
            self._scene = Scene(grid, scene.tracker, scene.seats, banner=self._banner)
        return self._scene

    def across_grid(self, well: int, share: float) -> int:
        """Return one well's part of a gauge that runs across the whole grid."""
        width = self.wells[well].game.well.width
        left = well % (GRID_WIDTH // width) * width
        if self.session.players[well].turned:
            left = GRID_WIDTH - width - left
        return max(0, min(width, ceil(share * (GRID_WIDTH - 1)) - left))

    def _name(self, seat: int) -> str:
        return short_name(self.session.players[seat].name, seat)

    def _draw_grid(self, look: Look, now: int, mover: int | None) -> Surface:
        whole = self._own or not self._several
        corners, changed = whole and look.bare, []
        for number, well in enumerate(self.wells):
            colours = self._seat_colours[number] if self._several else self._colours
            out = self._several and well.game.over
            signs = Signs(SEAT_TINTS[number]) if out else self.signs(number, now, mover)
            if well.update(colours, look, now, signs, self._pieces(number, now), corners, out):
                changed.append(number)
        if whole:
            return self.wells[self._feature(now)].surface
        turned = [player.turned for player in self.session.players]
        if turned != self._turned:
            self._turned, changed = turned, list(range(len(self.wells)))
        if changed:
            grid = self._canvas = self._canvas.copy()
            for seat in changed:
                canvas, far = self.wells[seat].canvas, turned[seat]
                height, width = canvas.shape
                x, y = place_of(self.match.options.layout, seat, far, width, height)
                grid[y : y + height, x : x + width] = canvas[::-1, ::-1] if far else canvas
            self._grid = surface(grid)
        return self._grid

    def signs(self, number: int, now: int, mover: int | None) -> Signs:
        """Return what the empty cells of a well are to show."""
        game, nexus, seat = self.wells[number].game, self.wells[number].nexus, self.match.mover(number)
        tint = _FROZEN_TINT if game.frozen else SEAT_TINTS[seat] if len(self._status) > 1 else (0, 0, 0)
        waiting = game.waiting
        return Signs(
            tint,
            tuple([attack.source for attack in waiting for _ in range(attack.rows)]) if waiting else (),
            len(self.match.bays[seat]),
            self.lives(seat) or 0,
            now < self._mourning[number],
            self.gauge(number),
            mover,
            game.tilt or (nexus.coming_tilt if nexus else 0),
            nexus is not None and nexus.turn_coming,
        )

    def _pieces(self, well: int, now: int) -> list[Falling]:
        piece = self.match.games[well].piece
        return [] if piece is None else [self._falling(piece, self.match.mover(well), now)]

    def _falling(self, piece: Piece, seat: int, now: int) -> Falling:
        """With several players, a piece has its player's colour."""
        colours = self._seat_colours[seat] if len(self._status) > 1 else self._colours
        value, ghost = colours.falling[piece.shape.code]
        if not self._several:  # a grey ghost would look like this well's garbage
            ghost = self._colours.falling[piece.shape.code][1]
        if self._refusals[seat].shows(piece, now):
            value = REFUSED_INK
        return piece, piece.x, piece.y, piece.turns, value, ghost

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

    def _update_seat(self, seat: int, now: int, mover: int | None) -> bool:
        """Bring a seat's console and its SeatView up to date, and return whether they changed."""
        match, who, colours = self.match, self.session.players[seat], self._colours
        well, player = self.wells[match.well_of(seat)], match.player(seat)
        game, own, bay = well.game, well.surface if self._own else None, tuple(match.bays[seat])
        status, lives = self.news(seat, now) or self.standing_status(seat), self.lives(seat)
        figures = player.sheet.score, game.spawns, game.tilt, not game.frozen, game.outcome, match.outcome
        key = figures, status, bay, lives, mover, who, colours, own, *game.waiting
        if key == self._seat_keys[seat]:
            return False
        self._seat_keys[seat] = key
        reading, coming, hold = game.reading(), game.next, player.hold
        if player is not game.player:
            reading = reading._replace(score=player.sheet.score, combo=player.sheet.combo)
        own_lives = None if self.session.ruleset.team else lives
        words = status or ("YOUR TURN" if seat == mover else "")
        console = Console(
            self._name(seat), reading, hold, coming, token_pictures(bay), words, True, own_lives
        )
        if console != self._consoles.get(seat):
            self._consoles[seat] = console
        self._seats[seat] = SeatView(
            who.name,
            SEAT_COLOURS[seat],
            who.rack,
            preview(hold, colours, not game.can_hold and game.player is player) if hold else None,
            previews(coming, colours),
            token_views(bay),
            sum([attack.rows for attack in game.waiting]),
            own,
            reading.score,
            reading.lines,
            reading.level,
            status,
            self._slots,
            to_move=seat == mover,
            task=self.task(seat),
            lives=own_lives,
            place=self.place(seat),
        )
        return True
