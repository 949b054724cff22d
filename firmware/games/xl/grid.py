"""The wells of a match of Tetrix XL in their layout on the grid, each with its signs and falling pieces."""

from engine.match import Outcome
from engine.notices import Happening, Notice
from engine.piece import Piece
from engine.xl.match import XlMatch
from engine.xl.options import Layout
from engine.xl.shared import PLACES, SharedCoop
from firmware.draw.canvas import blank, ink, surface
from firmware.draw.look import Look
from firmware.draw.palette import SEAT_TINTS, Palette, glow, palette, seat_hue, seat_palette
from firmware.draw.signs import Signs
from firmware.draw.wells import REFUSED_INK, Refusal
from firmware.games.xl.well import Falling, XlWell
from firmware.play.session import Session
from hal.scene import DARK_GRID, GRID_HEIGHT, GRID_WIDTH, Colour, Surface, Texture

FEATURE_TICKS = 480
MOURNING_TICKS = 110

_FROZEN_TINT: Colour = (0, 30, 42)  # a brighter one would hide the ghost
_NO_TINT: Colour = (0, 0, 0)


def place_of(layout: Layout, seat: int, turned: bool, width: int, height: int) -> tuple[int, int]:
    """The column and row of a well's top left corner on the grid."""
    if layout is Layout.DUAL:
        return 0, turned * height
    across = GRID_WIDTH // width
    return seat % across * width, GRID_HEIGHT - (seat // across + 1) * height


class XlGrid:
    """Draws the grid of a match. `wells` has each well's own picture, and `featured` says which of them is on
    the grid when there is room for only one."""

    def __init__(self, session: Session, match: XlMatch) -> None:
        self._session, self._match = session, match
        self.wells = [
            XlWell(game, match.nexus[number] if match.nexus else None)
            for number, game in enumerate(match.games)
        ]
        self._players, self._several = len(match.bays), len(match.games) > 1
        self._whole = not self._several or match.options.layout is Layout.OWN
        self.at_once = (
            PLACES if match.options.layout is Layout.SHARED else len(self.wells)
        )  # pieces that fall
        self.has_lives = match.seat_lives is not None and (match.options.lives or 1) > 1
        self.featured, self._featured_since = 0, -FEATURE_TICKS
        custom = match.options.custom
        self._custom = tuple(piece.colour for piece in custom.pieces) if custom else ()
        self._refusals = [Refusal() for _ in match.bays]
        self._mourning = [0] * len(self.wells)  # until when
        self._signs: list[tuple[object, Signs]] = [(None, Signs())] * len(self.wells)
        self._look: Look | None = None
        self._stacks: list[Palette] = []  # by well
        self._falling: list[list[tuple[int, int]]] = []  # by seat
        self._canvas, self._surface = blank(), DARK_GRID
        self._turned: list[bool] = []
        self._corners: list[tuple[int, int]] = []

    def colours(self, look: Look) -> Palette:
        """Return the shapes' own colours."""
        return palette(look.high_contrast, self._custom)

    def notice(self, seat: int, notice: Notice, now: int) -> None:
        what, match = notice.what, self._match
        if what is Happening.CLEARED:
            self.wells[match.well_of(seat)].fade.start(notice.rows, now)
        elif what is Happening.REFUSED:
            self._refusals[seat].start(match.game_of(seat).piece, now)
        elif what is Happening.TOPPED_OUT:
            self._mourning[match.well_of(seat)] = now + MOURNING_TICKS

    def draw(self, look: Look, now: int, progress: float | None) -> Surface:
        """`progress` is the share of the goal that is done, for a mode that shows it."""
        if look != self._look:
            self._choose_inks(look)
        turned = [player.turned for player in self._session.players]
        moved = turned != self._turned
        if moved:
            self._lay_out(turned)
        corners, changed, left = self._whole and look.bare, [], self._match.ticks_left
        if left is not None:
            progress = left / self._clock_length()
        gauge = None if progress is None else round(progress * GRID_WIDTH)
        for number, well in enumerate(self.wells):
            game = well.game
            if self._several:
                pieces = [] if game.piece is None else [self._inked(game.piece, number, now)]
                signs = self._own_signs(number, now, gauge, left is not None)
            else:
                pieces = [self._inked(piece, seat, now) for seat, piece in self._match.falling_pieces]
                signs = self.signs(number, now, gauge, left is not None)
            if well.update(self._stacks[number], look, now, signs, pieces, corners) or moved:
                changed.append(number)
        if self._whole:
            return self.wells[self._feature(now)].surface
        if changed:
            grid = self._canvas = self._canvas.copy()
            for seat in changed:
                canvas, (x, y) = self.wells[seat].canvas, self._corners[seat]
                height, width = canvas.shape
                grid[y : y + height, x : x + width] = canvas[::-1, ::-1] if turned[seat] else canvas
            self._surface = surface(grid)
        return self._surface

    def signs(self, number: int, now: int, gauge: int | None = None, timed: bool = False) -> Signs:
        """Return what the empty cells of a well are to show. What belongs to the whole table is shown once,
        along the top of the grid."""
        match, well = self._match, self.wells[number]
        game, nexus, seat = well.game, well.nexus, number if self._several else match.mover(0)
        tint = _FROZEN_TINT if game.frozen else SEAT_TINTS[seat] if self._players > 1 else _NO_TINT
        x, y = self._corners[number]
        on_top, mourning = not y or game.well.width == GRID_WIDTH, now < self._mourning[number]
        if self.has_lives and match.seat_lives:
            lives = match.seat_lives[seat]
        else:
            lives = (match.lives or 0) if mourning or (on_top and not x) else 0
        if gauge is not None:
            from_left = GRID_WIDTH - game.well.width - x if self._turned[number] else x
            gauge = max(0, min(game.well.width, gauge - from_left)) if on_top else None
        if self._several and game.outcome is Outcome.LOST:
            return Signs(
                SEAT_TINTS[seat],
                lives=lives,
                gauge=gauge,
                timed=timed,
                out=True,
                crossed=seat in match.present,
            )
        waiting = game.waiting
        return Signs(
            tint,
            tuple([attack.source for attack in waiting for _ in range(attack.rows)]) if waiting else (),
            len(match.bays[seat]),
            lives,
            mourning and lives > 0,
            gauge,
            timed,
            None if self._several or self._players == 1 or game.over else seat,
            game.tilt or (nexus.coming_tilt if nexus else 0),
            nexus is not None and nexus.turn_coming,
            match.shield_left > 0,
        )

    def _clock_length(self) -> int:
        rules = self._match.rules
        return rules.finale_ticks if self._several else rules.attack_ticks

    def _choose_inks(self, look: Look) -> None:
        """With several players a piece has its player's colour, and so has a well that is theirs alone."""
        own = self.colours(look)
        seats = [seat_palette(seat, look.high_contrast, self._custom) for seat in range(self._players)]
        self._look, self._stacks = look, seats if self._several else [own]
        if self._several or self._players == 1:
            self._falling = [colours.falling for colours in self._stacks]
        else:  # a grey ghost would look like this well's garbage
            ghosts = (ink(glow(seat_hue(seat), 0.034), Texture.GHOST) for seat in range(self._players))
            self._falling = [
                [(value, ghost) for value, _ in colours.falling]
                for colours, ghost in zip(seats, ghosts, strict=True)
            ]

    def _lay_out(self, turned: list[bool]) -> None:
        layout, well = self._match.options.layout, self.wells[0].game.well
        self._turned = turned
        self._corners = [
            (0, 0) if self._whole else place_of(layout, seat, turned[seat], well.width, well.height)
            for seat in range(len(self.wells))
        ]

    def _own_signs(self, seat: int, now: int, gauge: int | None, timed: bool) -> Signs:
        """Return the signs of a seat's own well, which are made again only when their causes change."""
        match, well = self._match, self.wells[seat]
        game, nexus = well.game, well.nexus
        table = gauge, timed, match.lives, match.seat_lives and match.seat_lives[seat], self._corners
        own = game.outcome, not game.frozen, game.tilt, len(match.bays[seat]), now < self._mourning[seat]
        coming = nexus and (nexus.coming_tilt, nexus.turn_coming)
        key = table, own, coming, not match.shield_left, tuple(game.waiting)
        if key != self._signs[seat][0]:
            self._signs[seat] = key, self.signs(seat, now, gauge, timed)
        return self._signs[seat][1]

    def piece_ink(self, piece: Piece, seat: int) -> int:
        return self._falling[seat][piece.shape.code][0]

    def _inked(self, piece: Piece, seat: int, now: int) -> Falling:
        value, ghost = self._falling[seat][piece.shape.code]
        if self._refusals[seat].shows(piece, now):
            value = REFUSED_INK
        return piece, piece.x, piece.y, piece.turns, value, ghost

    def _feature(self, now: int) -> int:
        """Choose the well for the grid: the winner's, that of someone with no screen, or the leader's."""
        match, games = self._match, self._match.games
        if len(games) == 1:
            return 0
        alive = [seat for seat, game in enumerate(games) if not game.over] or [self.featured]
        blind = [seat for seat in alive if seat in self._session.on_grid]
        if match.outcome is Outcome.WON and match.winner is not None:
            self.featured = match.winner
        elif blind:
            self.featured = blind[0]
        elif self.featured not in alive or now - self._featured_since >= FEATURE_TICKS:
            self.featured, self._featured_since = max(alive, key=lambda seat: games[seat].score), now
        return self.featured


class SharedGrid(XlGrid):
    """Draws one well in which two pieces fall. Each half of it has the ground and the tokens of the player
    whose piece comes from there."""

    _match: SharedCoop

    def signs(self, number: int, now: int, gauge: int | None = None, timed: bool = False) -> Signs:
        match, signs = self._match, super().signs(number, now, gauge, timed)
        left, right = (
            (_NO_TINT, 0) if seat is None else (SEAT_TINTS[seat], len(match.bays[seat]))
            for seat in match.places
        )
        if match.games[0].frozen:
            left, right = (_FROZEN_TINT, left[1]), (_FROZEN_TINT, right[1])
        return signs._replace(tint=right[0], tokens=right[1], left_half=left, mover=None)


def grid_for(session: Session, match: XlMatch) -> XlGrid:
    return (SharedGrid if match.options.layout is Layout.SHARED else XlGrid)(session, match)
