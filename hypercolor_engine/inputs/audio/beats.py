"""Finds onsets as sudden rises in the spectrum, and the tempo as their period."""

import math

import numpy as np

from ...color.spaces import Floats

_HISTORY_S = 8.0
_SHORTEST_HISTORY_S = 3.0
_ESTIMATE_EVERY_S = 0.5
_BEAT_HOLD_S = 0.1
_PULSE_S = 0.15
_SLOWEST_BPM, _LIKELIEST_BPM, _FASTEST_BPM = 60, 125, 200
_MULTIPLES = np.arange(1, 5)
_LEAST_CONFIDENCE = 0.25
_LEAST_ONSET = 0.01


class BeatTracker:
    """Follows the beat of one stream."""

    def __init__(self, block_s: float) -> None:
        self._block_s = block_s
        self._onsets = np.zeros(round(_HISTORY_S / block_s))
        self._previous: Floats | None = None
        self._blocks = 0
        self._since_beat_s = _HISTORY_S
        self.bpm: float | None = None
        self.confidence = 0.0
        self.count = 0
        self.beat_pulse = self.onset_pulse = 0.0

    @property
    def on_beat(self) -> bool:
        return self._since_beat_s < _BEAT_HOLD_S

    def feed(self, spectrum: Floats) -> None:
        loudness = np.sqrt(spectrum)
        rise = 0 if self._previous is None else np.maximum(loudness - self._previous, 0).mean()
        self._previous = loudness
        self._onsets[:-1] = self._onsets[1:]
        self._onsets[-1] = rise
        self._blocks += 1

        recent = self._onsets[-min(self._blocks, round(2 / self._block_s)) :]
        self._since_beat_s += self._block_s
        is_onset = rise > max(recent.mean() + 2 * recent.std(), _LEAST_ONSET)
        if is_onset and self._since_beat_s > 60 / _FASTEST_BPM * 0.8:
            self._since_beat_s, self.count = 0.0, self.count + 1
        self.beat_pulse = math.exp(-self._since_beat_s / _PULSE_S)
        self.onset_pulse = (
            1.0 if is_onset else self.onset_pulse * math.exp(-self._block_s / _PULSE_S)
        )
        is_due = self._blocks % round(_ESTIMATE_EVERY_S / self._block_s) == 0
        if is_due and self._blocks * self._block_s >= _SHORTEST_HISTORY_S:
            self._estimate_tempo(self._onsets[-self._blocks :])

    def _estimate_tempo(self, onsets: np.ndarray) -> None:
        if onsets[-round(2 / self._block_s) :].max() < _LEAST_ONSET:
            self.bpm, self.confidence = None, 0.0
            return
        # Widening each onset lets a period that falls between two blocks still line up.
        pulses = np.convolve(onsets - onsets.mean(), (0.25, 0.5, 0.25), "same")
        echo = np.correlate(pulses, pulses, "full")[len(pulses) - 1 :]
        tempos = np.arange(_SLOWEST_BPM, _FASTEST_BPM + 0.25, 0.5)
        lags = np.outer(60 / tempos / self._block_s, _MULTIPLES)
        fit = np.interp(lags, np.arange(len(echo)), echo / echo[0], right=0).mean(axis=1)
        best = np.argmax(fit * np.exp(-0.5 * np.log2(tempos / _LIKELIEST_BPM) ** 2))
        self.confidence = float(np.clip(fit[best], 0, 1))
        self.bpm = float(tempos[best]) if self.confidence >= _LEAST_CONFIDENCE else None
