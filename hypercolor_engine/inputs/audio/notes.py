"""The notes being played and the shape of the wave, both from the sound below 3 kHz."""

import numpy as np

from ...color.spaces import Floats
from ...model.sound import PITCH_CLASSES, SILENCE, WAVEFORM_POINTS

_THINNING = 8
_FFT_SIZE = 1024
_NOTES_HZ = (100, 2000)
_C_HZ = 261.63
_CHROMA_EVERY = 4
_CHROMA_EASE = 0.4


class Notes:
    """Telling semitones apart takes a longer window than the levels can wait for."""

    def __init__(self, sample_rate: int) -> None:
        self._samples = np.zeros(_FFT_SIZE, np.float32)
        self._average = np.full(_THINNING, 1 / _THINNING, np.float32)
        self._window = np.hanning(_FFT_SIZE).astype(np.float32)
        hz = np.fft.rfftfreq(_FFT_SIZE, _THINNING / sample_rate)
        self._heard = slice(*np.searchsorted(hz, _NOTES_HZ))
        semitones = 12 * np.log2(hz[self._heard] / _C_HZ) - np.arange(PITCH_CLASSES)[:, None]
        self._classes = np.maximum(1 - np.abs((semitones + 6) % 12 - 6), 0).astype(np.float32)
        self._blocks = 0
        self.chroma, self.waveform = SILENCE.chroma, SILENCE.waveform

    def feed(self, block: Floats, gain: float) -> None:
        """Take the next samples, and the gain that brings their level to 1, or 0 in silence."""
        thinned = block.reshape(-1, _THINNING) @ self._average
        self._samples = samples = np.concatenate([self._samples[len(thinned) :], thinned])
        below = np.signbit(samples[-2 * WAVEFORM_POINTS : -WAVEFORM_POINTS])[::-1]
        end = _FFT_SIZE - int((below[1:] > below[:-1]).argmax()) - 1
        self.waveform = np.tanh(samples[end - WAVEFORM_POINTS : end] * gain)

        self._blocks += 1
        if self._blocks % _CHROMA_EVERY == 0:
            magnitudes: Floats = np.abs(np.fft.rfft(samples * self._window)[self._heard])
            power: Floats = self._classes @ (magnitudes * magnitudes)
            scale = _CHROMA_EASE / (float(power.max()) + 1e-9) if gain else 0
            self.chroma = self.chroma * (1 - _CHROMA_EASE) + power * scale
