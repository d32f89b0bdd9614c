"""The flash limit, counted on the bytes that devices are sent."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from hypercolor_engine.effects.definition import Effect, effect
from hypercolor_engine.effects.registry import Catalog
from hypercolor_engine.effects.samples import sample_senses
from hypercolor_engine.model import showing
from hypercolor_engine.model.controls import ControlValue
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.render.stage import Stage
from tests.engine.helpers import BLACK, BLUE
from tests.engine.plans import CATALOG, planned, rig, solid

LUMINANCE = np.array([0.2126, 0.7152, 0.0722]) / 255


def most_flashes(times, levels, threshold=0.1):
    """Return the most pairs of opposite changes, each of the threshold, within any second."""
    turns, low, high, rising = [], 0, 0, None  # Every device starts dark.
    for time, level in zip(times, levels, strict=True):
        low, high = min(low, level), max(high, level)
        if rising is not True and level - low >= threshold:
            turns.append(time)
            rising, high = True, level
        elif rising is not False and high - level >= threshold:
            turns.append(time)
            rising, low = False, level
    return max((sum(start <= t <= start + 1 for t in turns) / 2 for start in turns), default=0)


def film(states, seconds=5, catalog=CATALOG, limited=True, ahead=False):
    """Return the times and device a's frames. `states` gives the state at each time."""
    times, frames, state, plan, stage = np.arange(seconds * 60) / 60, [], None, None, None
    for now in times.tolist():
        if (new := states(now)) is not state:
            state = new
            plan = planned(replace(state, limits_flashes=limited), now, plan, catalog=catalog)
            stage = Stage(plan, {key: key for key in "ab"}, now, stage)
        for crew in (stage.moving, stage.still):
            crew.draw(now, sample_senses)
        frame = dict(stage.moving.frames + stage.still.frames)["a"]
        frames.append(np.array(frame, int).reshape(-1, 3))
        for reel in stage.reels if ahead else ():
            reel.draw_ahead(now + 1 / 60, 1 / 60, math.inf, sample_senses)
    return times, np.array(frames)


def film_of(shade, **options):
    @effect("Test", "fun", "", [], is_timer=True)
    def test(at):
        return lambda frame: np.array(np.broadcast_to(shade(at, frame.time), (len(at), 3)), "f4")

    state = rig(Layer(EffectSource("test")), leds=40)
    return film(lambda _now: state, catalog=Catalog({"test": test}, {}), **options)


def strobe(hz, on=(1, 1, 1), off=(0, 0, 0)):
    return lambda _at, time: on if (time * hz + 1e-6) % 1 < 0.5 else off


CONTENT = {
    "4 Hz": strobe(4),
    "10 Hz": strobe(10),
    "30 Hz": strobe(30),
    "from dark": strobe(12, (0, 0, 0), (1, 1, 1)),
    "grey": strobe(10, (0.6, 0.6, 0.6), (0.4, 0.4, 0.4)),
    "sine": lambda _at, time: [0.5 + 0.5 * np.sin(time * 50)] * 3,
    "noise": lambda _at, time: np.random.default_rng(round(time * 60)).random(3),
    "saw": lambda _at, time: [time * 7 % 1] * 3,
}


@pytest.mark.parametrize("shade", CONTENT.values(), ids=CONTENT)
def test_any_content_is_held_to_three_flashes_a_second(shade):
    times, free = film_of(shade, limited=False)
    assert most_flashes(times, free.mean(axis=1) @ LUMINANCE) > 3
    _, held = film_of(shade)
    assert 2.5 <= most_flashes(times, held.mean(axis=1) @ LUMINANCE) <= 3


@pytest.mark.parametrize("change_s", [0.37, 0.9, 99])
def test_frames_that_are_drawn_ahead_and_never_sent_leave_no_trace(change_s):
    @effect("Test", "fun", "", [], is_timer=True)
    def test(at):
        return lambda frame: np.full((len(at), 3), (frame.time * 7 + 0.01) % 1 < 0.5, "f4")

    lit = rig(Layer(EffectSource("test")), leds=40)
    states, catalog = [lit, replace(lit, brightness=0.9)], Catalog({"test": test}, {})

    def filmed(**options):
        return film(lambda now: states[int(now / change_s) % 2], catalog=catalog, **options)[1]

    assert Stage(planned(lit, catalog=catalog), dict.fromkeys("ab"), 0, None).reels
    np.testing.assert_array_equal(filmed(ahead=True), filmed())
    assert (filmed() != filmed(limited=False)).any()


def test_the_first_three_flashes_pass_unchanged_and_later_ones_are_softened():
    (_, free), (_, held) = film_of(strobe(10), limited=False), film_of(strobe(10))
    np.testing.assert_array_equal(held[:18], free[:18])
    assert 0 < held[18:60].max() < 25
    assert held[60:].max() == 255


@pytest.mark.parametrize("shade", [strobe(1), strobe(2.9), strobe(20, (0.2, 0.2, 0.2))])
def test_slow_or_faint_flashes_are_untouched(shade):
    np.testing.assert_array_equal(film_of(shade)[1], film_of(shade, limited=False)[1])


def test_halves_that_take_turns_count_though_the_whole_is_steady():
    times, held = film_of(lambda at, time: ((at.x < 0.5) ^ (time * 10 % 1 < 0.5))[:, None])
    assert most_flashes(times, held[:, :20].mean(axis=1) @ LUMINANCE, 0.4) <= 3


def test_red_counts_even_against_a_color_of_the_same_luminance():
    times, held = film_of(strobe(10, (1, 0, 0), (0, 0.576, 0)))
    assert most_flashes(times, held.mean(axis=1) @ [1, -1, -1] / 255, 0.25) <= 3


def test_commands_cannot_strobe_but_off_is_never_held_back():
    white, dim = rig(solid(1, 1, 1)), rig(solid(0.1, 0, 0), own=Layer(EffectSource("rainbow")))
    times, held = film(lambda now: white if now * 10 % 1 < 0.5 else dim)
    assert most_flashes(times, held.mean(axis=1) @ LUMINANCE) <= 3
    paused = showing.pause(white)
    _, held = film(lambda now: paused if now > 1.7 else dim if now * 10 % 1 < 0.5 else white, 2)
    assert not held[103:].any()


@pytest.mark.parametrize("key", [each.id for each in CATALOG if isinstance(each, Effect)])
def test_every_effect_at_top_speed(key):
    fastest = {
        c.id: ControlValue("float", 1.0) for c in CATALOG.listings[key].controls if c.id == "speed"
    }
    for leds in (1, 30):
        state = rig(Layer(EffectSource(key, fastest)), leds=leds)
        times, held = film(lambda _now, state=state: state, 3)
        assert most_flashes(times, held.mean(axis=1) @ LUMINANCE) <= 3


def test_it_is_on_by_default_and_a_softened_color_arrives_in_the_end(engine, desk):
    assert engine.call("get_status")["flash_limit"] is True
    engine.call("set_color", color="white")
    blink = {"target": "opacity", "source": {"kind": "time", "rate_hz": 10, "wave": "square"}}
    engine.call("add_layer", zone="Primary", color="black", bindings=[blink])

    def flashes():
        start = len(desk.frames)
        frames = np.array(desk.next_frames(120))
        return most_flashes(desk.times[start:][:120], frames.mean(axis=1) @ LUMINANCE)

    # The sink's clock is uneven, so one swing too many can fall inside its second.
    assert 2.5 <= flashes() <= 3.5
    engine.call("set_color", color="blue")
    desk.wait_for_color(BLUE, 3)
    engine.call("set_flash_limit", enabled=False)
    engine.call("add_layer", zone="Primary", color="white", bindings=[blink])
    assert flashes() > 5
    engine.call("set_output_power", state="paused")
    desk.wait_for_color(BLACK)
