"""Turns blocks of mono samples into levels, spectra, onsets and beats.

This runs 60 times a second, and its cost is mostly the number of numpy calls.
"""

import math

import numpy as np

from ...color.spaces import Floats
from ...model.sound import HISTORY_ROWS, MEL_BANDS, SILENCE, Levels, Sound
from .beats import BeatTracker
from .detail import BLOCKS_KEPT, TRANSFORMS_KEPT, HeardDetail
from .gain import Ceiling
from .mels import Mels
from .novelty import Novelty
from .onsets import Onsets
from .sizes import BLOCK_S, BLOCK_SIZE, FFT_SIZE, HZ, LEVEL_RELEASE, TOP_HZ
from .tape import Tape

_BAND_EDGES_HZ = (20, 250, 4000, TOP_HZ)
_WINDOW_FALL = 320
_MEAN = np.full(BLOCK_SIZE, 1 / BLOCK_SIZE, np.float32)
_NOISE_FLOOR = 0.0003  # -70 dBFS
# A band is raised no further than this share of the whole, so that an empty one stays empty.
_LEAST_SHARES = (0.4, 0.5, 0.12)
_PRESENCE_RISE, _PRESENCE_FALL = BLOCK_S / 0.2, BLOCK_S / 3


def _window() -> Floats:
    """Return a window that peaks near its end, so that the newest sound counts at once."""
    rise = FFT_SIZE - _WINDOW_FALL
    window = np.concatenate(
        [np.hanning(2 * rise)[:rise], np.hanning(2 * _WINDOW_FALL)[_WINDOW_FALL:]]
    )
    # Scaled so that the powers of the transform add up to the mean square of the samples.
    return (window * math.sqrt(2 * FFT_SIZE / (window @ window))).astype(np.float32)


def _filters() -> tuple[Floats, list[int]]:
    """Return the weights that sum powers into three bands and the mels, and each mel's band."""
    low, high = np.log1p(np.array([20, TOP_HZ]) / 700)
    corners = 700 * np.expm1(np.linspace(low, high, MEL_BANDS + 2))
    mels = [np.interp(HZ, corners[n : n + 3], (0, 1, 0)) for n in range(MEL_BANDS)]
    bands = np.arange(1, 4)[:, None]
    weights = np.vstack([np.digitize(HZ, _BAND_EDGES_HZ) == bands, mels])
    return weights.astype(np.float32), (np.digitize(corners[1:-1], _BAND_EDGES_HZ) - 1).tolist()


class Analyzer:
    """Describes one stream. Levels are relative to its recent peaks."""

    def __init__(self, beats: BeatTracker | None = None) -> None:
        self._samples = Tape(BLOCKS_KEPT, BLOCK_SIZE)
        self._transforms = Tape(TRANSFORMS_KEPT, len(HZ))
        self._mel_history = Tape(HISTORY_ROWS, MEL_BANDS)
        self._levels = Tape(HISTORY_ROWS, len(Levels._fields))
        self._window = _window()
        self._filters, groups = _filters()
        self._mels = Mels(groups)
        self._ceiling = Ceiling(BLOCK_S)
        self._band_ceilings = [Ceiling(BLOCK_S) for _ in _LEAST_SHARES]
        self._onsets = Onsets(BLOCK_S)
        self._novelty = Novelty()
        self._beats = beats or BeatTracker()
        self._sound = SILENCE

    def feed(self, block: Floats) -> Sound:
        """Take the next BLOCK_SIZE samples, and describe the sound as of their end."""
        peak = max(block.item(block.argmax()), -block.item(block.argmin()))
        if not peak <= 1:
            block, peak = np.clip(np.nan_to_num(block), -1, 1), 1.0
        samples = self._samples.push(block).ravel()
        windowed: Floats = samples[-FFT_SIZE:] * self._window
        # Only with a `norm` does numpy keep to single precision.
        magnitudes: Floats = np.abs(np.fft.rfft(windowed, norm="forward")[: len(HZ)])
        filtered: Floats = np.sqrt(self._filters.dot(magnitudes * magnitudes))
        measured = filtered.tolist()
        bands, mel = measured[:3], measured[3:]
        # The window all but hides the last few samples, so the block is also measured bare.
        bare = float(block.dot(block)) / BLOCK_SIZE - float(block.dot(_MEAN)) ** 2
        whole = max(math.hypot(*bands), math.sqrt(max(bare, 0) / 2))
        audible = whole > _NOISE_FLOOR

        last, onsets, beats = self._sound, self._onsets, self._beats
        now = self._gained(whole, bands) if audible else [0.0] * 4
        before = (last.overall, last.bass, last.mid, last.treble)
        levels = [max(new, old * LEVEL_RELEASE) for new, old in zip(now, before, strict=True)]
        overall, bass, mid, treble = levels
        step = _PRESENCE_RISE if audible else -_PRESENCE_FALL
        presence = min(max(last.presence + step, 0.0), 1.0)
        ceiling = self._ceiling.peak
        shown = self._mels.show(mel if audible else None, ceiling)
        mel_history = self._mel_history.push(shown)[::-1]
        gain = audible * 0.6 / ceiling
        onsets.feed(self._mels.rises(mel, ceiling), now[1:])
        curves = self._novelty.feed(filtered[3:], magnitudes, ceiling)
        beats.feed(curves, onsets.accent, presence)

        self._sound = Sound(
            overall,
            bass,
            mid,
            treble,
            presence=presence,
            peak=peak,
            totals=Levels(*[t + x * BLOCK_S for t, x in zip(last.totals, levels, strict=True)]),
            detail=HeardDetail(samples, self._transforms.push(magnitudes), overall, gain),
            mel=mel_history[0],
            mel_history=mel_history,
            level_history=self._levels.push(levels)[::-1],
            bpm=beats.bpm,
            beat_confidence=beats.confidence,
            beat=beats.on_beat,
            beat_pulse=beats.pulse,
            beat_count=beats.count,
            beat_position=beats.position,
            onset_pulse=onsets.pulse,
            onset_ages=onsets.ages,
            onset_strengths=onsets.strengths,
            onset_counts=onsets.counts,
        )
        return self._sound

    def _gained(self, whole: float, bands: list[float]) -> list[float]:
        top = self._ceiling.follow(whole)
        each = zip(bands, self._band_ceilings, _LEAST_SHARES, strict=True)
        return [whole / top, *[x / ceiling.follow(x, top * share) for x, ceiling, share in each]]
