"""The render loop's parts, with the clock in the test's hands."""

import numpy as np
import pytest
from coloraide import Color
from msgspec.structs import replace

from hypercolor_engine.effects.definition import Paletted, effect
from hypercolor_engine.effects.registry import Catalog
from hypercolor_engine.model import showing
from hypercolor_engine.model.controls import ControlValue
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.render.loop import RenderLoop
from hypercolor_engine.render.output import Encoder, Wire, encode
from hypercolor_engine.render.tiers import Governor
from tests.engine.plans import CATALOG, planned, rig, shown, solid
from tests.support.waiting import wait_until


def coded(rgb, *wire, **options):
    return encode(np.array([rgb], np.float32) / 255, Wire(*wire), **options)[0].tolist()


def test_gamma_is_applied_exactly_once():
    for value in range(256):
        assert coded([value] * 3, 1)[0] == round(255 * (value / 255) ** 2.2)
        assert coded([value] * 3, 1, False, 2.2)[0] == value
    assert coded([255, 255, 0], 128 / 255) == [56, 56, 0]


def test_white_is_taken_out_of_light():
    assert coded([255, 128, 128], 1, True) == [199, 0, 0, 56]
    assert coded([255, 128, 128], 1, True, 2.2) == [228, 0, 0, 128]


def test_a_dim_steady_color_keeps_its_channels_but_a_tail_reaches_black():
    assert coded([255, 128, 20], 0.09, steady=True) == [1, 1, 0]
    assert coded([10, 10, 10], 1, steady=True) == [1, 1, 1]
    assert coded([10, 10, 10], 1) == coded([0, 0, 0], 1, steady=True) == [0, 0, 0]


def test_a_paletted_picture_gives_the_same_bytes_as_its_colors():
    random = np.random.default_rng(2)
    table, indexes = random.random((64, 3), np.float32), random.integers(0, 50, 30)
    encoder = Encoder(Wire(0.7, rgbw=True), slice(5, 25), steady=False)
    encoder(Paletted(table, indexes, 9))
    np.testing.assert_array_equal(encoder.buffer, encode(table[indexes[5:25] + 9], Wire(0.7, True)))


def test_crossfades_run_through_oklab():
    plan = planned(rig(solid(0, 0, 1)), 10, planned(rig(solid(1, 0, 0))), 4)
    expected = Color("red").mix("blue", 0.25, space="oklab").convert("srgb-linear").coords()
    np.testing.assert_allclose(shown(plan, 11)[0] ** 2.2, expected, atol=2e-3)
    np.testing.assert_array_equal(shown(plan, 14)[0], [0, 0, 1])


def test_an_interrupted_fade_goes_on_from_what_is_showing():
    plan = planned(rig(solid(0, 0, 1)), 0, planned(rig(solid(1, 0, 0))), 4)
    interrupted = planned(rig(solid(0, 1, 0)), 2, plan, 4)
    np.testing.assert_allclose(shown(interrupted, 2), shown(plan, 2), atol=1e-3)


def test_a_change_to_one_device_leaves_another_s_fade_alone():
    blue = solid(0, 0, 1)
    plan = planned(rig(blue), 0, planned(rig()), 1800)
    assert not encode(shown(plan, 1), Wire(1)).any()
    later = planned(rig(blue, own=solid(1, 0, 0)), 900, plan)
    np.testing.assert_array_equal(shown(later, 1000), shown(plan, 1000))


def test_pausing_and_changing_speed_never_jump_the_picture():
    layer = Layer(EffectSource("rainbow"))
    state = rig(layer)
    plan = planned(state)
    paused = planned(showing.pause(state), 3, plan)
    assert not shown(paused, 50).any()
    np.testing.assert_array_equal(shown(planned(state, 100, paused), 101), shown(plan, 4))
    fast = replace(layer, source=EffectSource("rainbow", {"speed": ControlValue("float", 1)}))
    faster = planned(rig(fast), 3, plan)
    np.testing.assert_array_equal(shown(faster, 3.25), shown(plan, 4))


def run(governor, work_s, seconds, start=0.0):
    now = start
    while now < start + seconds:
        governor.record(work_s, now)
        now += max(work_s, governor.period_s)
    return now


@pytest.mark.parametrize(
    ("work_s", "tier"), [(0.001, 60), (0.02, 45), (0.03, 30), (0.04, 20), (1, 10)]
)
def test_the_tier_follows_the_load_down_and_back_up(work_s, tier):
    governor = Governor()
    now = run(governor, work_s, 100)
    assert governor.target == tier
    assert governor.capacity == pytest.approx(min(1 / work_s, tier), rel=0.05)
    run(governor, 0.001, 40, now)
    assert governor.target == 60


def test_one_stall_costs_no_tier():
    governor = Governor()
    for frame, work_s in enumerate([0.001, 2, 0.3, 0.001]):
        governor.record(work_s, frame)
    assert governor.target == 60


def test_a_failing_effect_does_not_stop_the_others():
    @effect("Broken", "fun", "", [])
    def broken(_at):
        raise ZeroDivisionError

    catalog = Catalog(CATALOG.listings | {"broken": broken}, {})
    state = rig(solid(1, 0, 0), Layer(EffectSource("broken")), own=Layer(EffectSource("broken")))
    plan = planned(state, catalog=catalog)
    frames, loop = {}, RenderLoop(lambda _now: NOTHING)

    def sender(key):
        return lambda frame, _now: bool(frames.update({key: bytes(frame)}))

    loop.show(plan, {key: sender(key) for key in "ab"})
    loop.start()
    wait_until(lambda: len(frames) == 2)
    loop.stop()
    assert frames == {"a": b"\xff\0\0" * 4, "b": bytes(12)}
    assert plan.faults == ["the effect broken failed: ZeroDivisionError"]
