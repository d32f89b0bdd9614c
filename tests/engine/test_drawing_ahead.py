"""Frames that are drawn ahead are the ones that would have been drawn on time."""

import math

import numpy as np
import pytest

from hypercolor_engine.effects.definition import Effect, Frame, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.effects.samples import sample_senses
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.senses import NOTHING, Senses
from hypercolor_engine.render.painter import grid_points
from hypercolor_engine.render.stage import Stage
from tests.engine.plans import planned, rig, solid

PERIOD = 1 / 60


def heard(at):
    return Senses(sample_senses(at).sound)


def film(plan, times, foresee=None, sense=heard):
    stage, frames = Stage(plan, dict.fromkeys("ab"), 0, None), []
    for now in times:
        stage.moving.draw(now, sense)
        frames.append(b"".join(frame for _, frame in stage.moving.frames))
        for reel in stage.reels if foresee else ():
            reel.draw_ahead(now + PERIOD, PERIOD, math.inf, foresee)
    return np.array([list(frame) for frame in frames])


@pytest.mark.parametrize("effect", ["plasma", "spectrum"])
def test_drawing_ahead_changes_no_frame_even_across_a_stall_and_a_fade(effect):
    plan = planned(rig(Layer(EffectSource(effect)), leds=30), 0, planned(rig(solid(1, 0, 0))), 9)
    times = [(n + 7 * (n > 100) + 90 * (n > 150)) * PERIOD + 0.001 for n in range(200)]
    ahead, on_time = film(plan, times, heard), film(plan, times)
    assert np.abs(ahead - on_time).max() <= 1 < np.ptp(on_time, axis=0).max()


def test_sound_that_is_yet_to_come_is_waited_for():
    plan, times = planned(rig(Layer(EffectSource("spectrum")), leds=30)), np.arange(90) * PERIOD
    np.testing.assert_array_equal(film(plan, times, lambda _: None), film(plan, times))
    assert (film(plan, times, lambda _: NOTHING) != film(plan, times)).any()


def test_what_answers_a_trigger_is_never_drawn_ahead():
    plan = planned(rig(Layer(EffectSource("plasma")), Layer(EffectSource("shockwave"))))
    assert not Stage(plan, dict.fromkeys("ab"), 0, None).reels


def test_a_device_that_cannot_be_drawn_ahead_holds_no_other_back():
    plan = planned(rig(Layer(EffectSource("plasma")), own=Layer(EffectSource("shockwave"))))
    stage = Stage(plan, dict.fromkeys("ab"), 0, None)
    assert (len(stage.reels), len(stage.moving.frames)) == (1, 2)


def test_the_effects_that_are_drawn_ahead_need_only_what_is_foreseen():
    points = grid_points(12, 9)
    effects = [each for each in built_in() if isinstance(each, Effect) and each.is_pure]
    for effect in (each for each in effects if not each.is_prompted):
        shader, senses = effect.shader(points, {}), sample_senses(3.0)
        on_time = to_colors(shader(Frame(3.0, *senses))).copy()
        shader(Frame(3.3, *sample_senses(3.3)))
        foreseen = Frame(3.0, senses.sound) if effect.audio_reactive else Frame(3.0)
        np.testing.assert_array_equal(to_colors(shader(foreseen)), on_time, effect.id)
    assert len(effects) > 90
