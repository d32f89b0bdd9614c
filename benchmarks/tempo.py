"""Scores the beat tracker beside aubio, on music of known tempo and on sounds that have none."""

import argparse
import json
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tabulate import tabulate

from benchmarks.music.clips import CHANGE_S, CHANGING, HALVES, TOOLS, Clip, clips
from benchmarks.music.fit import fit
from benchmarks.music.practice import practice
from benchmarks.music.scores import Times
from hypercolor_engine.inputs.audio.analysis import Analyzer
from hypercolor_engine.inputs.audio.sizes import BLOCK_S, BLOCK_SIZE, SAMPLE_RATE

TOLERANCE = 0.04
SETTLING_S = 8
LOCKED_S = 4
ON_BEAT_S = 0.07
VERDICTS = ("right", "double", "half", "other", "none")

# For each block: whether a beat was told at its end, and the tempo or 0.
type Readings = list[tuple[bool, float]]


class Marks(NamedTuple):
    """How one tracker did on one piece of music."""

    shares: Times  # Of the time, for each verdict.
    lock_s: float
    beat_errors_s: Times  # While the tempo was right. Late is positive.


def ours(clip: Clip) -> tuple[Readings, float]:
    """Return the readings, and the share of a core that they took."""
    samples, analyzer = clip.samples(), Analyzer()
    blocks = samples[: len(samples) // BLOCK_SIZE * BLOCK_SIZE].reshape(-1, BLOCK_SIZE)
    readings, count, started = [], 0, time.thread_time()
    for sound in map(analyzer.feed, blocks):
        readings.append((sound.beat_count > count, sound.bpm or 0))
        count = sound.beat_count
    return readings, (time.thread_time() - started) / (len(blocks) * BLOCK_S)


def aubio(clip: Clip) -> Readings:
    """Return aubio's readings, which are kept beside the clip. Its blocks are as long as ours."""
    kept = clip.path.with_suffix(".aubio")
    if not kept.exists():
        rival = Path(__file__).parent / "music" / "rival.py"
        subprocess.run([TOOLS / "ledfx/bin/python", rival, str(SAMPLE_RATE), clip.path], check=True)
    return [(is_beat, bpm) for is_beat, bpm in json.loads(kept.read_text())]


def mark(clip: Clip, readings: Readings) -> Marks:
    """Compare a tracker's readings with the truth."""
    told, bpm = np.transpose(readings)
    times, beats = np.arange(1, len(bpm) + 1) * BLOCK_S, np.array(clip.beats)
    ratio = bpm * np.diff(beats)[np.searchsorted(beats, times) - 1] / 60
    near = [np.abs(ratio / multiple - 1) <= TOLERANCE for multiple in (1, 2, 0.5)]
    verdicts = np.select([*near, bpm > 0], range(4), 4)
    counted = times >= SETTLING_S
    if clip.style == CHANGING:
        counted &= (times < CHANGE_S) | (times >= CHANGE_S + SETTLING_S)
    run = round(LOCKED_S / BLOCK_S)
    locks = times[: 1 - run][np.convolve(near[0], np.ones(run), "valid") == run]
    errors = times[counted & near[0] & (told > 0), None] - beats
    return Marks(
        np.bincount(verdicts[counted], minlength=len(VERDICTS)) / counted.sum(),
        locks.min(initial=np.inf),
        errors[np.arange(len(errors)), np.abs(errors).argmin(axis=1)],
    )


def summary(marks: list[Marks]) -> dict[str, object]:
    """Return one tracker's column of the main table."""
    shares = np.mean([each.shares for each in marks], axis=0)
    locks = np.array([each.lock_s for each in marks])
    errors = np.concatenate([each.beat_errors_s for each in marks])
    hits = np.abs(errors) <= ON_BEAT_S
    return {
        "Tempo errors, share of the time": f"{1 - shares[0]:.1%}",
        **{f"of which {name}": f"{shares[n]:.1%}" for n, name in enumerate(VERDICTS) if n},
        "Clips wrong most of the time": sum(each.shares[0] < 0.5 for each in marks),
        f"Clips locked within {SETTLING_S} s": (locks <= SETTLING_S).sum(),
        "Median time to lock, s": f"{np.median(locks):.1f}",
        f"Beats within {ON_BEAT_S * 1000:.0f} ms": f"{hits.mean():.1%}",
        "Median beat error, ms": f"{np.median(np.abs(errors)) * 1000:.0f}",
        "Median lateness, ms": f"{np.median(errors) * 1000:+.0f}",
    }


def report(chosen: list[Clip], trackers: dict[str, list[Readings]]) -> None:
    """Print the main table, and the errors by style."""
    columns = [
        summary([mark(c, r) for c, r in zip(chosen, readings, strict=True) if c.beats])
        for readings in trackers.values()
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    title = f"{sum(bool(clip.beats) for clip in chosen)} clips of music"
    print(tabulate(rows, [title, *trackers], "github", disable_numparse=True), end="\n\n")

    def wrong(clip: Clip, readings: Readings) -> float:
        if clip.beats:
            return float(1 - mark(clip, readings).shares[0])
        return float(np.mean([bpm > 0 for _, bpm in readings]))

    rows = []
    for _, style in sorted({(not clip.beats, clip.style) for clip in chosen}):
        alike = [n for n, clip in enumerate(chosen) if clip.style == style]
        shares = [np.mean([wrong(chosen[n], each[n]) for n in alike]) for each in trackers.values()]
        rows.append([style, len(alike), *(f"{share:.1%}" for share in shares)])
    print(tabulate(rows, ["Tempo errors in", "Clips", *trackers], "github"))


def main() -> None:
    """Score one half of the clips."""
    parser = argparse.ArgumentParser("scripts/benchmark tempo", description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="tuning", help="never tune on held-out")
    parser.add_argument("--fit", action="store_true", help="first fit the weights again")
    options = parser.parse_args()
    if options.fit:
        fit(clips("tuning") + practice())
    chosen = clips(options.half)
    readings, costs = zip(*map(ours, chosen), strict=True)
    report(chosen, {"Hypercolor": list(readings), "aubio": list(map(aubio, chosen))})
    print(f"\nThe whole analysis, run without pauses, takes {np.median(costs):.2%} of a core.")


if __name__ == "__main__":
    main()
