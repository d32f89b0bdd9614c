"""The beat tracker and the automatic gain, on synthetic sound."""

import numpy as np
import pytest

from hypercolor_engine.inputs.audio.analysis import Analyzer
from hypercolor_engine.inputs.audio.sizes import BLOCK_S, BLOCK_SIZE, SAMPLE_RATE


def clock(seconds):
    return np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def band(bpm, seconds, offbeat=0.5):
    """Play a kick and a snare in turn from time 0, hi-hats on and between them, and a bass."""
    time = clock(seconds)
    beat, age = np.divmod(time, 60 / bpm)
    hiss = np.random.default_rng(5).normal(0, 0.1, len(time))
    kick = 0.5 * np.sin(2 * np.pi * 65 * age) + 0.2 * np.sin(2 * np.pi * 140 * age)
    snare = hiss + 0.25 * np.sin(2 * np.pi * 190 * age)
    hats = np.gradient(hiss) * np.exp(-70 * (age % (offbeat * 60 / bpm)))
    bass = 0.1 * np.sin(2 * np.pi * 82 * 2 ** (beat % 3 / 6) * age) * np.exp(-4 * age)
    return np.where(beat % 2, snare, kick) * np.exp(-22 * age) + 0.5 * hats + bass


def babble(seconds, seed):
    """Say vowels of uneven length, pitch and loudness, with a pause now and then."""
    random, syllables = np.random.default_rng(seed), []
    for length in random.uniform(0.1, 0.35, seconds * 10):
        time, pitch = clock(length), random.uniform(100, 160)
        cycles = pitch * time * (1 - 0.2 * time)
        voice = sum(np.sin(2 * np.pi * n * cycles) for n in (1, 2, *random.integers(3, 18, 2)))
        level = random.uniform(0.03, 0.15) * (random.random() > 0.15)
        syllables.append(level * voice * np.sin(np.pi * time / length))
    return np.concatenate(syllables)[: seconds * SAMPLE_RATE]


def analyse(*parts):
    blocks = np.concatenate(parts).astype(np.float32).reshape(-1, BLOCK_SIZE)
    return list(map(Analyzer().feed, blocks))


def since(seconds, sounds):
    return sounds[round(seconds / BLOCK_S) :]


def beat_times(sounds):
    return (np.flatnonzero(np.diff([s.beat_count for s in sounds], prepend=0)) + 1) * BLOCK_S


@pytest.mark.parametrize(
    ("bpm", "offbeat"), [(76, 0.5), (100, 0.5), (128, 0.5), (170, 0.5), (112, 2 / 3)]
)
def test_every_beat_is_told_on_time_within_eight_seconds(bpm, offbeat):
    sounds = analyse(band(bpm, 12, offbeat))
    for sound in since(8, sounds):
        assert sound.bpm == pytest.approx(bpm, rel=0.01)
        assert sound.beat_confidence > 0.5
    beats = [time * bpm / 60 for time in beat_times(sounds) if time > 8]
    assert len(beats) == pytest.approx(4 * bpm / 60, abs=1)
    lateness_s = (beats - np.round(beats)) * 60 / bpm
    assert lateness_s.min() > -0.04
    assert lateness_s.max() < BLOCK_S


@pytest.mark.parametrize(("bpm", "start_s"), [(120, 0), (100, 0.37), (150, 0.23)])
def test_no_beat_is_lost_or_doubled_as_the_tempo_is_found(bpm, start_s):
    time = clock(7) - start_s
    hiss = np.random.default_rng(2).uniform(-0.5, 0.5, len(time)) * (time >= 0)
    sounds = analyse(hiss * np.exp(-40 * (time % (60 / bpm))))
    assert sounds[-1].bpm
    np.testing.assert_allclose(np.diff(beat_times(sounds)), 60 / bpm, rtol=0.2)


def test_a_beat_that_is_left_out_is_still_told():
    music = band(120, 10)
    music[round(8.9 * SAMPLE_RATE) : round(9.4 * SAMPLE_RATE)] = 0
    assert np.abs(beat_times(analyse(music)) - 9).min() < 0.04


@pytest.mark.parametrize(("first", "second"), [(100, 135), (140, 120)])
def test_a_new_tempo_is_followed_without_a_jump(first, second):
    sounds = analyse(band(first, 10), band(second, 9))
    assert since(9, sounds)[0].bpm == pytest.approx(first, rel=0.01)
    assert since(18, sounds)[0].bpm == pytest.approx(second, rel=0.01)
    steps = np.diff([sound.beat_position for sound in sounds])
    assert 0 <= steps.min() <= steps.max() < 0.1


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.zeros(12 * SAMPLE_RATE),
        lambda: np.full(12 * SAMPLE_RATE, np.nan),
        lambda: 0.5 * np.sin(2 * np.pi * 300 * clock(12)),
        lambda: np.random.default_rng(3).normal(0, 0.2, 12 * SAMPLE_RATE),
        lambda: babble(12, seed=1),
        lambda: babble(12, seed=2),
    ],
    ids=["silence", "nan", "tone", "noise", "speech", "other speech"],
)
def test_there_is_never_a_tempo_without_a_beat(make):
    sounds = analyse(make())
    assert {sound.bpm for sound in sounds} == {None}
    assert 0 <= sounds[-1].overall <= 1


def test_the_beat_stops_with_the_music():
    sounds = analyse(band(120, 8), np.zeros(5 * SAMPLE_RATE))
    assert since(7, sounds)[0].bpm
    assert since(10.5, sounds)[0].bpm is None
    assert sounds[-1].beat_confidence == 0
    assert sounds[-1].beat_position == sounds[-2].beat_position


@pytest.mark.parametrize(("first", "second"), [(1, 0.05), (0.05, 1)])
def test_levels_regain_their_range_when_the_volume_changes(first, second):
    sounds = analyse(band(120, 6) * first, band(120, 9) * second)
    for name in ("overall", "bass", "mid", "treble"):
        levels = [getattr(sound, name) for sound in sounds]
        before, after = levels[240:360], levels[-120:]
        assert max(levels) <= 1
        assert np.ptp(after) > (0.6 if name == "overall" else 0.2)
        assert after == pytest.approx(before, abs=0.15)
    assert sounds[-1].bpm == pytest.approx(120, rel=0.01)


def test_the_gain_does_not_raise_hiss():
    sounds = analyse(np.random.default_rng(0).normal(0, 0.0002, 8 * SAMPLE_RATE))
    assert max(sound.overall for sound in sounds) == 0
