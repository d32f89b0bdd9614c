import time
from itertools import pairwise
from statistics import median

import pytest

from tests.engine.drivers.lamps import (
    add,
    device_when,
    only_device,
    positions,
    release,
    shared_engine_fixtures,
    shows,
    shows_all,
    switch,
)
from tests.engine.helpers import BLUE, RED, refusal
from tests.support.hue import SOFA, WARM, FakeBridge
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until

running, engine = shared_engine_fixtures()


@pytest.fixture
def bridge():
    with FakeBridge() as fake:
        yield fake


def light_up(engine, bridge):
    device = add(engine, "hue", bridge)
    shows_all(bridge, RED)
    return device


def await_checks(bridge, count=2):
    wanted = bridge.looks + count
    wait_until(lambda: bridge.looks >= wanted, 15)


@pytest.mark.parametrize("count", [1, 20, 21])
def test_each_channel_gets_its_own_colour(engine, count):
    with FakeBridge(places=[(n / count, 0, 0) for n in range(count)]) as bridge:
        colors = paint_each_led(engine, add(engine, "hue", bridge), device_applies_gamma=True)
        shows(bridge, dict(enumerate(colors)))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("screen", [(0, 0.75), (0.5, 0), (0.75, 0.5)]), ("music", [(0, 0.1), (0.5, 0), (0.75, 1)])],
)
def test_channels_lie_as_in_the_app(engine, kind, expected):
    with FakeBridge(kind=kind) as bridge:
        add(engine, "hue", bridge)
        device_when(engine, lambda d: d["led_count"])
        assert positions(engine) == expected


def test_a_still_picture_keeps_coming_and_a_crash_leaves_no_stream_in_the_way(engine, bridge):
    light_up(engine, bridge)
    engine.kill()
    engine.start().call("set_color", color="blue")
    shows_all(bridge, BLUE)
    first = len(bridge.times)
    wait_until(lambda: len(bridge.times) > first + 3)
    # The median, so that one stall of a busy machine does not count.
    assert median(later - sooner for sooner, later in pairwise(bridge.times[first:])) < 1


def test_an_area_is_chosen_by_name_with_one_press(engine, bridge):
    study = bridge.add_area("Büro", SOFA[:2])
    bridge.press_button()
    for area in {}, {"area": "Attic"}:
        error = refusal(engine, "add_device", driver="hue", config=bridge.config | area)
        assert "'Büro', 'Lounge'" in error["message"]
    config = bridge.config | {"area": "BÜRO"}
    device = engine.call("add_device", driver="hue", config=config)["device"]
    wait_until(lambda: bridge.showing(study) == {0: RED, 1: RED}, 15)
    assert (only_device(engine)["name"], len(bridge.tokens)) == ("Büro", 1)

    engine.call("update_device", device=device["id"], config={"area": "Lounge"})
    shows_all(bridge, RED)
    assert bridge.showing(study) == "scene"


def test_the_only_area_stays_chosen_and_its_changes_are_followed(engine, bridge):
    light_up(engine, bridge)
    bridge.add_area("Attic", SOFA)
    bridge.area["places"] = SOFA[:2]
    bridge.end_stream()
    shows(bridge, {0: RED, 1: RED})
    bridge.name = "Snug"
    assert "'Attic', 'Snug'" in device_when(engine, lambda d: d["problem"])["advice"]


@pytest.mark.parametrize(
    ("change", "words"),
    [({"areas": []}, "make one in the Hue app"), ({"firmware": "1935144040"}, "too old")],
)
def test_a_bridge_that_cannot_stream_is_refused(engine, bridge, change, words):
    vars(bridge).update(change)
    bridge.press_button()
    assert words in refusal(engine, "add_device", driver="hue", config=bridge.config)["message"]


def test_a_bridge_that_wants_the_application_id_is_given_it(engine, bridge):
    bridge.identity_is_username = False
    light_up(engine, bridge)


@pytest.mark.parametrize("alerts", [True, pytest.param(False, marks=pytest.mark.long)])
def test_a_wrong_stream_key_is_reported_and_does_not_hold_the_bridge(engine, bridge, alerts):
    device = light_up(engine, bridge)
    bridge.alerts, bridge.tokens = alerts, dict.fromkeys(bridge.tokens, "00" * 16)
    bridge.end_stream()
    failed = device_when(engine, lambda d: d["problem"], 30)
    assert (failed["state"], failed["advice"]) == ("Reconnecting", "pair it again")
    writes = len(bridge.writes)
    await_checks(bridge, 1)
    assert (bridge.streaming, len(bridge.writes)) == (None, writes)
    bridge.press_button()
    engine.call("pair_device", device=device)
    shows_all(bridge, RED)


@pytest.mark.parametrize("same_area", [True, False])
def test_another_app_is_left_alone_until_it_is_done(engine, bridge, same_area):
    light_up(engine, bridge)
    theirs = bridge.area if same_area else bridge.add_area("Attic", SOFA)
    bridge.sync_with_another_app(theirs)
    (warning,) = device_when(engine, lambda d: d["warnings"])["warnings"]
    assert warning == f"another app is syncing the area {theirs['name']!r}"
    writes = len(bridge.writes)
    switch(engine, on=False)
    await_checks(bridge)
    switch(engine, on=True)
    await_checks(bridge)
    assert len(bridge.writes) == writes
    bridge.end_stream()
    shows_all(bridge, RED)
    device_when(engine, lambda d: not d["warnings"])


def test_release_leaves_another_app_alone(engine, bridge):
    light_up(engine, bridge)
    bridge.sync_with_another_app(bridge.area)
    writes = len(bridge.writes)
    release(engine)
    time.sleep(0.3)
    assert len(bridge.writes) == writes


@pytest.mark.parametrize("deaf", [False, True])
def test_off_frees_the_bridge_and_the_wall_switch(engine, bridge, deaf):
    bridge.deaf_while_streaming = deaf
    attic = bridge.add_area("Attic", SOFA)
    add(engine, "hue", bridge, area="Lounge")
    shows_all(bridge, RED)
    switch(engine, on=False)
    shows(bridge, "off")
    await_checks(bridge)
    assert (bridge.streaming, bridge.showing(attic)) == (None, "scene")
    bridge.lights[bridge.area["lights"][0]] = WARM
    await_checks(bridge)
    assert bridge.showing() == "scene"


def test_release_restores_each_light(engine):
    with FakeBridge(places=[(0, 0, 0)] * 5) as bridge:
        lit = {"on": {"on": True}, "dimming": {"brightness": 7.5}}
        teal = {"color": {"xy": {"x": 0.2, "y": 0.35}}}
        found = [
            WARM,
            {"on": {"on": False}},
            lit | teal,
            lit | {"gradient": {"points": [teal] * 2}},
        ]
        bridge.lights |= dict(zip(bridge.area["lights"], found, strict=False))
        light_up(engine, bridge)
        bridge.lights = {key: {"on": {"on": True}} for key in bridge.area["lights"][:4]}
        release(engine)
        wait_until(lambda: list(bridge.lights.values()) == found, 10, lambda: bridge.lights)
        assert bridge.streaming is None
