"""The painter for each look of the window."""

from collections.abc import Callable, Mapping

import pygame

from sim.leds import TABLE_TOP, Patch, patches
from sim.look import WindowLook
from sim.paint.frame import TableFrame
from sim.paint.painter import Painter


class LedPainter:
    """Keeps a picture of the bare hardware up to date. It ignores the Scene."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.surface = pygame.Surface(size, depth=32)
        self._shown: list[Patch] = []

    def paint(self, frame: TableFrame) -> list[pygame.Rect]:
        """Draw a frame, and return the areas of `surface` that changed."""
        before, self._shown = self._shown, patches(frame.glow, self.surface.get_size())
        changed = []
        if [(each.corner, each.size) for each in before] != [
            (each.corner, each.size) for each in self._shown
        ]:
            before, changed = [], [self.surface.fill(TABLE_TOP)]
        unchanged = set(before)
        for patch in self._shown:
            if patch not in unchanged:
                image = pygame.image.frombytes(patch.image().tobytes(), patch.size, "RGB")
                changed.append(self.surface.blit(image, patch.corner))
        return changed


PAINTERS: Mapping[WindowLook, Callable[[tuple[int, int]], Painter | LedPainter]] = {
    WindowLook.TEXTURED: Painter,
    WindowLook.LEDS: LedPainter,
}
