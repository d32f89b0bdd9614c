"""A slow, made-up swell that stands in for music, so that silence is calm and never dark."""

import math

import numpy as np
from msgspec.structs import replace

from ..color.spaces import Floats
from ..model.sound import (
    HISTORY_ROWS,
    HISTORY_ROWS_PER_S,
    MEL_BANDS,
    PITCH_CLASSES,
    SPECTRUM_BINS,
    WAVEFORM_POINTS,
    Detail,
    Sound,
)
from .definition import Frame


class _Swell:
    """Two waves that cross, over some places."""

    def __init__(self, radians: np.ndarray, middle: float, height: float) -> None:
        waves = [f(radians * k) * height / 2 for k in (1, -0.62) for f in (np.sin, np.cos)]
        self._basis = np.stack([*waves, np.full_like(radians, middle)], -1).astype(np.float32)

    def under(self, heard: Floats, presence: float, weights: Floats) -> Floats:
        both: Floats = self._basis @ weights + heard * np.float32(presence)
        return both


_PAST = np.arange(HISTORY_ROWS)[:, None] / HISTORY_ROWS_PER_S * -2.2
_SWELLS = {
    "spectrum": _Swell(np.linspace(0, 9, SPECTRUM_BINS), 0.45, 0.35),
    "mel": _Swell(np.linspace(0, 9, MEL_BANDS), 0.45, 0.35),
    "chroma": _Swell(np.arange(PITCH_CLASSES) * 2.1, 0.45, 0.4),
    "waveform": _Swell(np.linspace(0, 11, WAVEFORM_POINTS), 0, 0.6),
    "mel_history": _Swell(np.linspace(0, 9, MEL_BANDS) + _PAST, 0.45, 0.35),
    "level_history": _Swell(np.arange(4) * 2.3 + _PAST, 0.5, 0.25),
}


def heard(frame: Frame) -> Sound:
    """Return the frame's sound, with the swell in its arrays as far as the music is absent.

    The beat position sways to and fro meanwhile, so that what follows the beat still moves.
    """
    sound, time = frame.sound, frame.time
    if not (calm := 1 - sound.presence):
        return sound
    turns = [f(time * rate) for rate in (0.6, 0.43) for f in (math.cos, math.sin)]
    weights = np.array([*turns, 1], np.float32) * np.float32(calm)
    arrays = {
        name: swell.under(getattr(sound, name), sound.presence, weights)
        for name, swell in _SWELLS.items()
    }
    detail = Detail(*(arrays.pop(name) for name in ("spectrum", "chroma", "waveform")))
    position = sound.beat_position + calm * (1 - math.cos(time * 0.22))
    return replace(sound, beat_position=position, detail=detail, **arrays)
