"""What all USB drivers share, tried on a few of them."""

import json
import time

import psutil
import pytest
from websockets.sync.client import connect as open_socket

from tests.engine.helpers import BLUE, GREEN, RED, refusal
from tests.support.controllers import (
    FakeAura,
    FakeNode,
    FakeUniHub,
    add,
    connect,
    device_of,
    wait_for_device,
)
from tests.support.engine import EngineProcess
from tests.support.usb import FakeHid
from tests.support.waiting import wait_until


@pytest.fixture
def engine(tmp_path, usb):
    """An engine that does not look for devices."""
    with EngineProcess(tmp_path / "data", usb=usb) as process:
        yield process
    assert "Traceback" not in process.log


def node(serial="", **identity):
    return FakeNode("1b1c:0c0b", {0: 4}, serial=serial, **identity)


def light(engine, fake, color, **config):
    device_id = connect(engine, fake, channel_1="4", **config)["id"]
    paint(engine, device_id, color)
    fake.wait_for([color] * 4)
    return device_id


def paint(engine, device_id, color):
    engine.call("set_light", device=device_id, color="#" + bytes(color).hex())


def found(engine):
    return engine.call("discover_devices", driver="corsair_node")["found"]


def unplug(engine, usb, fake, device_id):
    usb.unplug(fake)
    fake.power_cycle()
    return wait_for_device(engine, device_id, lambda d: d["problem"] == "it is not plugged in")


def test_hotplug_is_pushed_unasked_and_opens_nothing(usb_engine, usb):
    url = usb_engine.url.replace("http", "ws") + "/api/v1/ws"
    headers = {"Authorization": f"Bearer {usb_engine.token}"}
    with open_socket(url, additional_headers=headers, proxy=None) as websocket:

        def next_finds():
            while not (finds := json.loads(websocket.recv(20)).get("changes", {}).get("found")):
                pass
            return finds

        websocket.send(json.dumps({"id": 1, "command": "subscribe"}))
        stranger, other_interface = usb.plug(FakeHid("1b1c:ffff")), usb.plug(FakeHid("0cf2:a100"))
        fake = usb.plug(node("A1"))
        ((key, find),) = next_finds().items()
        assert find["name"] == "Corsair Lighting Node Pro"
        assert find["config"] == {"usb_id": "1b1c:0c0b", "serial": "A1"}
        assert (find["needs"], find["warning"]) == (["channel_1"], None)
        assert usb_engine.call("get_lights")["found"] == {key: find}
        usb.unplug(fake)
        assert next_finds() == {key: None}
    assert (fake.opened, stranger.opened, other_interface.opened) == (0, 0, 0)


def test_only_a_listed_id_and_interface_is_opened(engine, usb):
    stranger, other_interface = usb.plug(FakeHid("1b1c:ffff")), usb.plug(FakeHid("0cf2:a100"))
    config = {"usb_id": "1b1c:ffff", "channel_1": "4"}
    for command in ("probe_device", "add_device"):
        error = refusal(engine, command, driver="corsair_node", config=config)
        assert "not a known Corsair Lighting Node model" in json.dumps(error)
    device_id = add(engine, FakeUniHub("0cf2:a100", [1]), fans_1=1)
    wait_for_device(engine, device_id, lambda d: d["problem"] == "it is not plugged in")
    assert (stranger.opened, other_interface.opened) == (0, 0)


def test_no_discovery_leaves_usb_alone_until_asked(engine, usb):
    fake, other = usb.plug(node("A")), usb.plug(node("B"))
    time.sleep(2.5)  # The first scan would have come.
    assert "--no-discovery" in json.dumps(refusal(engine, "discover_devices"))
    assert (usb.listings, engine.call("get_lights")["found"]) == (0, {})
    light(engine, fake, RED)
    assert other.opened == 0


def test_identity_survives_a_new_path_a_new_order_and_a_restart(usb_engine, usb):
    first, second = usb.plug(node("A")), node("B")
    # The first is added with no serial number in its settings, while it is the only one.
    config = {"usb_id": first.usb_id, "channel_1": "4"}
    first_id = usb_engine.call("add_device", driver=first.driver, config=config)["device"]["id"]
    wait_for_device(usb_engine, first_id, lambda d: d["hardware_id"] == "1b1c:0c0b:A")
    paint(usb_engine, first_id, RED)
    second_id = light(usb_engine, usb.plug(second), BLUE)
    usb_engine.stop()
    for fake in (second, first):
        usb.unplug(fake)
        fake.power_cycle()
        usb.plug(fake)
    usb_engine.start()
    first.wait_for([RED] * 4)
    second.wait_for([BLUE] * 4)
    devices = usb_engine.call("get_devices")["devices"]
    assert {each["id"]: each["warnings"] for each in devices} == {first_id: [], second_id: []}
    assert found(usb_engine) == []
    for identity in ({}, {"serial": "A"}, {"serial": "B"}):
        error = refusal(usb_engine, "add_device", driver=first.driver, config=config | identity)
        assert "already added" in json.dumps(error)


def test_twins_are_flagged_and_never_share_a_device(usb_engine, usb):
    first, second = usb.plug(node()), usb.plug(node())
    finds = found(usb_engine)
    assert [each["config"].get("twin") for each in finds] == [None, 2]
    assert all("may swap" in each["warning"] for each in finds)
    first_id, second_id = light(usb_engine, first, RED), light(usb_engine, second, BLUE, twin=2)
    assert all("may swap" in device_of(usb_engine, k)["warnings"][0] for k in (first_id, second_id))

    # Not even a twin that is free is taken for the one that left.
    usb_engine.call("update_device", device=second_id, released=True)
    wait_until(lambda: not second.handles)
    opened = second.opened
    unplug(usb_engine, usb, first, first_id)
    assert (second.opened, found(usb_engine)) == (opened, [])
    usb_engine.call("update_device", device=second_id, released=False)
    second.wait_for([BLUE] * 4)
    usb.plug(first)
    first.wait_for([RED] * 4)
    assert (second.colors, found(usb_engine)) == ([BLUE] * 4, [])

    usb_engine.stop()
    for fake in (first, second):
        fake.power_cycle()
    usb_engine.start()
    wait_until(lambda: sorted([first.colors, second.colors]) == [[BLUE] * 4, [RED] * 4], 15)
    assert (first.handles, second.handles, found(usb_engine)) == (1, 1, [])


def test_two_interfaces_of_one_device_are_not_twins(usb_engine, usb):
    usb.plug(node(interface=1))
    usb.plug(node(interface=0))
    assert [each["warning"] for each in found(usb_engine)] == [None]


def test_an_outage_is_one_line_in_the_log(engine, usb):
    fake = usb.plug(node("A"))
    device_id = light(engine, fake, RED)
    assert "plugged in" in unplug(engine, usb, fake, device_id)["advice"]
    listings = usb.listings
    wait_until(lambda: usb.listings > listings + 1, 15)
    usb.plug(fake)
    fake.wait_for([RED] * 4)
    wait_for_device(engine, device_id, lambda d: (d["state"], d["problem"]) == ("Active", None))
    assert (engine.log.count("is not reachable"), engine.log.count("is back")) == (1, 1)


def test_a_device_that_may_not_be_opened_gets_the_udev_advice(engine, usb):
    fake = usb.plug(node())
    fake.permitted = False
    device_id = add(engine, fake, channel_1="4")
    device = wait_for_device(engine, device_id, lambda d: d["problem"])
    assert "may not be opened" in device["problem"]
    assert "70-hypercolor.rules" in device["advice"]
    assert "70-hypercolor.rules" in json.dumps(engine.call("diagnose"))
    fake.permitted = True
    wait_for_device(engine, device_id, lambda d: d["state"] in ("Connected", "Active"))


def test_a_device_that_hangs_or_talks_nonsense_affects_no_other(engine, usb):
    hung, mad, sound = (usb.plug(node(serial)) for serial in "ABC")
    _, mad_id, sound_id = (light(engine, fake, RED) for fake in (hung, mad, sound))
    hung.responsive.clear()
    mad.garbage = b"\xff\xff"
    engine.call("set_light", effect="rainbow")
    wait_for_device(engine, mad_id, lambda d: d["problem"])
    for color in (GREEN, BLUE):
        paint(engine, sound_id, color)
        sound.wait_for([color] * 4)
    light(engine, usb.plug(FakeAura("0b05:19af", {0: 4})), GREEN)
    assert device_of(engine, sound_id)["problem"] is None
    assert engine.stop() == 0, "the hung device must not keep the engine running"
    hung.responsive.set()
    engine.start()


@pytest.mark.long
def test_a_device_that_hangs_is_reported_and_comes_back(engine, usb):
    fake = usb.plug(node("A"))
    device_id = light(engine, fake, RED)
    fake.responsive.clear()
    wait_until(lambda: "stuck" in (device_of(engine, device_id)["problem"] or ""), 90)
    paint(engine, device_id, BLUE)
    fake.responsive.set()
    fake.wait_for([BLUE] * 4)
    assert fake.handles == 1


def test_threads_and_handles_do_not_pile_up(engine, usb):
    fake, process = usb.plug(node("A")), psutil.Process(engine.process.pid)

    def add_replug_and_remove(replugs):
        device_id = light(engine, fake, RED)
        for color in [GREEN, BLUE] * replugs:
            usb.unplug(fake)
            usb.plug(fake)
            fake.power_cycle()
            paint(engine, device_id, color)
            fake.wait_for([color] * 4)
        engine.call("remove_device", device=device_id)
        wait_until(lambda: not fake.handles, 15)

    add_replug_and_remove(1)
    threads, files = process.num_threads(), process.num_fds()
    add_replug_and_remove(4)
    for _ in range(12):
        add_replug_and_remove(0)
    # The event loop's own pool may have grown by a thread or two.
    wait_until(lambda: process.num_threads() <= threads + 2 and process.num_fds() <= files, 15)
