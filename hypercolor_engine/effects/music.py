"""What the effects that follow music have in common.

Drums strike more often than light may flash. So whatever lights much of a device follows `held`
levels or `pulse`, which jump at once but not more than three times a second.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ..model.sound import HISTORY_ROWS_PER_S, Levels, Sound
from .definition import Paletted, Points
from .kit import Floats, Frame, Numbers, Waves, fract
from .lull import heard as heard
from .shades import Shades

_HOLD_ROWS = HISTORY_ROWS_PER_S // 3
_HOLD = np.interp(range(2 * _HOLD_ROWS), (0, _HOLD_ROWS, 2 * _HOLD_ROWS), (1, 0.9, 0))
_HOLD_COLUMN: Floats = _HOLD.astype(np.float32)[:, None]


def held(history: Floats) -> Floats:
    """Return each column's latest peak, which stays a third of a second before it falls."""
    peaks: Floats = (history[: len(_HOLD)] * _HOLD_COLUMN).max(axis=0)
    return peaks


def stretched(history: Floats, rows: int | None = None) -> Floats:
    """Lower each column's troughs, so that a wall of guitars moves as much as a lone drum."""
    floor: Floats = history[::8].min(axis=0) * 0.7
    return np.maximum(history[:rows] - floor, 0) / (1 - floor)


def drive(sound: Sound) -> float:
    """Return how hard beats may strike. The tempo outlasts a song, and must not thump on."""
    return sound.presence**8


def coasting(sound: Sound) -> float:
    """Rise to 1 and fall again as a song's beat runs on into silence, to veil what still races."""
    return 4 * sound.presence * (1 - sound.presence)


def _strike(sound: Sound, bpm: float) -> float:
    """Jump to 1 on each beat, or in fast music on every other, and die away."""
    beat_s, position = 60 / bpm, sound.beat_position
    every = min(max((172 - bpm) / 12, 0), 1)
    return max(
        math.exp(-(position % 1) * beat_s / 0.26) * every,
        math.exp(-(position % 2) * beat_s / (0.4 - 0.14 * every)),
    )


def levels(sound: Sound) -> Levels:
    """Return the levels, stretched and held. Holding blunts them, so a known beat accents them."""
    peaks = held(stretched(sound.level_history, len(_HOLD)))
    if sound.bpm:
        peaks *= 1 + sound.presence * (0.65 * _strike(sound, sound.bpm) - 0.5)
    return Levels(*np.minimum(peaks, 1).tolist())


def pulse(sound: Sound) -> float:
    """Jump on the predicted beat and die away. Without a tempo, follow the bass."""
    bass = levels(sound).bass
    if not sound.bpm:
        return bass
    loudness = min(0.35 + 0.9 * float(sound.level_history[:60, 0].max()), 1)
    return bass + (_strike(sound, sound.bpm) * loudness - bass) * drive(sound)


def hop(sound: Sound, beats: float = 1.0, takes: float = 0.6) -> tuple[int, float]:
    """Return the number of the latest step, and how far into it a move that starts on it has got.

    With a tempo the move leaps, and `takes` so many beats. Otherwise it glides for the whole step.
    """
    step, phase = divmod(sound.beat_position / beats, 1)
    snap = 1 - (1 - min(phase * beats / takes, 1)) ** 3
    return int(step), phase + (snap - phase) * drive(sound) * (sound.bpm is not None)


def onsets(sound: Sound, band: int, life_s: float) -> Iterator[tuple[int, float, float]]:
    """Yield the number, age from 0 to 1 and strength of a band's latest onsets."""
    ages, strengths = sound.onset_ages[band].tolist(), sound.onset_strengths[band].tolist()
    for n, (age, strength) in enumerate(zip(ages, strengths, strict=True)):
        if age < life_s:
            yield sound.onset_counts[band] - n, age / life_s, strength


def to_and_fro(turns: float) -> float:
    """Go evenly through a palette and back for each turn."""
    return abs(turns % 1 * 2 - 1)


def folded(turns: Numbers) -> Floats:
    """Do `to_and_fro` for many places."""
    return np.abs(fract(turns) * 2 - 1)


def backdrop(at: Points, level: float) -> Callable[[Frame], Floats]:
    """Prepare a slow swell that is at `level` behind the music, and comes forward in silence."""
    waves = Waves(at, 1.1, seed=401, count=3)

    def swell(frame: Frame) -> Floats:
        mean = 0.42 + (level - 0.42) * frame.sound.presence
        return waves(frame.time * 0.5, mean * 0.7) + mean

    return swell


class Show:
    """Colours a picture, and gives lights of one LED a part of their own.

    A bulb cannot show a picture's detail, and would only flicker as the detail passed.
    """

    def __init__(self, at: Points, palette: str) -> None:
        self._shades = Shades(palette)
        self._bulbs = np.flatnonzero(np.broadcast_to(at.count == 1, len(at)))
        self.has_bulbs = bool(len(self._bulbs))
        self._spread: Floats = (at.x[self._bulbs] - 0.5) * 0.35

    def __call__(self, hue: Numbers, level: Numbers, bulb: tuple[float, float]) -> Paletted:
        """Map as `Shades` does. `bulb` is a hue and a level; bulbs differ in hue by their place."""
        picture = self._shades(hue, level)
        if self.has_bulbs:
            hues = folded(self._spread + (1 + bulb[0]) / 2)
            own = self._shades(hues, np.array(0.22 + 0.78 * bulb[1], ndmin=1))
            picture.indexes[self._bulbs] = own.indexes
        return picture
