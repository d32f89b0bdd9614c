import time

import pytest
from msgspec.structs import replace

from hypercolor_engine.model.alerts import Alert
from tests.engine.helpers import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    blamed,
    edit_store,
    hidden,
    is_colorful,
    refusal,
)
from tests.engine.plans import planned, rig, shown, solid
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled


def alert_ids(engine):
    return [alert["id"] for alert in engine.call("get_status")["alerts"]]


@pytest.mark.parametrize(
    "light",
    [
        {"on": False},
        {"kelvin": 2700},
        {"color": "red"},
        {"effect": "rainbow", "controls": {"speed": 0}},
    ],
)
def test_each_kind_of_light_returns_exactly(engine, desk, light):
    engine.call("set_light", device="Desk", **light)
    before = desk.wait_for(lambda pixels: (pixels[0] != BLACK) == light.get("on", True))
    lights = engine.call("get_lights")
    engine.call("show_alert", color="blue", duration_s=0.8, wake=True)
    desk.wait_for_color(BLUE)
    assert engine.call("get_lights") == lights
    desk.wait_for(lambda pixels: pixels == before)
    assert (engine.call("get_lights"), alert_ids(engine)) == (lights, [])


def test_alerts_overlap_by_priority_and_a_new_scene_shows_afterwards(engine, desk, shelf):
    engine.call("set_color", color="lime")
    engine.call("save_scene", name="New")
    engine.call("set_color", color="black")
    engine.call(
        "show_alert", id="leak", color="red", priority=90, until_cleared=True, devices=["Desk"]
    )
    engine.call("show_alert", id="bell", color="blue", duration_s=1.5)
    shelf.wait_for_color(BLUE)
    desk.wait_for_color(RED)
    reply = engine.call("activate_scene", name="New", transition_ms=0)
    assert hidden(reply) == {"Desk": "alert", "Shelf": "alert"}
    shelf.wait_for_color(GREEN)
    assert (alert_ids(engine), set(desk.pixels)) == (["leak"], {RED})
    assert engine.call("clear_alert", id="leak") == {"cleared": ["leak"]}
    desk.wait_for_color(GREEN)
    assert engine.call("clear_alert", id="leak") == {"cleared": []}


def test_the_same_id_replaces_along_with_its_expiry(engine, desk):
    engine.call("show_alert", id="a", color="red", duration_s=0.5)
    assert engine.call("show_alert", id="a", color="blue")["alert"]["remaining_s"] == 10
    time.sleep(0.8)
    assert (alert_ids(engine), set(desk.pixels)) == (["a"], {BLUE})
    engine.call("show_alert", effect="rainbow")
    desk.wait_for(is_colorful)
    assert len(engine.call("clear_alert")["cleared"]) == 2
    desk.wait_for_color(BLACK)


def test_zones_and_ranges(engine, desk, shelf):
    engine.call("set_color", color="red")
    engine.call("create_zone", name="End", members=[{"device": "Desk", "first": 10}])
    engine.call("show_alert", color="blue", zones=["End"], leds=[{"device": "Desk", "last": 2}])
    engine.call("show_alert", color="lime", leds=[{"device": "Desk", "first": 2, "last": 3}])
    engine.call("delete_zone", zone="End")
    desk.wait_for(lambda pixels: pixels == [BLUE] * 2 + [GREEN] * 2 + [RED] * 6 + [BLUE] * 2)
    assert set(shelf.pixels) == {RED}


def test_only_wake_shows_in_the_dark_and_nothing_touches_a_released_device(engine, desk, shelf):
    engine.call("set_light", color="red", brightness=50)
    engine.call("show_alert", color="lime", priority=100)
    desk.wait_for_color((0, 55, 0))
    engine.call("update_device", device="Shelf", released=True)
    engine.call("set_output_power", state="paused")
    assert hidden(engine.call("show_alert", color="lime")) == {
        "Desk": "paused",
        "Shelf": "released",
    }
    assert set(desk.next_frames(2)[-1]) == {BLACK}
    frames = len(shelf.frames)
    assert hidden(engine.call("show_alert", color="blue", wake=True)) == {"Shelf": "released"}
    desk.wait_for_color(BLUE)
    assert (engine.call("get_status")["paused"], len(shelf.frames)) == (True, frames)
    assert refusal(engine, "identify_device", device="Shelf")["code"] == -32000


def test_a_color_is_steady_unless_a_style_is_given(engine, desk):
    engine.call("show_alert", id="a", color="blue")
    desk.wait_for_color(BLUE)
    assert {frame[0] for frame in desk.next_frames(2)} == {BLUE}
    engine.call("show_alert", id="a", color="blue", style="pulse")
    desk.wait_for(lambda pixels: 0 < pixels[0][2] < 30)
    engine.call("show_alert", id="a", color="blue", style="blink")
    desk.wait_for_color(BLACK)
    desk.wait_for_color(BLUE)


def test_alerts_outlast_a_restart_and_expire_while_the_engine_is_stopped(engine, desk):
    engine.call("show_alert", id="held", color="red", until_cleared=True)
    engine.call("show_alert", id="long", color="blue", duration_s=3600)
    engine.call("show_alert", id="gone", color="lime", duration_s=60)

    def later(state):
        state["alerts"]["gone"]["ends_at"] -= 61
        state["alerts"]["long"]["ends_at"] -= 3597

    edit_store(engine, later)
    assert alert_ids(engine) == ["held", "long"]
    desk.wait_for_color(BLUE)
    desk.wait_for_color(RED)


def test_a_fade_goes_on_beneath_an_alert():
    state = rig(solid(1, 1, 1))
    sunrise = planned(state, 0, planned(rig()), 1800)
    alerted = planned(replace(state, alerts={"a": Alert("a", solid(0, 0, 1))}), 100, sunrise)
    assert shown(alerted, 100)[0].tolist() == [0, 0, 1]
    assert (shown(planned(state, 900, alerted), 900) == shown(sunrise, 900)).all()


def test_identify_blinks_a_wled_that_is_off_and_leaves_it_off(engine, desk):
    with FakeWled("Porch") as wled:
        engine.call("add_device", driver="wled", config=wled.config)
        wait_until(lambda: wled.live and wled.posts)
        # One that was switched off before its first frame would show live black, and not "off".
        engine.call("set_light", device="Porch", color="red")
        wait_until(lambda: wled.state["on"] and any(wled.sink.pixels[0]))
        engine.call("set_output_power", state="paused")
        wait_until(lambda: wled.showing() == "off")
        engine.call("identify_device", device="Porch", duration_s=1.5)
        wait_until(lambda: (seen := wled.showing()) != "off" and any(seen[0]))
        wait_until(lambda: not alert_ids(engine) and not wled.state["on"])
    assert {pixel for frame in desk.frames for pixel in frame} == {BLACK}


def test_mistakes_name_their_argument(demo):
    for arguments, parameter in [
        ({"until_cleared": True}, "id"),
        ({"id": "a", "until_cleared": True, "duration_s": 3}, "duration_s"),
        ({"devices": ["Nowhere"]}, "devices"),
        ({"devices": []}, "devices"),
        ({"leds": []}, "leds"),
        ({"zones": ["Nowhere"]}, "zones"),
        ({"color": "qqq"}, "color"),
        ({"controls": {"speed": 1}}, "controls"),
    ]:
        assert blamed(demo, "show_alert", **arguments) == parameter
    assert not alert_ids(demo)
