"""Weighs the evidence for each tempo and phase, and decides whether there is a beat at all."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...color.spaces import Floats
from ...model.sound import HISTORY_ROWS_PER_S
from .novelty import CURVES
from .rhythm import PHASES, TEMPOS, WINDOW, accents, echoes, steadiness

# Written by `scripts/benchmark tempo --fit`.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_TEMPO_NUMBERS = np.arange(len(TEMPOS), dtype=float)
_OCTAVES = (np.log2(TEMPOS / 120) ** np.c_[1:3]).astype(np.float32)
_PHASE_AND_LAST = np.arange(PHASES) - np.c_[0:2]
_SHORTEST = 3 * HISTORY_ROWS_PER_S
_QUIET_BLOCKS = 2 * HISTORY_ROWS_PER_S
_QUIET_SHARE = 0.15
# Successive windows overlap, so each is only a little news.
_TEMPO_NEWS, _PHASE_NEWS = 0.15, 0.3
_TEMPO_JUMP, _PHASE_JUMP = 1e-3, 1e-2
_DRIFT = (0.15, 0.7, 0.15)
_STEADY_TO_START, _STEADY_TO_STAY = 0.11, 0.05
_STEADY_EASE = 0.3
_FULLY_STEADY = 0.4


class Pace(NamedTuple):
    """The beat as of the curves' end: its tempo, and how far it is from the last to the next."""

    bpm: float
    phase: float


@cache
def stored_weights() -> dict[str, Floats]:
    """Return how much each piece of evidence counts."""
    stored = json.loads(WEIGHTS_FILE.read_text())
    return {name: np.array(values, np.float32) for name, values in stored.items()}


def tempo_evidence(found: Floats) -> Floats:
    """Return a row for each tempo: its echoes, and how far it is from a middling tempo."""
    return np.concatenate([found.reshape(-1, len(TEMPOS)), _OCTAVES]).T


def tempo_scores(evidence: Floats, weights: dict[str, Floats]) -> Floats:
    """Score each row with a small network, since what marks the beat differs between styles."""
    units: Floats = np.maximum(evidence @ weights["units"] + weights["biases"], 0)
    scores: Floats = units @ weights["votes"] + evidence @ weights["direct"]
    return scores


def _updated(belief: Floats, scores: Floats, jump: float) -> Floats:
    """Weigh new evidence, allowing for a small chance that everything has changed."""
    updated: Floats = (belief + jump / len(belief)) * np.exp(scores - scores.max())
    return updated / float(updated.sum())


def _summit(values: Floats, index: int) -> float:
    """Return where a peak lies between its neighbours."""
    left, top, right = values.take([index - 1, index, index + 1], mode="wrap").tolist()
    bend = 2 * top - left - right
    return index + (min(max((right - left) / (2 * bend), -1), 1) if bend > 0 else 0)


class TempoFinder:
    """Keeps a belief in each tempo and each phase, so that one odd bar does not move them."""

    def __init__(self) -> None:
        self._weights = stored_weights()
        self._forget()

    def _forget(self) -> None:
        self._curves = np.zeros((CURVES, 0), np.float32)
        self._tempos = np.zeros(len(TEMPOS), np.float32)
        self._phases = np.zeros(PHASES, np.float32)
        self._steadiness = 0.0
        self._has_beat = False

    @property
    def confidence(self) -> float:
        return min(max(self._steadiness / _FULLY_STEADY, 0.0), 1.0)

    def feed(self, news: Floats) -> Pace | None:
        """Take the curves' newest values, and return the beat if there is one."""
        self._curves = curves = np.concatenate([self._curves, news], axis=1)[:, -WINDOW:]
        if curves.shape[1] < _SHORTEST:
            return None
        if curves[:, -_QUIET_BLOCKS:].mean() <= _QUIET_SHARE * curves.mean():
            self._forget()
            return None
        found = echoes(curves)
        scores = tempo_scores(tempo_evidence(found), self._weights)
        drifted = np.convolve(self._tempos, _DRIFT, "same").astype(np.float32)
        self._tempos = _updated(drifted, scores * _TEMPO_NEWS, _TEMPO_JUMP)
        best = int(self._tempos.argmax())
        self._steadiness += (steadiness(found, best) - self._steadiness) * _STEADY_EASE
        least = _STEADY_TO_STAY if self._has_beat else _STEADY_TO_START
        self._has_beat = self._steadiness > least
        if not self._has_beat:
            return None
        bpm = float(np.interp(_summit(scores, best), _TEMPO_NUMBERS, TEMPOS))
        return Pace(bpm, self._phase(bpm, news.shape[1]))

    def _phase(self, bpm: float, blocks: int) -> float:
        whole, part = divmod(blocks / HISTORY_ROWS_PER_S * bpm / 60 * PHASES, 1)
        near, far = self._phases.take(_PHASE_AND_LAST - int(whole), mode="wrap")
        expected: Floats = near + (far - near) * part
        scores: Floats = self._weights["phase"] @ accents(self._curves, bpm).reshape(-1, PHASES)
        self._phases = _updated(expected, scores * _PHASE_NEWS, _PHASE_JUMP)
        return _summit(scores, int(self._phases.argmax())) / PHASES % 1
