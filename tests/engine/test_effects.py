import numpy as np
import pytest

from hypercolor_engine.effects.definition import Effect, Frame, Points, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model import layout
from hypercolor_engine.model.controls import ControlValue
from hypercolor_engine.model.sound import SILENCE
from tests.engine.helpers import has

EFFECTS = {each.id: each for each in built_in() if isinstance(each, Effect)}
SHAPES = [layout.Strip(30), layout.Ring(24), layout.Matrix(16, 16), layout.Point()]
SIXTY_DAYS = 60 * 86400.0


def colors(effect, shape, times, **numbers):
    points = Points(layout.led_positions(layout.place(shape, [])))
    shader = effect.shader(points, {key: ControlValue("float", v) for key, v in numbers.items()})
    return np.array([to_colors(shader(Frame(float(time), SILENCE))) for time in times])


def test_the_catalog():
    assert len(EFFECTS) >= 12
    assert {"solid_color", "rainbow", "plasma", "borealis", "spectrum"} <= EFFECTS.keys()
    for control in (control for effect in EFFECTS.values() for control in effect.controls):
        assert control.accept(control.default_value) == control.default_value
        assert control.id != "speed" or (control.min, control.max) == (0, 1)


@pytest.mark.parametrize("effect", EFFECTS.values(), ids=EFFECTS)
def test_colors_are_in_range_and_repeatable_at_the_extremes(effect):
    sliders = [control for control in effect.controls if control.kind == "number"]
    for shape in SHAPES:
        for numbers in [{}, {c.id: c.min for c in sliders}, {c.id: c.max for c in sliders}]:
            frames = colors(effect, shape, [0, 1.3, SIXTY_DAYS], **numbers)
            assert (frames.shape, frames.dtype) == ((3, shape.led_count, 3), np.float32)
            assert ((frames >= 0) & (frames <= 1.0001)).all()
            np.testing.assert_array_equal(frames[1], colors(effect, shape, [1.3], **numbers)[0])


@pytest.mark.parametrize("start", [0, SIXTY_DAYS])
@pytest.mark.parametrize("name", sorted(EFFECTS.keys() - {"solid_color"}))
def test_effects_move_smoothly_and_light_every_shape(name, start):
    for shape in SHAPES:
        assert colors(EFFECTS[name], shape, start + np.arange(0, 30, 0.25)).max() > 0.3
    frames = colors(EFFECTS[name], SHAPES[2], start + np.arange(120) / 60)
    steps = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2))
    assert steps.min() > 0
    assert steps.max() < 0.05


def ids(engine, **filters):
    return [effect["id"] for effect in engine.call("list_effects", **filters)["effects"]]


def test_listing_is_sorted_and_paged(demo):
    everything = demo.call("list_effects", limit=100)
    names = [effect["name"] for effect in everything["effects"]]
    assert names == sorted(names, key=str.lower)
    assert everything["total"] == len(names) == demo.call("get_status")["effect_count"]
    page = demo.call("list_effects", limit=2.0, offset=1)
    assert page | {"total": 0} == {
        "effects": everything["effects"][1:3],
        "total": 0,
        "has_more": True,
        "limit": 2,
        "offset": 1,
    }
    assert isinstance(page["limit"], int)
    past_the_end = demo.call("list_effects", offset=999)
    assert (past_the_end["effects"], past_the_end["has_more"]) == ([], False)


def test_filters_combine(demo):
    assert ids(demo, category="display") == ["clock-face"]
    assert ids(demo, audio_reactive=True) == ["spectrum"]
    assert "spectrum" not in ids(demo, audio_reactive=False)
    assert ids(demo, query="  NORTHERN-LIGHTS ") == ["borealis"]
    assert ids(demo, query="cozy", category="scenic") == ["fireplace"]
    assert ids(demo, query="  ") == ids(demo)


def test_solid_color_s_entry(demo):
    (effect,) = demo.call("list_effects", query="Solid Color")["effects"]
    has(effect, "id name description category audio_reactive tags")
    color, brightness = effect["controls"]
    has(color, "name min max step options tooltip")
    assert (color["kind"], color["default"]) == ("color", {"kind": "color", "value": [1, 1, 1, 1]})
    assert [brightness[key] for key in ("kind", "min", "max", "step")] == ["number", 0, 1, 0.01]
    assert brightness["default"] == {"kind": "float", "value": 1}
