"""Every audio effect, with made-up music, with fast drums through the real analysis, in silence."""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from hypercolor_engine.effects.definition import Frame, to_colors
from hypercolor_engine.effects.samples import sample_sound
from hypercolor_engine.inputs.audio.analysis import Analyzer
from hypercolor_engine.inputs.audio.sizes import BLOCK_SIZE, SAMPLE_RATE
from hypercolor_engine.model import layout
from hypercolor_engine.model.sound import SILENCE
from hypercolor_engine.render.flash_limit import FlashLimit, Watched
from hypercolor_engine.render.output import Wire, encode
from hypercolor_engine.render.painter import Stretch, points_of
from tests.engine.test_effects import EFFECTS, SHAPES

AUDIO = {key: each for key, each in EFFECTS.items() if each.category == "audio"}
ON_THE_BEAT = [key for key, each in AUDIO.items() if "tempo" in each.tags]
STRIP, _, MATRIX, BULB = SHAPES
every_effect = pytest.mark.parametrize("name", AUDIO)


def film(name, shape, frames):
    shader = AUDIO[name].shader(points_of((Stretch(layout.place(shape, [])),)), {})
    with np.errstate(all="raise", under="ignore"):
        return np.array([to_colors(shader(frame)).copy() for frame in frames])


def playing(sounds):
    return [Frame(row / 60, sound) for row, sound in enumerate(sounds)]


def steps(pictures):
    return np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2))


def softened_frames(pictures):
    """Count the frames that the engine's flash limit would have to hold back."""
    count, wire = pictures.shape[1], Wire(1)
    buffer = np.zeros((count, 3), np.uint8)
    limit, softened = FlashLimit(buffer, wire, [Watched("a", count, False)], {}), 0
    for row, picture in enumerate(pictures):
        buffer[:] = encode(picture, wire)
        softened += limit(row / 60)
    return softened


@cache
def drums_then_silence(bpm=190):
    """Analyse 14 s of kick, snare, hi-hat and a note on each beat, and then 5 s of silence."""
    time = np.arange(14 * SAMPLE_RATE) / SAMPLE_RATE
    beat, since = np.divmod(time, 60 / bpm)
    noise = np.random.default_rng(1).normal(size=len(time))
    kick = np.sin(2 * np.pi * 60 * since) * np.exp(-since / 0.07)
    snare = noise * np.exp(-since / 0.05) * (beat % 2)
    hat = np.gradient(noise) * np.exp(-(since % (30 / bpm)) / 0.015)
    note = np.sin(2 * np.pi * 330 * 2 ** (beat // 2 * 5 % 12 / 12) * time) * np.exp(-since / 0.2)
    music = np.pad(0.4 * kick + 0.1 * snare + 0.06 * hat + 0.15 * note, (0, 5 * SAMPLE_RATE))
    analyzer = Analyzer()
    return [analyzer.feed(block) for block in music.astype(np.float32).reshape(-1, BLOCK_SIZE)]


def test_there_are_enough():
    assert len(AUDIO) >= 18


@every_effect
def test_music_alone_moves_every_shape_with_or_without_a_tempo(name):
    music = [sample_sound(time) for time in np.arange(0, 8, 0.19)]
    for sounds in (music, [replace(sound, bpm=None) for sound in music]):
        for shape in SHAPES:
            pictures = film(name, shape, [Frame(5.0, sound) for sound in sounds])
            assert np.ptp(pictures, axis=0).max(axis=1).mean() > 0.12, shape


@every_effect
def test_silence_is_lit_and_moving_but_calm_on_every_shape(name):
    for shape in SHAPES:
        pictures = film(name, shape, [Frame(time, SILENCE) for time in np.arange(0, 40, 0.2)])
        assert pictures.max(axis=(1, 2)).min() > 0.12, shape
        assert np.ptp(pictures, axis=0).max(axis=1).mean() > 0.1, shape
        assert steps(pictures).max() < 0.12, shape


@every_effect
def test_the_end_of_the_music_eases_into_the_calm_look(name):
    pictures = film(name, MATRIX, playing(drums_then_silence())[15 * 60 :])
    assert steps(pictures).max() < 0.05
    assert pictures.max(axis=(1, 2)).min() > 0.12


@every_effect
def test_fast_drums_do_not_need_the_flash_limit(name):
    heard = drums_then_silence()[9 * 60 : 14 * 60]
    # The tracker may hear this at half its tempo, or not at all, so both extremes are given.
    in_time = [replace(s, bpm=190, beat_position=n / 60 * 190 / 60) for n, s in enumerate(heard)]
    for sounds in (in_time, [replace(sound, bpm=None) for sound in heard]):
        for shape in SHAPES:
            assert not softened_frames(film(name, shape, playing(sounds))), shape


@pytest.mark.parametrize("name", ON_THE_BEAT)
def test_beat_effects_move_on_the_predicted_beat(name):
    steady = sample_sound(0.0)
    sounds = [replace(steady, beat_position=row / 30) for row in range(241)]
    for shape in (STRIP, BULB):
        by_phase = steps(film(name, shape, playing(sounds))).reshape(-1, 30).mean(axis=0)
        assert by_phase.argmax() in (29, 0, 1, 2), shape


def test_meters_show_what_is_heard():
    def strip(name, **arrays):
        return film(name, STRIP, [Frame(0, replace(SILENCE, presence=1, **arrays))])[0].max(axis=1)

    for band, leds in ((1, range(4)), (22, range(26, 30))):
        history = np.zeros_like(SILENCE.mel_history)
        history[:5, band] = 1
        assert strip("spectrum", mel_history=history).argmax() in leds
        assert strip("waterfall", mel_history=history).argmax() in leds

    history = np.zeros_like(SILENCE.level_history)
    history[0], history[45] = 0.3, 0.9
    lit = np.flatnonzero(strip("vu_meter", level_history=history) > 0.4)
    assert set(range(7)) <= set(lit)
    assert not set(range(11, 20)) & set(lit)
    assert lit.max() > 21
