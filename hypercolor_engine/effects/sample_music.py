"""Made-up music: four bars of drums, bass and chords, as the analysis would describe them."""

import math
from functools import cache

import numpy as np
from msgspec.structs import replace

from ..color.spaces import Floats
from ..model.sound import (
    BEAT_HOLD_S,
    HISTORY_ROWS,
    HISTORY_ROWS_PER_S,
    MEL_BANDS,
    ONSETS_KEPT,
    PITCH_CLASSES,
    PULSE_S,
    SILENCE,
    SPECTRUM_BINS,
    WAVEFORM_POINTS,
    Detail,
    Levels,
    Sound,
)

BPM = 120
_BEAT_ROWS = HISTORY_ROWS_PER_S * 60 // BPM
_ROWS = 16 * _BEAT_ROWS
# A line for each band, a character for each half beat, and a digit for how hard it is struck.
_SCORE = (
    "9.8.9.8.9.8.9.869.8.9.8.9...7.77",
    "4.9..59.4.9..59.4.9..59.4.9.6789",
    "48484848484848694848484848485799",
)
_CHORDS = ((9, 0, 4), (5, 9, 0), (0, 4, 7), (7, 11, 2))
_MELODY = (0.45, 0.52, 0.6, 0.52, 0.4, 0.48, 0.66, 0.56)


class _Loop:
    """Every row of the loop, worked out once."""

    def __init__(self) -> None:
        rows = np.arange(_ROWS)
        self.ages = np.empty((_ROWS, 3, ONSETS_KEPT), np.float32)
        self.strengths = np.empty_like(self.ages)
        self.counts = np.empty((_ROWS, 3), int)
        for band, line in enumerate(_SCORE):
            struck = np.array([(n, int(mark)) for n, mark in enumerate(line) if mark != "."])
            starts = struck[:, 0] * _BEAT_ROWS // 2
            self.counts[:, band] = np.searchsorted(starts, rows, "right")
            latest = self.counts[:, band, None] - 1 - np.arange(ONSETS_KEPT)
            self.ages[:, band] = (rows[:, None] - starts[latest]) % _ROWS / HISTORY_ROWS_PER_S
            self.strengths[:, band] = struck[latest, 1] / 9
        ringing: Floats = self.strengths * np.exp(-self.ages / 0.2)
        bands: Floats = 0.15 + 0.85 * ringing.max(axis=2)
        self.levels = np.column_stack([bands @ (0.5, 0.35, 0.15), bands]).astype(np.float32)
        self.totals = self.levels.cumsum(axis=0, dtype=float) / HISTORY_ROWS_PER_S

        pitch = np.linspace(0, 1, SPECTRUM_BINS)
        note = np.take(_MELODY, rows // _BEAT_ROWS, mode="wrap")[:, None]
        spread = np.exp(-(((pitch - [[0.1], [0.5], [0.9]]) / 0.2) ** 2))
        partials = 0.65 + 0.3 * np.cos((pitch - note) * 45)
        tune = np.exp(-(((pitch - note) / 0.03) ** 2)) * (0.4 + 0.6 * bands[:, 1:2])
        self.spectrum = np.clip(bands @ spread * partials, tune, 1).astype(np.float32)
        edges = np.arange(MEL_BANDS) * SPECTRUM_BINS // MEL_BANDS
        self.mel = np.maximum.reduceat(self.spectrum, edges, axis=1)

        self.chroma = np.full((len(_CHORDS), PITCH_CLASSES), 0.08, np.float32)
        np.put_along_axis(self.chroma, np.array(_CHORDS), np.array([1, 0.6, 0.75]), axis=1)
        turn = np.linspace(0, 2 * np.pi, WAVEFORM_POINTS)
        waves = np.sin(np.outer((1.5, 6, 23), turn)) * [[0.6], [0.3], [0.1]]
        self.waveform = (bands @ waves).astype(np.float32)


_loop = cache(_Loop)


def sample_sound(time: float) -> Sound:
    """Return the music at a time. It has always been playing, and time 0 is on a beat."""
    loop = _loop()
    step = math.floor(time * HISTORY_ROWS_PER_S + 0.01)
    repeats, row = divmod(step, _ROWS)
    past = row - np.arange(HISTORY_ROWS)
    since_beat_s = row % _BEAT_ROWS / HISTORY_ROWS_PER_S
    overall, bass, mid, treble = loop.levels[row].tolist()
    chroma = loop.chroma[row * len(_CHORDS) // _ROWS]
    return Sound(
        overall,
        bass,
        mid,
        treble,
        presence=1.0,
        peak=overall,
        totals=Levels(*(loop.totals[row] + repeats * loop.totals[-1]).tolist()),
        detail=Detail(loop.spectrum[row], chroma, loop.waveform[row]),
        mel=loop.mel[row],
        mel_history=loop.mel[past],
        level_history=loop.levels[past],
        bpm=float(BPM),
        beat_confidence=0.9,
        beat=since_beat_s < BEAT_HOLD_S,
        beat_pulse=math.exp(-since_beat_s / PULSE_S),
        beat_count=step // _BEAT_ROWS,
        beat_position=step / _BEAT_ROWS,
        onset_pulse=math.exp(-float(loop.ages[row].min()) / PULSE_S),
        onset_ages=loop.ages[row],
        onset_strengths=loop.strengths[row],
        onset_counts=tuple((loop.counts[row] + repeats * loop.counts[-1]).tolist()),
    )


def sound_at_level(level: float) -> Sound:
    """Return the music on a beat, at a level from 0 to 1."""
    if not level:
        return SILENCE
    sound = sample_sound(60 / BPM)
    scaled = ("mel", "mel_history", "level_history", "onset_strengths")
    return replace(
        sound,
        overall=level,
        bass=level,
        mid=0.75 * level,
        treble=0.5 * level,
        peak=level,
        detail=Detail(sound.spectrum * level, sound.chroma, sound.waveform * level),
        beat_pulse=level,
        onset_pulse=level,
        **{name: getattr(sound, name) * level for name in scaled},
    )
