from itertools import product

import numpy as np
import pytest

from hypercolor_engine.color.palettes import PALETTES
from hypercolor_engine.effects.definition import Effect, Frame, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.effects.samples import sample_senses
from hypercolor_engine.model import layout
from hypercolor_engine.model.controls import accept_values, read_bare
from hypercolor_engine.model.sound import SILENCE
from hypercolor_engine.render.painter import Stretch, points_of

EFFECTS = {each.id: each for each in built_in() if isinstance(each, Effect)}
SHAPES = [layout.Strip(30), layout.Ring(24), layout.Matrix(16, 16), layout.Point()]
SIXTY_DAYS = 60 * 86400.0
# The tags of effects that rest and then change at once, on purpose.
SUDDEN = {"flash", "stepped"}
every_effect = pytest.mark.parametrize("effect", EFFECTS.values(), ids=EFFECTS)


def colors(effect, shape, times, hears=True, **values):
    points = points_of((Stretch(layout.place(shape, [])),))
    shader = effect.shader(points, accept_values(effect.controls, read_bare(values, ""), ""))
    with np.errstate(all="raise", under="ignore"):
        frames = (Frame(time, *sample_senses(time)) for time in map(float, times))
        if not hears:
            frames = (frame._replace(sound=SILENCE) for frame in frames)
        return np.array([to_colors(shader(frame)).copy() for frame in frames])


def extremes(effect):
    """Each control at each of its ends, and all at once."""
    ends = {
        control.id: {
            "number": (control.min, control.max),
            "boolean": (False, True),
            "combobox": control.labels[:2] if control.id == "palette" else control.labels,
            "color": ("black", "white"),
            "text": ("", "\u00e9 <b> " * 500),
        }[control.kind]
        for control in effect.controls
    }
    yield from ({key: value} for key, values in ends.items() for value in values)
    yield from ({key: values[end] for key, values in ends.items()} for end in (0, -1))


def test_the_catalog():
    assert len(EFFECTS) >= 12
    assert len(PALETTES) >= 30
    assert {"solid_color", "rainbow", "plasma", "borealis", "spectrum"} <= EFFECTS.keys()
    for control in (control for effect in EFFECTS.values() for control in effect.controls):
        assert control.accept(control.default_value) == control.default_value
        assert control.id not in ("speed", "scale", "intensity") or control.max - control.min == 1
    names = [name.casefold() for each in built_in() for name in (each.name, *presets_of(each))]
    assert len(names) == len(set(names))


def presets_of(listing):
    return getattr(listing, "presets", ())


@every_effect
def test_colors_are_in_range_and_repeatable_at_the_extremes(effect):
    for shape, values in product(SHAPES, [{}, *extremes(effect)]):
        frames = colors(effect, shape, [0, SIXTY_DAYS, 7.7, 1.3], **values)
        assert (frames.shape, frames.dtype) == ((4, shape.led_count, 3), np.float32), values
        assert ((frames >= 0) & (frames <= 1.0001)).all(), values
        np.testing.assert_array_equal(frames[3], colors(effect, shape, [1.3], **values)[0])


@every_effect
def test_effects_light_every_shape(effect):
    for shape, start in product(SHAPES, [0, SIXTY_DAYS]):
        times = np.geomspace(0.1, 3600, 120) if effect.is_timer else start + np.arange(0, 30, 0.25)
        for hears in {False, effect.audio_reactive}:
            assert colors(effect, shape, times, hears).max() > 0.3, shape


@pytest.mark.parametrize("start", [0, SIXTY_DAYS])
@every_effect
def test_effects_move_by_time_and_smoothly(effect, start):
    # Music makes an effect jump on purpose, so this is in silence.
    frames = colors(effect, SHAPES[2], start + np.arange(600) / 60, hears=False)
    steps = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2))
    if not effect.rate({}) and not effect.follows_senses:
        assert not steps.any()
    elif not effect.is_timer:
        # Time that had lost its precision would repeat frames, and then jump.
        assert (steps > 0).mean() > (0.05 if SUDDEN & set(effect.tags) else 0.9)
    assert (np.median(steps) if SUDDEN & set(effect.tags) else steps.max()) < 0.05
