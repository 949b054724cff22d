"""The sound of each cue. The speaker and the window play these notes as samples, and phones as they are."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hal.scene import Cue

RATE = 48000  # samples a second; every HDMI screen and nearly every USB card takes this unconverted
FADE = 0.004  # seconds at each end of a note, against clicks
DECAY = 3.0  # a note dies away to exp(-DECAY) of its volume
HARMONICS = 5
_STRETCH = 2048  # samples worked out at a time, which keeps the working memory small

Samples = NDArray[np.int16]


class Note(NamedTuple):
    """One tone, which slides from `pitch` to `end_pitch` as it dies away."""

    at: float  # seconds
    length: float
    pitch: float  # hertz
    end_pitch: float
    volume: float  # of the first harmonic, where 1 is full scale
    buzz: float  # the strength of each harmonic against the one before


def _run(*pitches: float, step: float, length: float, volume: float, buzz: float) -> tuple[Note, ...]:
    return tuple(Note(step * n, length, hz, hz, volume, buzz) for n, hz in enumerate(pitches))


# Good news rises and bad news falls. What is heard all the time is short and soft. Most of each sound lies
# above 300 Hz, since a phone or a small speaker gives little below that.
TUNES: Mapping[Cue, tuple[Note, ...]] = {
    Cue.MOVE: (Note(0, 0.035, 660, 620, 0.07, 0.2),),
    Cue.TURN: (Note(0, 0.06, 784, 1175, 0.09, 0.15),),
    Cue.REFUSED: _run(311, 311, step=0.07, length=0.05, volume=0.13, buzz=0.6),
    Cue.LOCK: (Note(0, 0.11, 392, 130, 0.24, 0.5),),
    Cue.CLEAR: _run(523, 659, 784, 1047, step=0.05, length=0.2, volume=0.16, buzz=0.35),
    Cue.ATTACK: (Note(0, 0.24, 1100, 160, 0.2, 0.7),),
    Cue.TOKEN_WON: (Note(0, 0.1, 1568, 1568, 0.15, 0.1), Note(0.08, 0.36, 2093, 2093, 0.16, 0.1)),
    Cue.TOKEN_PLAYED: (Note(0, 0.26, 392, 1568, 0.18, 0.3), Note(0.08, 0.26, 587, 2349, 0.12, 0.2)),
    Cue.LEVEL_UP: (
        *_run(587, 784, 988, step=0.11, length=0.12, volume=0.17, buzz=0.45),
        Note(0.33, 0.35, 1175, 1175, 0.2, 0.45),
    ),
    Cue.DANGER: _run(880, 622, 880, 622, step=0.13, length=0.13, volume=0.18, buzz=0.4),
    Cue.LIFE_LOST: (Note(0, 0.18, 659, 587, 0.22, 0.4), Note(0.18, 0.36, 494, 330, 0.24, 0.4)),
    Cue.KNOCKOUT: (
        Note(0, 0.14, 523, 131, 0.24, 0.65),
        Note(0.12, 0.6, 392, 392, 0.16, 0.5),
        Note(0.12, 0.6, 554, 554, 0.12, 0.3),
    ),
    Cue.GAME_OVER: (
        *_run(440, 349, 294, step=0.16, length=0.26, volume=0.2, buzz=0.55),
        Note(0.48, 0.5, 220, 196, 0.24, 0.55),
    ),
    Cue.WIN: (
        *_run(523, 523, 659, 784, step=0.1, length=0.1, volume=0.19, buzz=0.5),
        *(Note(0.42, 0.56, hz, hz, 0.11, 0.4) for hz in (659, 784, 1047)),
    ),
}


def synthesize(cue: Cue) -> Samples:
    """Returns a cue's sound as one channel at RATE. None is louder than half of full scale."""
    notes = TUNES[cue]
    samples = np.zeros(round(RATE * max(note.at + note.length for note in notes)) + 1, np.int16)
    for note in notes:
        start, size = int(RATE * note.at), int(RATE * note.length)
        for done in range(0, size, _STRETCH):
            time = np.arange(done, min(done + _STRETCH, size)) / RATE
            samples[start + done :][: time.size] += (32767 * _tone(note, time)).astype(np.int16)
    return samples


def _tone(note: Note, time: NDArray[np.floating]) -> NDArray[np.floating]:
    """Returns the note's wave at these seconds from its start."""
    slide = math.log(note.end_pitch / note.pitch) / note.length
    phase = math.tau * note.pitch * ((np.exp(slide * time) - 1) / slide if slide else time)
    wave = sum(note.buzz**harmonic * np.sin((harmonic + 1) * phase) for harmonic in range(HARMONICS))
    fades = np.minimum(np.minimum(time, note.length - time) / FADE, 1)
    tone: NDArray[np.floating] = note.volume * fades * np.exp(-DECAY * time / note.length) * wave
    return tone
