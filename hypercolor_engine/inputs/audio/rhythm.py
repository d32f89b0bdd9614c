"""Measures how the novelty curves repeat: the evidence for each tempo, and for each phase."""

import numpy as np

from ...color.spaces import Floats
from ...model.sound import HISTORY_ROWS_PER_S
from .novelty import CURVES

WINDOW = 8 * HISTORY_ROWS_PER_S
TEMPOS = np.geomspace(60, 200, 200)
# The lags at which a tempo is judged, in beats.
LAGS = (1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 5 / 4, 3 / 2, 2, 3, 4, 6, 8)
PHASES = 48
# The places at which a phase is judged, in 48ths of a beat after it.
PLACES = (0, 12, 16, 24, 32, 36)

# The last two curves tell where the beat is, but blur how fast it is.
TEMPO_CURVES = CURVES - 2

_FFT_SIZE = 1024
_FINENESS = 4
_HZ = np.fft.rfftfreq(_FFT_SIZE, 1 / HISTORY_ROWS_PER_S)
# Slow swells are not rhythm, and the fastest detail is finer than players keep time.
_PASSED = ((1 - np.exp(-((_HZ / 1.2) ** 2))) * np.exp(-((_HZ / 14) ** 2))).astype(np.float32)
# Only with a `norm` does numpy keep to single precision, and this undoes it.
_PASSED *= _FFT_SIZE**2
_FADE_IN = np.minimum(np.arange(1, WINDOW + 1) / (WINDOW / 3), 1).astype(np.float32)
_LAG_POINTS = np.rint(np.outer(LAGS, 60 / TEMPOS) * HISTORY_ROWS_PER_S * _FINENESS).astype(np.intp)
_WHOLE_BEATS = [LAGS.index(lag) for lag in (1, 2, 3, 4, 6, 8)]
_PLACE_POINTS = np.arange(PHASES) - np.c_[list(PLACES)]
_SPREAD = sum(np.roll(np.eye(PHASES), shift, 0) for shift in (-1, 0, 0, 1)) / 4
# How long after a note starts its rise shows in the curves.
_LATENESS_S = 0.02
# A curve that moves less than this counts as flat, so a held note's ripple is no rhythm.
_LEAST_MOVEMENT = 0.01
_PHASE_MEMORY_S = 3.0


def echoes(curves: Floats) -> Floats:
    """Return how like itself each curve is (-1 to 1), by curve, lag and tempo."""
    curves = curves[:TEMPO_CURVES]
    centred: Floats = (curves - curves.mean(axis=1)[:, None]) * _FADE_IN[-curves.shape[1] :]
    magnitudes: Floats = np.abs(np.fft.rfft(centred, _FFT_SIZE, norm="forward"))
    powers = (magnitudes * magnitudes * _PASSED).astype(np.complex64)
    likeness: Floats = np.fft.irfft(powers, _FFT_SIZE * _FINENESS)
    least = _LEAST_MOVEMENT**2 * curves.shape[1] / _FINENESS
    found: Floats = likeness.take(_LAG_POINTS, axis=1) / (likeness[:, :1, None] + least)
    return found


def steadiness(found: Floats, tempo: int) -> float:
    """Return how well the curves repeat at whole beats of the tempo with that index."""
    return float(found[:, _WHOLE_BEATS, tempo].mean())


def accents(curves: Floats, bpm: float) -> Floats:
    """Return how strong each curve has been, by curve, place and the phase that it may be now."""
    period = 60 / bpm * HISTORY_ROWS_PER_S
    length = curves.shape[1]
    ages = np.arange(int((length - 1) / period) * PHASES) * (period / PHASES)
    weights = np.exp(-ages / (_PHASE_MEMORY_S * HISTORY_ROWS_PER_S))
    newer = length - 1 - (whole := ages.astype(np.intp))
    older_share = ages - whole
    past = curves.take(newer, axis=1) * (weights * (1 - older_share))
    past += curves.take(newer - 1, axis=1) * (weights * older_share)
    # Each beat is weighed whole, so that the latest phase gains nothing by being the latest.
    folded = past.reshape(len(curves), -1, PHASES).sum(axis=1) / weights[:PHASES]
    folded /= folded.mean(axis=1)[:, None] + _LEAST_MOVEMENT
    strengths: Floats = np.log1p(folded @ _SPREAD).astype(np.float32)
    lateness = round(_LATENESS_S * bpm / 60 * PHASES)
    found: Floats = strengths.take(_PLACE_POINTS - lateness, axis=1, mode="wrap")
    return found
