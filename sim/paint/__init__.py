"""Paints a Scene as a picture of the whole table. It needs no display."""

from sim.paint.frame import TableFrame
from sim.paint.looks import PAINTERS, LedPainter
from sim.paint.painter import Painter
from sim.paint.pen import SIZE

__all__ = ["PAINTERS", "SIZE", "LedPainter", "Painter", "TableFrame"]
