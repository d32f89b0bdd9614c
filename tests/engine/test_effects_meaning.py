"""Effects that say something: a time, a level, a wiring, or where a trigger was."""

import numpy as np
import pytest

from hypercolor_engine.effects.definition import Effect, Frame, Points, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.controls import accept_values, read_bare
from hypercolor_engine.model.layout import Matrix, Point, Strip
from hypercolor_engine.model.senses import TRIGGER_LIFE_S, Trigger

EFFECTS = {each.id: each for each in built_in() if isinstance(each, Effect)}
RED, GREEN, BLUE, BLACK = [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]
interactive = pytest.mark.parametrize(
    "effect_id", [each.id for each in EFFECTS.values() if each.category == "interactive"]
)


def devices(*shapes):
    counts = [shape.led_count for shape in shapes]
    index = np.concatenate([np.arange(count) for count in counts])
    return Points(np.concatenate([s.points() for s in shapes]), index, np.repeat(counts, counts))


def player(effect_id, at, **values):
    effect = EFFECTS[effect_id]
    shader = effect.shader(at, accept_values(effect.controls, read_bare(values, ""), ""))
    return lambda time=0, *triggers: to_colors(shader(Frame(float(time), triggers=triggers)))


def lit(colors):
    return (colors.max(axis=1) > 0.6).tolist()


def test_a_sunrise_only_brightens_from_black_through_red_to_warm_white():
    show = player("sunrise", devices(Matrix(5, 5), Point()), minutes=20)
    frames = np.array([show(second) for second in range(1201)])
    steps = np.diff(frames, axis=0)
    assert not frames[0].any()
    assert steps.min() >= 0
    assert steps.max() < 0.01
    red, green, blue = frames[240].T
    assert (red > 0.1).all()
    assert (green + blue < red * 0.2).all()
    np.testing.assert_allclose(frames[-1], [(1, 0.82, 0.58)] * 26, atol=0.01)
    np.testing.assert_array_equal(show(60 * 86400), frames[-1])


def test_a_reversed_sunrise_ends_dark():
    show = player("sunrise", devices(Strip(10)), minutes=1, reverse=True)
    assert show(0).min() > 0.5
    assert not show(60).any()
    assert not show(9999).any()


def test_a_countdown_drains_each_device_and_then_rests():
    show = player("countdown", devices(Strip(20), Strip(8), Point()), minutes=2)
    assert all(lit(show(0)))
    assert lit(show(60))[:28] == [True] * 10 + [False] * 10 + [True] * 4 + [False] * 4
    bulb = [show(second)[-1] for second in (0, 60, 110)]
    assert bulb[0].max() > bulb[1].max() > bulb[2].max() > 0.3
    assert [bulb[0].argmax(), bulb[2].argmax(), show(119.9)[0].argmax()] == [1, 0, 0]
    for second in (122, 125, 60 * 86400):
        assert (show(second).argmax(axis=1) == 2).all()
        assert show(second)[:, 2].min() > 0.4


@pytest.mark.parametrize("leds", [4, 20, 300])
@pytest.mark.parametrize("value", [0, 25, 50, 75, 100])
def test_a_gauge_fills_its_share_from_either_end(leds, value):
    at = devices(Strip(leds))
    bar = lit(player("gauge", at, value=value)())
    assert bar == sorted(bar, reverse=True)
    assert sum(bar) / leds == pytest.approx(value / 100, abs=0.03 if 0 < value < 100 else 0)
    assert lit(player("gauge", at, value=value, reverse=True)()) == bar[::-1]


def test_a_gauge_on_one_bulb_brightens_and_goes_from_green_to_red():
    bulb = np.array([player("gauge", devices(Point()), value=v)()[0] for v in range(0, 101, 10)])
    assert (np.diff(bulb.max(axis=1)) > 0).all()
    assert [bulb[0].argmax(), bulb[1].argmax()] == [1, 1]
    np.testing.assert_allclose(bulb[-1], RED, atol=0.01)


def test_the_pattern_marks_both_ends_of_each_device_and_runs_between_them():
    show = player("test_pattern", devices(Strip(30), Strip(10)))
    for time in np.arange(0, 3, 0.1):
        assert show(time)[[0, 29, 30, 39]].tolist() == [GREEN, RED, GREEN, RED]
    runner = [show(time)[:30].min(axis=1).argmax() for time in (0.5, 1, 1.5, 2)]
    assert (np.diff(runner) > 0).all()


def test_the_pattern_shows_corners_channels_and_counts():
    corners = player("test_pattern", devices(Matrix(2, 2)), pattern="Corners")()
    assert (corners > 0).tolist() == [RED, GREEN, BLUE, [1, 1, 0]]
    channels = player("test_pattern", devices(Strip(8), Point()), pattern="Channels")
    expected = [RED, BLACK, GREEN, GREEN, BLACK, BLUE, BLUE, BLUE]
    assert channels(5)[:8].tolist() == expected
    assert [channels((step + 0.5) / 1.5)[8].tolist() for step in range(8)] == expected
    count = player("test_pattern", devices(Strip(60)), pattern="Count")()
    assert (np.flatnonzero(count[:, 1]) + 1).tolist() == [10, 20, 30, 40, 60]
    assert (np.flatnonzero(count[:, 0]) + 1).tolist() == [50]


@interactive
@pytest.mark.parametrize(("x", "y"), [(0.15, 0.2), (0.9, 0.7)])
def test_an_answer_starts_at_its_trigger(effect_id, x, y):
    at = devices(Matrix(40, 30))
    show = player(effect_id, at)
    added = (show(3, Trigger(x, y, 0.2)) - show(3)).max(axis=1)
    brightest = added > added.max() * 0.9
    assert added.max() > 0.15
    assert (at.x[brightest].mean(), at.y[brightest].mean()) == pytest.approx((x, y), abs=0.1)


@interactive
def test_an_answer_reaches_the_far_corners_and_leaves_nothing_behind(effect_id):
    show = player(effect_id, Points(np.array([(0.95, 0.95), (0.02, 0.95), (0.95, 0.05)])))
    rest = show(3)
    ages = np.arange(0, TRIGGER_LIFE_S, 0.02).tolist()
    frames = np.array([show(3, Trigger(0.2, 0.1, age)) for age in ages])
    assert rest.max() < 0.25
    assert (frames.max(axis=(0, 2)) > np.maximum(rest.max(axis=1) + 0.15, 0.3)).all()
    np.testing.assert_allclose(frames[[0, -1]], [rest, rest], atol=0.02)


@interactive
def test_a_weak_trigger_gets_a_weak_answer(effect_id):
    show = player(effect_id, devices(Matrix(16, 16)))
    weak, strong = (show(3, Trigger(0.5, 0.5, 0.5, strength)).sum() for strength in (0.4, 1))
    assert show(3).sum() < weak < strong


def test_a_shockwave_takes_its_time_to_cross_the_room():
    show = player("shockwave", devices(Strip(100)), seconds=4)
    crests = [show(0, Trigger(0, 0.5, age)).sum(axis=1).argmax() for age in (1, 2, 3)]
    assert crests == pytest.approx([25, 50, 75], abs=5)


def test_a_trigger_and_a_timer_reach_the_wire(engine, desk):
    engine.call("set_effect", query="glow_spot", controls={"resting": 0, "seconds": 10})
    desk.wait_for_color((0, 0, 0))
    engine.call("trigger", device="Desk", led=0)
    desk.wait_for(lambda pixels: pixels[0][0] > 100 > pixels[-1][0] > 0)

    engine.call("set_effect", query="countdown", controls={"minutes": 0.05})
    desk.wait_for(lambda pixels: all(blue > green > red for red, green, blue in pixels), 20)
