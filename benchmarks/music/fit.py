"""Fits the tracker's weights to the tuning half and the practice clips."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hypercolor_engine.color.spaces import Floats
from hypercolor_engine.inputs.audio.analysis import Analyzer
from hypercolor_engine.inputs.audio.beats import BeatTracker
from hypercolor_engine.inputs.audio.novelty import AHEAD
from hypercolor_engine.inputs.audio.rhythm import PHASES, TEMPOS, WINDOW, accents, echoes
from hypercolor_engine.inputs.audio.sizes import BLOCK_S, BLOCK_SIZE, SAMPLE_RATE
from hypercolor_engine.inputs.audio.tempo import WEIGHTS_FILE, stored_weights, tempo_evidence

from .clips import Clip
from .grooves import GROOVE
from .network import train
from .scores import Times

type Numbers = NDArray[np.float64]
# The evidence by feature and choice, and the right choice.
type Case = tuple[Floats, int]

_PACES = (0.87, 0.93, 1, 1.07, 1.15)
# The right tempo is set against these multiples of it, its neighbours, and others at random.
_MISTAKES = np.array([2, 1 / 2, 2 / 3, 3 / 2, 3 / 4, 4 / 3, 4 / 5, 5 / 4, 3, 1 / 3])
_CHOICES = 32
_PHASE_RESTRAINT = 0.02
# Kick, snare and hi-hat, a character for each half beat, and the tempos that each is played at.
_PATTERNS = (
    (("x.x.", "....", "...."), (70, 190)),
    (("x.x.", "x.x.", "...."), (70, 190)),
    (("x.x.", "..x.", ".x.x"), (110, 150)),
    (("x...", "..x.", "xxxx"), (70, 180)),
)


class Example(NamedTuple):
    """The novelty curves of a whole clip, its true beats, and whether it repeats one pattern."""

    curves: Floats
    beats: Times
    is_loop: bool


class _Recorder(BeatTracker):
    def __init__(self) -> None:
        super().__init__()
        self.batches: list[Floats] = []

    def feed(self, curves: Floats | None, accent: float, presence: float) -> None:
        if curves is not None:
            self.batches.append(curves)


def example(samples: Floats, beats: Iterable[float], *, is_loop: bool = False) -> Example:
    """Listen to a clip."""
    analyzer = Analyzer(recorder := _Recorder())
    for block in samples[: len(samples) // BLOCK_SIZE * BLOCK_SIZE].reshape(-1, BLOCK_SIZE):
        analyzer.feed(block)
    return Example(np.hstack(recorder.batches)[:, AHEAD:], np.array(beats), is_loop)


def drum_machine() -> Iterator[Example]:
    """Yield bare dance and rock patterns, which the games' music lacks."""
    time = np.arange(14 * SAMPLE_RATE) / SAMPLE_RATE
    hiss = np.random.default_rng(1).normal(0, 0.1, len(time))
    for lines, tempos in _PATTERNS:
        for bpm in np.geomspace(*tempos, 6):
            step, age = np.divmod(time, 30 / bpm)
            kick = 0.5 * np.sin(2 * np.pi * (50 * age - np.expm1(-40 * age) * 2))
            voices = (kick, hiss + 0.1 * np.sin(1200 * age), np.gradient(hiss) * np.exp(-40 * age))
            struck = np.array([[mark == "x" for mark in line] for line in lines])
            played = (struck[:, step.astype(int) % 4] * voices).sum(axis=0) * np.exp(-20 * age)
            yield example(played.astype(np.float32), np.arange(60) * 60 / bpm)


def _choices(bpm: float, random: np.random.Generator) -> NDArray[np.intp]:
    """Return the index of the right tempo, and then those of its rivals."""
    steps = np.log(np.r_[1, _MISTAKES] * bpm / TEMPOS[0]) / np.log(TEMPOS[1] / TEMPOS[0])
    right, *mistakes = np.rint(steps).astype(np.intp)
    octaves = np.add.outer(mistakes[:2], (-1, 1)).ravel()
    near = np.r_[mistakes, octaves, np.add(right, (-4, -2, 2, 4))]
    near = near[(near >= 0) & (near < len(TEMPOS))]
    others = np.setdiff1d(np.arange(len(TEMPOS)), np.r_[near, right - 1 : right + 2])
    return np.concatenate([[right], near, random.permutation(others)])[:_CHOICES]


def cases(heard: Example, random: np.random.Generator) -> Iterator[tuple[Floats, Case]]:
    """Yield a tempo case and a phase case for each steady window, played at several paces."""
    rows = np.arange(heard.curves.shape[1])
    stride = (10 if heard.is_loop else 5) * WINDOW // 8
    for number, pace in enumerate(_PACES):
        curves = np.array([np.interp(np.arange(0, len(rows), pace), rows, c) for c in heard.curves])
        beats = heard.beats / pace
        for end in range(WINDOW // 2 + 37 * number, curves.shape[1], stride):
            window = curves[:, max(end - WINDOW, 0) : end].astype(np.float32)
            end_s = end * BLOCK_S
            tempos = 60 / np.diff(beats[(beats > end_s - WINDOW * BLOCK_S) & (beats < end_s)])
            bpm = float(tempos.mean())
            if np.ptp(tempos) < 0.02 * bpm and 66 < bpm < 195:
                phase = round(np.interp(end_s, beats, np.arange(len(beats))) * PHASES) % PHASES
                yield (
                    tempo_evidence(echoes(window))[_choices(bpm, random)],
                    (accents(window, bpm).reshape(-1, PHASES), phase),
                )


def regress(known: Iterable[Case], restraint: float) -> Numbers:
    """Return the weights under which the right choices are likeliest, by Newton's method."""
    tables, answers = zip(*known, strict=True)
    evidence = np.ascontiguousarray(np.transpose(tables, (0, 2, 1)))
    count, _, features = evidence.shape
    right = evidence[np.arange(count), list(answers)].mean(axis=0)
    weights = np.zeros(features)
    for _ in range(16):
        scores = evidence @ weights.astype(np.float32)
        odds = np.exp(scores - scores.max(axis=1)[:, None])
        weighed = evidence * (odds / odds.sum(axis=1)[:, None])[..., None]
        expected = weighed.sum(axis=1)
        spread = weighed.reshape(-1, features).T @ evidence.reshape(-1, features)
        bend = (spread - expected.T @ expected) / count + restraint * np.eye(features)
        weights += 0.5 * np.linalg.solve(bend, right - expected.mean(axis=0) - restraint * weights)
    return weights


def fit(tuning: list[Clip]) -> None:
    """Write the weights into the engine."""
    heard = [example(c.samples(), c.beats, is_loop=c.style == GROOVE) for c in tuning if c.beats]
    random = np.random.default_rng(0)
    known = [case for each in (*heard, *drum_machine()) for case in cases(each, random)]
    tempo_cases, phase_cases = zip(*known, strict=True)
    weights: dict[str, Floats | Numbers] = {
        **train(np.array(tempo_cases, np.float32)),
        "phase": regress(phase_cases, _PHASE_RESTRAINT),
    }
    text = json.dumps({name: w.astype(float).round(3).tolist() for name, w in weights.items()})
    WEIGHTS_FILE.write_text(text.replace("], ", "],\n ") + "\n")
    stored_weights.cache_clear()
