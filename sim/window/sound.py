"""Short synthesized sounds for the Scene's cues."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from hal.scene import Cue

RATE = 44100
_BUFFER = 512  # samples: 12 ms from a move to its sound
_FADE = 0.004  # seconds at each end of a note, against clicks


class _Note(NamedTuple):
    at: float  # seconds
    length: float
    pitch: float  # hertz
    end_pitch: float
    volume: float
    buzz: float  # the strength of each overtone against the one before


_TUNES: Mapping[Cue, tuple[_Note, ...]] = {
    Cue.MOVE: (_Note(0, 0.035, 660, 620, 0.07, 0.2),),
    Cue.LOCK: (_Note(0, 0.11, 190, 70, 0.3, 0.4),),
    Cue.CLEAR: tuple(_Note(0.05 * n, 0.2, hz, hz, 0.16, 0.35) for n, hz in enumerate((523, 659, 784, 1047))),
    Cue.ATTACK: (_Note(0, 0.24, 1100, 160, 0.2, 0.7),),
    Cue.GAME_OVER: (
        *(_Note(0.16 * n, 0.26, hz, hz, 0.2, 0.55) for n, hz in enumerate((440, 349, 294))),
        _Note(0.48, 0.5, 220, 196, 0.24, 0.55),
    ),
}


def synthesize(cue: Cue) -> NDArray[np.int16]:
    notes = _TUNES[cue]
    samples = np.zeros(round(RATE * max(note.at + note.length for note in notes)) + 1)
    for note in notes:
        time = np.arange(int(RATE * note.length)) / RATE
        phase = 2 * np.pi * np.cumsum(np.geomspace(note.pitch, note.end_pitch, time.size)) / RATE
        wave = sum(note.buzz**overtone * np.sin((overtone + 1) * phase) for overtone in range(5))
        envelope = np.minimum(np.minimum(time, time[::-1]) / _FADE, 1) * np.exp(-3 * time / note.length)
        start = int(RATE * note.at)
        samples[start : start + time.size] += note.volume * envelope * wave
    return (samples * 32767).astype(np.int16)


class Speaker:
    """Plays the sound of each cue. It stays silent if there is no audio device."""

    def __init__(self) -> None:
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(RATE, -16, 1, _BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # the second is a pygame built without a mixer
            return
        self._sounds = {cue: pygame.mixer.Sound(buffer=synthesize(cue).tobytes()) for cue in Cue}

    def play(self, cues: Collection[Cue]) -> None:
        # Each cue has its own channel, so four players' moves do not get louder or cut off a clear.
        for channel, (cue, sound) in enumerate(self._sounds.items()):
            if cue in cues:
                pygame.mixer.Channel(channel).play(sound)

    def close(self) -> None:
        if self._sounds:
            self._sounds = {}
            pygame.mixer.quit()
