"""Keeps a picture of the table up to date by redrawing only what changed."""

import pygame

from sim.paint.backdrop import backdrop
from sim.paint.frame import TableFrame
from sim.paint.layout import arrange
from sim.paint.pen import GLOW, Part, Pen

_MOST_PATCHES = 16  # past this, one whole picture is quicker


class Painter:
    """Paints the textured look onto `surface`, redrawing only the parts that changed."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.surface = pygame.Surface(size, depth=32)
        self._pen = Pen(self.surface)
        self._backdrop = backdrop(size)
        self._shown: dict[Part, pygame.Rect] = {}

    def paint(self, frame: TableFrame) -> list[pygame.Rect]:
        """Draw a frame, and return the areas of `surface` that changed."""
        before = self._shown
        self._shown = {part: before.get(part) or self._reach(part) for part in arrange(frame)}
        gone = [rect for part, rect in before.items() if part not in self._shown]
        new = [rect for part, rect in self._shown.items() if part not in before]
        patches = _merged(gone + new)
        if not before or len(patches) > _MOST_PATCHES:
            patches = [self.surface.get_rect()]
        for patch in patches:
            self.surface.set_clip(patch)
            self.surface.blit(self._backdrop, patch, patch)
            for part, rect in self._shown.items():
                if rect.colliderect(patch):
                    part.draw(self._pen, part.box, *part.values)
        self.surface.set_clip(None)
        return patches

    def _reach(self, part: Part) -> pygame.Rect:
        return self._pen.rect(part.box.inset(-GLOW)).inflate(4, 4).clip(self.surface.get_rect())


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Without the rectangles that lie inside another."""
    kept: list[pygame.Rect] = []
    for rect in sorted(rects, key=lambda rect: -rect.w * rect.h):
        if not any(larger.contains(rect) for larger in kept):
            kept.append(rect)
    return kept
