"""The settings that each player may have of their own."""

from typing import Annotated

from msgspec import Meta, Struct


class HandlingSettings(Struct, frozen=True):
    """How a player's buttons respond. Times are in ticks."""

    # The delay is longer than a chord's window, or a chord would move the piece.
    delay: Annotated[int, Meta(ge=4, le=60)] = 10
    interval: Annotated[int, Meta(ge=1, le=30)] = 2
    sweep: Annotated[int, Meta(ge=5, le=120)] = 20  # one-button racks; menus scan four times slower
    swap_sides: bool = False
