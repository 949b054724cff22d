"""Viewers that save the window's picture: a PNG of the last frame, or a GIF of the run."""

import io
import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from hal import HardwareError, RackKind, Scene
from hal.scene import Bytes
from sim.look import WindowLook
from sim.mock import MockTable
from sim.paint import PAINTERS, SIZE, TableFrame

__all__ = ["LONGEST_GIF_SECONDS", "Recorder", "Screenshot"]

LONGEST_GIF_SECONDS = 60
GIF_SIZE = (960, 600)
_TICKS_A_SECOND = 60
_TICKS_A_FRAME = 3  # 50 ms: a GIF counts in hundredths of a second, so this keeps exact time
_UNCHANGED = 255  # the transparent entry of a frame's palette
_FAINT = 3  # a pixel that changes by no more than this is not written again
_ROUGH = 10
_WHOLE_SCREEN = 100_000  # pixels
# Most of the picture is nearly black, where the eye sees small steps that a quantizer would merge.
_DARKS_APART = (255 * np.linspace(0, 1, 256) ** 0.5).astype(np.uint8) & 0xFC


def _refusal(path: Path, reason: str | None) -> HardwareError:
    return HardwareError(f"cannot write {path}: {reason}. Name a file in a folder that you may write to.")


def _spool_beside(path: Path) -> IO[bytes]:
    """A temporary file in the picture's folder. Opening it reveals a bad path before the game starts."""
    try:
        if path.is_dir():
            raise _refusal(path, "it is a folder")
        return tempfile.TemporaryFile(dir=path.parent)
    except OSError as error:
        raise _refusal(path, error.strerror) from error


def _save(content: IO[bytes], path: Path) -> None:
    try:
        content.seek(0)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
    except OSError as error:
        raise _refusal(path, error.strerror) from error


def _quantized(pixels: Bytes) -> tuple[Bytes, Bytes]:
    """A palette entry for each pixel of a list, and the palette."""
    # A whole new screen is shown for a long time, so it gets the slower, more accurate method.
    method = Image.Quantize.MEDIANCUT if len(pixels) > _WHOLE_SCREEN else Image.Quantize.FASTOCTREE
    entries = np.asarray(Image.fromarray(_DARKS_APART[pixels][None]).quantize(_UNCHANGED, method))[0]
    sums = np.stack([np.bincount(entries, channel, 256) for channel in pixels.T], axis=1)
    means = sums / np.bincount(entries, minlength=256).clip(1)[:, None]
    return entries, means.round().astype(np.uint8)


class Screenshot:
    """Writes the last Scene shown as a PNG when it is closed. `kind` chooses the keys in the picture."""

    def __init__(
        self,
        table: MockTable,
        path: Path | str,
        kind: RackKind = RackKind.EIGHT,
        look: WindowLook = WindowLook.TEXTURED,
    ) -> None:
        self._table, self._path, self._kind = table, Path(path), kind
        self._look = look
        _spool_beside(self._path).close()
        self.show(Scene())

    def show(self, scene: Scene, /) -> None:
        # The strip is black by the time of close(), so its values are read now.
        self._last = TableFrame.of(self._table, scene, self._kind)

    def close(self) -> None:
        painter = PAINTERS[self._look](SIZE)
        painter.paint(self._last)
        content = io.BytesIO()
        pygame.image.save(painter.surface, content, "png")
        _save(content, self._path)


class Recorder:
    """Writes the first LONGEST_GIF_SECONDS of game time as a GIF when it is closed. Each frame holds only
    the pixels that changed and goes straight to disk, so memory does not grow."""

    def __init__(
        self,
        table: MockTable,
        path: Path | str,
        kind: RackKind = RackKind.EIGHT,
        look: WindowLook = WindowLook.TEXTURED,
    ) -> None:
        self._table, self._path, self._kind = table, Path(path), kind
        self._spool = _spool_beside(self._path)
        self._painter = PAINTERS[look](GIF_SIZE)
        self._recorded = np.full((GIF_SIZE[1], GIF_SIZE[0], 3), -255, np.int16)
        self._rough = False
        self._ticks = 0
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None  # until its duration is known
        self._waiting_ticks = 0
        self._failure: OSError | None = None
        self._write(GifImagePlugin.getheader(Image.new("P", GIF_SIZE), info={"loop": 0})[0])

    def show(self, scene: Scene, /) -> None:
        if self._ticks < LONGEST_GIF_SECONDS * _TICKS_A_SECOND and self._ticks % _TICKS_A_FRAME == 0:
            patches = self._painter.paint(TableFrame.of(self._table, scene, self._kind))
            if self._rough:
                patches, self._rough = [self._painter.surface.get_rect()], False
            if patches:
                self._record(patches[0].unionall(patches[1:]))
            self._waiting_ticks += _TICKS_A_FRAME
        self._ticks += 1

    def close(self) -> None:
        if self._spool.closed:
            return
        with self._spool:
            if not self._ticks:
                self.show(Scene())
            self._flush()
            self._write([b";"])
            if self._failure:
                raise _refusal(self._path, self._failure.strerror)
            _save(self._spool, self._path)
        if self._ticks > LONGEST_GIF_SECONDS * _TICKS_A_SECOND:
            print(f"{self._path} holds the first {LONGEST_GIF_SECONDS} seconds of the run.", file=sys.stderr)

    def _record(self, area: pygame.Rect) -> None:
        painted = pygame.image.tobytes(self._painter.surface.subsurface(area), "RGB")
        pixels = np.frombuffer(painted, np.uint8).reshape(area.h, area.w, 3)
        recorded = self._recorded[area.top : area.bottom, area.left : area.right]
        moved = np.abs(pixels - recorded) > _FAINT
        changed = np.nonzero(moved[..., 0] | moved[..., 1] | moved[..., 2])
        fresh = pixels[changed]
        if not fresh.size:
            return
        entries = np.full((area.h, area.w), _UNCHANGED, np.uint8)
        entries[changed], palette = _quantized(fresh)
        image = Image.fromarray(entries)
        image.putpalette(palette.tobytes())
        # One palette has too few colours for a whole screen, so the next frame corrects the worst pixels.
        self._rough = len(fresh) > _WHOLE_SCREEN
        if self._rough:
            shown = palette[entries[changed]].astype(np.int16)
            fresh = np.where(np.abs(shown - fresh) > _ROUGH, shown, fresh).astype(np.uint8)
        recorded[changed] = fresh
        self._flush()
        self._waiting = image, area.topleft

    def _flush(self) -> None:
        if self._waiting:
            image, corner = self._waiting
            milliseconds = 1000 * self._waiting_ticks // _TICKS_A_SECOND
            options = {"transparency": _UNCHANGED, "disposal": 1, "include_color_table": True}
            self._write(GifImagePlugin.getdata(image, corner, duration=milliseconds, **options))
        self._waiting_ticks = 0

    def _write(self, chunks: list[bytes]) -> None:
        """A full disk does not stop the game: it is reported at the end."""
        try:
            self._spool.writelines(chunks)
        except OSError as error:
            self._failure = error
