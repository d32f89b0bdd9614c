"""Turns blocks of mono samples into levels, a spectrum and beats."""

import math
from itertools import pairwise

import numpy as np

from ...color.spaces import Floats
from ...model.sound import SPECTRUM_BINS, Sound
from .beats import BeatTracker

SAMPLE_RATE = 48000
BLOCK_SIZE = 800
FFT_SIZE = 2048
BLOCK_S = BLOCK_SIZE / SAMPLE_RATE

_FFT_POINTS = np.arange(FFT_SIZE // 2 + 1.0)
_BAND_EDGES_HZ = (20, 250, 4000, 16000)
_SPECTRUM_HZ = (35, 16000)
_NOISE_FLOOR = 0.0005  # -66 dBFS
_QUIETEST_PEAK = 0.01  # The automatic gain stops here, so that hiss stays small.
_GAIN_RELEASE = math.exp(-BLOCK_S / 8)
_LEVEL_RELEASE = math.exp(-BLOCK_S / 0.2)
_PRESENCE_RISE, _PRESENCE_FALL = BLOCK_S / 0.2, BLOCK_S / 3


class Analyzer:
    """Keeps the little history that the analysis needs. Levels are relative to recent peaks."""

    def __init__(self) -> None:
        self._samples = np.zeros(FFT_SIZE, np.float32)
        self._window = (np.hanning(FFT_SIZE) * 4 / FFT_SIZE).astype(np.float32)
        bins_per_hz = FFT_SIZE / SAMPLE_RATE
        self._bands = [math.ceil(hz * bins_per_hz) for hz in _BAND_EDGES_HZ]
        pitches = np.geomspace(*_SPECTRUM_HZ, SPECTRUM_BINS + 1)
        edges = pitches * bins_per_hz
        self._bin_starts = np.rint(edges).astype(np.intp)
        # In the bass the bins are finer than the transform, and are read between its points.
        self._fine_bins = edges[:-1][np.diff(edges) < 1]
        # Music loses about 3 dB an octave; tilting that back lets the treble show.
        self._tilt = np.sqrt(pitches[:-1] / 1000).astype(np.float32)
        self._peak = self._spectrum_peak = _QUIETEST_PEAK
        self._levels = np.zeros(4)
        self._spectrum = np.zeros(SPECTRUM_BINS, np.float32)
        self._presence = 0.0
        self._beats = BeatTracker(BLOCK_S)

    def feed(self, block: Floats) -> Sound:
        """Take the next BLOCK_SIZE samples, and describe the sound as of their end."""
        block = np.clip(np.nan_to_num(block), -1, 1)
        self._samples = np.concatenate([self._samples[BLOCK_SIZE:], block])
        magnitudes = np.abs(np.fft.rfft(self._samples * self._window))
        power = magnitudes * magnitudes
        bands = [float(power[low:high].sum()) for low, high in pairwise(self._bands)]
        levels = np.sqrt([sum(bands), *bands])
        audible = bool(levels[0] > _NOISE_FLOOR)

        self._peak = max(levels[0], self._peak * _GAIN_RELEASE, _QUIETEST_PEAK)
        self._levels = np.maximum(levels / self._peak * audible, self._levels * _LEVEL_RELEASE)
        bins = np.maximum.reduceat(magnitudes, self._bin_starts)[:-1]
        bins[: len(self._fine_bins)] = np.interp(self._fine_bins, _FFT_POINTS, magnitudes)
        bins *= self._tilt
        self._spectrum_peak = max(
            float(bins.max()), self._spectrum_peak * _GAIN_RELEASE, _QUIETEST_PEAK
        )
        spectrum = bins * (audible / self._spectrum_peak)
        self._spectrum = np.maximum(spectrum, self._spectrum * _LEVEL_RELEASE)
        step = _PRESENCE_RISE if audible else -_PRESENCE_FALL
        self._presence = min(max(self._presence + step, 0.0), 1.0)

        self._beats.feed(spectrum)
        overall, bass, mid, treble = self._levels.tolist()
        return Sound(
            overall,
            bass,
            mid,
            treble,
            spectrum=self._spectrum,
            beat=self._beats.on_beat,
            beat_confidence=self._beats.confidence,
            bpm=self._beats.bpm,
            presence=self._presence,
            peak=float(np.abs(block).max()),
            beat_count=self._beats.count,
            beat_pulse=self._beats.beat_pulse,
            onset_pulse=self._beats.onset_pulse,
        )
