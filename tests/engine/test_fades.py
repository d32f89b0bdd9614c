import numpy as np
import pytest
from msgspec.structs import replace

from hypercolor_engine.model import showing
from hypercolor_engine.model.controls import ControlValue
from hypercolor_engine.model.easing import Bezier, CubicBezier, Transition
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.render.stage import Stage
from tests.engine.helpers import BLUE, RED, blamed, is_colorful
from tests.engine.plans import planned, rig, shown, solid


def sent(plan, now):
    stage = Stage(plan, dict.fromkeys("ab"), now, None)
    for crew in (stage.moving, stage.still):
        crew.draw(now, lambda _now: NOTHING)
    return np.array((stage.moving.frames + stage.still.frames)[0][1], int)


@pytest.mark.parametrize("length_s", [1800, 6553])
@pytest.mark.parametrize("look", [solid(1, 0.7, 0.4), Layer(EffectSource("rainbow"))])
def test_a_sunrise_from_dark_has_no_opening_flash(length_s, look):
    lit = rig(look)
    plan = planned(lit, 0, planned(showing.pause(lit)), length_s)
    assert not any(sent(plan, now).any() for now in (0, 1 / 60, 1, 30))
    peaks = [sent(plan, now).max() for now in np.linspace(0, length_s, 400)]
    assert max(peaks[-20:]) > 240
    if look.effect.effect_id == "solid_color":
        assert set(np.diff(peaks)) <= {0, 1, 2}


def test_interruptions_never_jump():
    random, now = np.random.default_rng(5), 0
    plan = planned(rig(solid(1, 0, 0)))
    for _ in range(40):
        now += random.uniform(0.5, 3)
        before = shown(plan, now)
        state = replace(rig(solid(*random.random(3).tolist())), brightness=random.uniform(0.2, 1))
        plan = planned(state, now, plan, 4)
        np.testing.assert_allclose(shown(plan, now), before, atol=0.02)


def test_tuning_an_effect_does_not_cut_its_fade_short():
    layer = Layer(EffectSource("rainbow"))
    plan = planned(rig(layer), 0, planned(rig()), 1800)
    slow = replace(layer, source=EffectSource("rainbow", {"speed": ControlValue("float", 0.1)}))
    np.testing.assert_allclose(
        shown(planned(rig(slow), 600, plan), 600), shown(plan, 600), atol=1e-6
    )


@pytest.mark.parametrize(
    ("easing", "share"),
    [
        ("Linear", 0.25),
        ("EaseIn", 0.0935),
        ("EaseOut", 0.3781),
        ("EaseInOut", 0.1292),
        (CubicBezier(Bezier(0.25, 0.1, 0.25, 1)), 0.4085),
    ],
)
def test_easings_are_those_of_css(easing, share):
    transition = Transition(easing=easing, color_interpolation="Srgb")
    plan = planned(rig(solid(0, 0, 1)), 0, planned(rig(solid(1, 0, 0))), 4, transition=[transition])
    np.testing.assert_allclose(shown(plan, 1)[0], [1 - share, 0, share], atol=1e-3)


def test_effects_crossfade_on_the_wire_but_set_effect_cuts(engine, desk):
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    engine.call("set_light", effect="rainbow", transition_s=6553)
    assert all(pixel[0] > 240 for frame in desk.next_frames(10) for pixel in frame)
    engine.call("set_effect", query="rainbow")
    desk.wait_for(is_colorful, 1)
    assert blamed(engine, "set_light", color="red", transition_s=6554) == "transition_s"


def test_a_scene_fades_for_its_own_time(engine, desk):
    engine.call("set_color", color="blue")
    engine.call("save_scene", name="Night")
    reply = engine.call(
        "update_scene", scene="Night", transition={"duration_ms": 600000, "bezier": [1, 0, 1, 0]}
    )
    assert reply["transition"]["easing"] == {"CubicBezier": {"x1": 1, "y1": 0, "x2": 1, "y2": 0}}
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    assert engine.call("turn_on_scene", name="Night")["transition_ms"] == 600000
    assert {pixel for frame in desk.next_frames(5) for pixel in frame} == {RED}
    engine.call("set_light", color="lime")
    engine.call("turn_on_scene", name="Night", transition_s=0)
    desk.wait_for_color(BLUE)
