"""Trains the small network that scores each tempo, by Adam on a softmax over rival tempos."""

import numpy as np

from hypercolor_engine.color.spaces import Floats
from hypercolor_engine.inputs.audio.rhythm import LAGS, TEMPO_CURVES

_UNITS = 32
_STEPS, _BATCH = 1200, 64
_RATE, _WARMING_STEPS = 0.01, 30
_RESTRAINT = 0.001
# Units and whole curves are hidden at random, so that no one of them is relied on.
_UNITS_HIDDEN, _CURVES_HIDDEN = 0.3, 0.2


def train(cases: Floats) -> dict[str, Floats]:
    """Return the weights. Cases hold evidence by tempo and feature, with the right tempo first."""
    random, features = np.random.default_rng(0), cases.shape[2]
    weights = {
        "units": random.normal(0, 0.15, (features, _UNITS)).astype(np.float32),
        "biases": np.zeros(_UNITS, np.float32),
        "votes": random.normal(0, 0.3, _UNITS).astype(np.float32),
        "direct": np.zeros(features, np.float32),
    }
    moments = {name: np.zeros((2, *each.shape), np.float32) for name, each in weights.items()}
    for step in range(1, _STEPS + 1):
        slopes = _slopes(weights, random.choice(cases, _BATCH), random)
        rate = _RATE * min(step / _WARMING_STEPS, 1) * (1 - step / _STEPS)
        for name, (mean, square) in moments.items():
            slope = slopes[name] + _RESTRAINT * weights[name]
            mean[:] += 0.1 * (slope - mean)
            square[:] += 0.01 * (slope * slope - square)
            weights[name] -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def _slopes(
    weights: dict[str, Floats], batch: Floats, random: np.random.Generator
) -> dict[str, Floats]:
    """Return how the surprise at the right tempos changes with each weight."""

    def shown(count: int, hidden: float) -> Floats:
        return ((random.random((_BATCH, 1, count)) >= hidden) / (1 - hidden)).astype(np.float32)

    curves = shown(TEMPO_CURVES, _CURVES_HIDDEN).repeat(len(LAGS), axis=2)
    batch[..., : curves.shape[2]] *= curves
    gates = shown(_UNITS, _UNITS_HIDDEN)
    units = np.maximum(batch @ weights["units"] + weights["biases"], 0) * gates
    scores = units @ weights["votes"] + batch @ weights["direct"]
    odds = np.exp(scores - scores.max(axis=1)[:, None])
    errors = odds / odds.sum(axis=1)[:, None] / _BATCH
    errors[:, 0] -= 1 / _BATCH
    blame = (units > 0) * gates * weights["votes"] * errors[..., None]
    return {
        "units": np.tensordot(batch, blame, ((0, 1), (0, 1))),
        "biases": blame.sum(axis=(0, 1)),
        "votes": np.tensordot(errors, units),
        "direct": np.tensordot(errors, batch),
    }
