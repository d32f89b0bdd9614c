import socket
import time
from contextlib import contextmanager
from itertools import pairwise

import pytest
from zeroconf import ServiceInfo, Zeroconf

from tests.engine.helpers import BLACK, RED, is_colorful, refusal
from tests.support.devices import only_device
from tests.support.waiting import wait_until
from tests.support.wled import LIVE_TIMEOUT_S, FakeWled, loopback_address


@pytest.fixture
def wled():
    with FakeWled() as fake:
        yield fake
    assert not any(
        post.get("live") or {"psave", "ps", "bri", "seg"} & post.keys() for post in fake.posts
    )


def add(engine, wled, **more):
    return engine.call("add_device", driver="wled", config=wled.config, **more)["device"]


def light_up(engine, wled):
    add(engine, wled)
    engine.call("set_color", color="red")
    wait_until(lambda: wled.showing() == [RED] * 30 and wled.state["on"])


def test_probing_changes_nothing(engine, wled):
    reply = engine.call("probe_device", driver="wled", config=wled.config)
    assert reply == {"name": "Desk", "led_count": 30, "hardware_id": wled.mac, "firmware": "0.15.1"}
    assert (wled.posts, wled.showing(), engine.call("get_devices")["devices"]) == ([], "preset", [])


def test_name_size_matrix_and_white_come_from_the_device(engine):
    with FakeWled("Panel\n<b>", matrix=(19, 19), rgbw=True) as wled:
        device = add(engine, wled)
        assert (device["name"], device["led_count"], device["rgbw"]) == ("Panel <b>", 361, True)
        topology = engine.call("get_layout")["zones"][0]["topology"]
        assert (topology["type"], topology["width"], topology["serpentine"]) == (
            "matrix",
            19,
            False,
        )
        engine.call("set_color", color="#ff8080")
        assert len(wled.sink.wait_for_color((199, 0, 0, 56))) == 361


@pytest.mark.parametrize(
    ("config", "grey"),
    [
        ({"if": {"live": {"no-gc": True}}, "light": {"gc": {"col": 2.8}}}, 56),
        ({"if": {"live": {"no-gc": False}}, "light": {"gc": {"col": 2.8}}}, 148),
        ({"if": {"live": {"no-gc": False}}, "light": {"gc": {"col": 1}}}, 56),
        (None, 56),
    ],
)
def test_gamma_is_left_to_a_wled_that_applies_it(engine, wled, config, grey):
    wled.cfg = config
    add(engine, wled)
    engine.call("set_color", color="#808080")
    wled.sink.wait_for_color((grey,) * 3)


def test_a_wled_is_added_once(engine, wled):
    add(engine, wled, name="Mine")
    assert "Mine" in refusal(engine, "add_device", driver="wled", config=wled.config)["message"]
    with FakeWled(mac=wled.mac) as same:
        assert refusal(engine, "add_device", driver="wled", config=same.config)["code"] == -32000


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("set_output_power", {"state": "paused"}),
        ("set_light", {"device": "Desk", "on": False}),
        ("set_brightness", {"brightness": 0}),
        ("clear_zone", {}),
    ],
)
def test_off_stays_dark_when_the_engine_is_killed_at_once(engine, wled, command, arguments):
    light_up(engine, wled)
    engine.call(command, **arguments)
    engine.kill()
    wait_until(lambda: not wled.live, LIVE_TIMEOUT_S + 2)
    assert wled.showing() == "off"
    start = len(wled.sink.frames)
    engine.start()
    wled.sink.next_frames(2)
    assert {pixel for frame in wled.sink.frames[start:] for pixel in frame} == {BLACK}
    assert not wled.state["on"]


def test_on_after_off_is_visible_again(engine, wled):
    light_up(engine, wled)
    engine.call("set_light", on=False)
    assert wled.showing() == "off"
    engine.call("set_light", on=True)
    wait_until(lambda: wled.showing() == [RED] * 30)


def test_a_fade_to_off_is_seen_to_its_end(engine, wled):
    light_up(engine, wled)
    engine.call("set_light", on=False, transition_s=1.5)
    wled.sink.wait_for(lambda pixels: 0 < pixels[0][0] < 200)
    assert wled.state["on"]
    wait_until(lambda: wled.showing() == "off")


@pytest.mark.parametrize(("fade_s", "delay"), [(60, 0), (0, 0.8)])
def test_stopping_the_engine_finishes_switching_off(engine, wled, fade_s, delay):
    light_up(engine, wled)
    wled.delay = delay
    for on in (False, True, False):
        engine.call("set_light", on=on, transition_s=fade_s)
    engine.stop()
    assert not wled.state["on"]


def test_another_address_hands_the_old_wled_back(engine, wled):
    light_up(engine, wled)
    engine.call("set_output_power", state="paused")
    with FakeWled("Other") as other:
        other.state["on"] = False
        engine.call("update_device", device="Desk", config=other.config)
        wait_until(lambda: wled.showing() == "preset" and only_device(engine)["name"] == "Other")
        engine.call("set_color", color="red")
        wait_until(lambda: other.state["on"])
        engine.call("remove_device", device="Other")
        wait_until(lambda: other.showing() == "off")


def test_a_crash_never_freezes_a_lit_strip(engine, wled):
    light_up(engine, wled)
    engine.kill()
    wait_until(lambda: wled.showing() == "preset", LIVE_TIMEOUT_S + 2)


@pytest.mark.parametrize(("was_on", "returns_to"), [(True, "preset"), (False, "off")])
def test_release_survives_a_restart_and_leaves_the_wled_as_found(engine, wled, was_on, returns_to):
    wled.state["on"] = was_on
    light_up(engine, wled)
    engine.call("set_output_power", state="paused")
    engine.stop()
    engine.start()
    engine.call("update_device", device="Desk", released=True)
    wait_until(lambda: wled.showing() == returns_to and wled.posts[-1].get("live") is False, 2)
    frames, posts = len(wled.sink.frames), len(wled.posts)
    engine.stop()
    engine.start()
    engine.call("set_color", color="red")
    time.sleep(0.7)
    assert (len(wled.sink.frames), len(wled.posts)) == (frames, posts)
    engine.call("update_device", device="Desk", released=False)
    wait_until(lambda: wled.showing() == [RED] * 30)


def test_removing_hands_the_wled_back(engine, wled):
    light_up(engine, wled)
    engine.call("set_output_power", state="paused")
    engine.call("remove_device", device="Desk")
    wait_until(lambda: wled.showing() == "preset", 2)


def test_an_absent_wled_joins_when_it_appears(engine):
    host = loopback_address()
    with socket.create_server((host, 0)) as reserved:
        port = reserved.getsockname()[1]
    engine.call("set_color", color="red")
    device = engine.call("add_device", driver="wled", config={"host": host, "port": port})["device"]
    assert (device["name"], device["led_count"]) == (host, 0)
    wait_until(lambda: only_device(engine)["state"] == "Reconnecting")
    with FakeWled("Porch", host=host, port=port) as wled:
        wled.sink.wait_for_color(RED, 10)
        wait_until(lambda: only_device(engine)["state"] == "Active")
        assert (only_device(engine)["id"], only_device(engine)["name"]) == (device["id"], "Porch")


def test_a_slow_wled_holds_up_nobody(engine, desk):
    engine.call("set_effect", query="rainbow")
    with FakeWled("Slow", delay=2) as slow:
        assert add(engine, slow)["state"] == "Known"
        engine.call("set_color", color="red")
        desk.wait_for_color(RED)
        assert not slow.sink.frames
        slow.sink.wait_for_color(RED, 15)


@pytest.mark.parametrize(
    "garbage",
    [b"<html>", b'{"leds": {"count": -1}}', b'{"leds": {"cou', b"[" * 99999, b" " * 2**21],
    ids=["html", "negative", "cut short", "deep", "huge"],
)
def test_nonsense_marks_that_device_alone(engine, wled, desk, garbage):
    wled.garbage = garbage
    assert refusal(engine, "probe_device", driver="wled", config=wled.config)["code"] == -32000
    add(engine, wled, name="Odd")
    engine.call("set_effect", query="rainbow")
    wait_until(lambda: engine.call("get_devices", driver_id="wled")["devices"][0]["problem"])
    desk.wait_for(is_colorful)


@pytest.mark.long
def test_off_is_still_dark_after_a_minute_and_a_reboot(engine, wled):
    light_up(engine, wled)
    engine.call("set_output_power", state="paused")
    time.sleep(30)
    wled.state["on"] = True
    wled.info["leds"]["count"] = 40
    time.sleep(30)
    assert wled.showing() == "off"
    assert wled.sink.pixels == [BLACK] * 40
    assert max(b - a for a, b in pairwise(wled.sink.times)) < 1


@contextmanager
def announced(wled):
    service = ServiceInfo(
        "_wled._tcp.local.",
        f"wled-{wled.port}._wled._tcp.local.",
        wled.port,
        properties={"mac": wled.mac},
        server=f"wled-{wled.port}.local.",
        parsed_addresses=[wled.host],
    )
    with Zeroconf(["127.0.0.1"]) as network:
        network.register_service(service, cooperating_responders=True)
        yield


def test_a_wled_is_found_and_followed_while_a_stranger_takes_its_address(usb_engine):
    engine = usb_engine

    def found(mac):
        finds = engine.call("discover_devices", driver="wled")["found"]
        return [find for find in finds if find["hardware_id"] == mac]

    with FakeWled() as wled, announced(wled):
        (find,) = wait_until(lambda: found(wled.mac), 20)
        assert (find["config"], find["needs"], wled.posts) == (wled.config, [], [])
        light_up(engine, wled)
        device_id = only_device(engine)["id"]
        assert not found(wled.mac)
    wait_until(lambda: only_device(engine)["problem"], 20)
    with FakeWled("Kitchen", host=wled.host, port=wled.port) as stranger:
        wait_until(lambda: "(Kitchen) has its address" in only_device(engine)["problem"], 20)
        frames = len(stranger.sink.frames)
        with FakeWled(mac=wled.mac) as moved, announced(moved):
            moved.sink.wait_for_color(RED, 40)
            assert (only_device(engine)["id"], only_device(engine)["config"]) == (
                device_id,
                moved.config,
            )
        assert stranger.posts == []
        assert len(stranger.sink.frames) <= frames + 1  # One may have been on its way.


def test_a_wled_is_found_at_a_given_address(engine, wled):
    (find,) = engine.call("discover_devices", driver="wled", **wled.config)["found"]
    assert (find["name"], find["hardware_id"], find["config"]) == ("Desk", wled.mac, wled.config)
