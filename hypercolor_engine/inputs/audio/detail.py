"""The spectrum, the notes and the shape of the wave, worked out only when an effect asks."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...color.spaces import Floats
from ...model.sound import PITCH_CLASSES, SILENCE, SPECTRUM_BINS, WAVEFORM_POINTS, Detail
from .sizes import BLOCK_S, BLOCK_SIZE, HZ, RELEASE_S, SAMPLE_RATE, TOP_HZ

TRANSFORMS_KEPT = 40
_RELEASE = np.exp(np.arange(1 - TRANSFORMS_KEPT, 1) * BLOCK_S / RELEASE_S)[:, None].astype("f")
_PITCHES = np.geomspace(35, TOP_HZ, SPECTRUM_BINS + 1)
_STARTS = np.rint(_PITCHES / HZ[1]).astype(np.intp)
# In the bass the bins are finer than the transform, and are read between its points.
_FINE_HZ = _PITCHES[:-1][np.diff(_PITCHES) < HZ[1]]
# Music loses about 3 dB an octave; tilting that back lets the treble show.
_TILT = np.sqrt(_PITCHES[:-1] / 250).astype(np.float32)

# Notes and the wave come from the sound below 3 kHz.
_THINNING = 8
_AVERAGE = np.full(_THINNING, 1 / _THINNING, np.float32)
# Telling semitones apart takes a longer window than the levels can wait for.
_NOTE_WINDOW = np.hanning(1024).astype(np.float32)
_NOTE_HOP = 400
_NOTE_SHARES = np.array([0.2, 0.3, 0.5], np.float32)
BLOCKS_KEPT = (len(_NOTE_WINDOW) + 2 * _NOTE_HOP) * _THINNING // BLOCK_SIZE + 1
_NOTE_HZ = np.fft.rfftfreq(len(_NOTE_WINDOW), _THINNING / SAMPLE_RATE)
_HEARD = slice(*np.searchsorted(_NOTE_HZ, (100, 2000)))
_SEMITONES = 12 * np.log2(_NOTE_HZ[_HEARD] / 261.63) - np.arange(PITCH_CLASSES)[:, None]
_CLASSES = np.maximum(1 - np.abs((_SEMITONES + 6) % 12 - 6), 0).astype(np.float32)


class HeardDetail(Detail):
    """Holds the latest samples and transforms, oldest first. `gain` brings the samples to 1."""

    def __init__(self, samples: Floats, transforms: Floats, level: float, gain: float) -> None:
        self._samples, self._transforms, self._level, self._gain = samples, transforms, level, gain

    @cached_property
    def spectrum(self) -> Floats:  # type: ignore[override]
        magnitudes: Floats = (self._transforms * _RELEASE).max(axis=0)
        bins: Floats = np.maximum.reduceat(magnitudes, _STARTS)[:-1]
        bins[: len(_FINE_HZ)] = np.interp(_FINE_HZ, HZ, magnitudes)
        bins *= _TILT
        return bins * (self._level / (float(bins.max()) + 1e-9))

    @cached_property
    def chroma(self) -> Floats:  # type: ignore[override]
        if not self._gain:
            return SILENCE.chroma
        windows = sliding_window_view(self._thinned, len(_NOTE_WINDOW))[-2 * _NOTE_HOP - 1 :]
        magnitudes: Floats = np.abs(np.fft.rfft(windows[::_NOTE_HOP] * _NOTE_WINDOW)[:, _HEARD])
        power: Floats = _CLASSES @ (magnitudes * magnitudes).T
        chroma: Floats = power / (power.max(axis=0) + 1e-9) @ _NOTE_SHARES
        return chroma

    @cached_property
    def waveform(self) -> Floats:  # type: ignore[override]
        samples = self._thinned
        below = np.signbit(samples[-2 * WAVEFORM_POINTS : -WAVEFORM_POINTS])[::-1]
        end = len(samples) - int((below[1:] > below[:-1]).argmax()) - 1
        return np.tanh(samples[end - WAVEFORM_POINTS : end] * self._gain)

    @cached_property
    def _thinned(self) -> Floats:
        return self._samples.reshape(-1, _THINNING) @ _AVERAGE
