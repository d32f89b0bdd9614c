import socket
from contextlib import contextmanager, suppress

import pytest

from tests.engine.drivers.lamps import (
    add,
    device_when,
    only_device,
    release,
    shared_engine_fixtures,
    shows,
    switch,
)
from tests.engine.helpers import BLUE, RED, blamed, refusal
from tests.support.govee import FakeGovee
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until

running, engine = shared_engine_fixtures()


@pytest.fixture
def lamp():
    with FakeGovee() as fake:
        yield fake


@contextmanager
def another_program():
    """Take port 4002 as Home Assistant's integration does, which needs it to be free."""

    def bind():
        with suppress(OSError):
            udp.bind(("", 4002))
            return True

    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        wait_until(bind, 15)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        yield


def test_the_whole_lamp_is_the_default(engine, lamp):
    (color,) = paint_each_led(engine, add(engine, "govee", lamp), device_applies_gamma=True)
    shows(lamp, color)
    wait_until(lambda: lamp.brightness == 100)
    device = device_when(engine, lambda d: d["hardware_id"])
    assert device["name"] == f"Govee H619A {lamp.device[-5:].replace(':', '')}"
    assert "razer" not in lamp.commands


def test_segments_need_consent(engine, lamp):
    config = lamp.config | {"segments": 15}
    assert refusal(engine, "add_device", driver="govee", config=config)["details"]["kind"] == "risk"
    device = add(engine, "govee", lamp)
    error = refusal(engine, "update_device", device=device, config=config)
    assert (error["details"]["kind"], "razer" in lamp.commands) == ("risk", False)
    config["segments"] = 256
    assert blamed(engine, "add_device", driver="govee", config=config) == "config.segments"


# From 85 segments on, the length needs its high byte.
@pytest.mark.parametrize(("count", "stretch"), [(84, True), (85, False), (255, True)])
def test_each_segment_gets_its_own_colour(engine, lamp, count, stretch):
    device = add(engine, "govee", lamp, accept_risk=True, segments=count, stretch=stretch)
    shows(lamp, paint_each_led(engine, device, device_applies_gamma=True))
    assert lamp.stretch == stretch


def test_segments_come_back_by_themselves_and_end_with_off_and_release(engine, lamp):
    lamp.on, lamp.color, lamp.kelvin = False, (1, 2, 3), 0
    add(engine, "govee", lamp, accept_risk=True, segments=4)
    shows(lamp, [RED] * 4)
    lamp.takes_segments, lamp.segments, lamp.brightness = False, None, 5
    wait_until(lambda: (lamp.showing(), lamp.brightness) == ([RED] * 4, 100))
    lamp.takes_segments, lamp.segments = False, None
    shows(lamp, [RED] * 4)
    switch(engine, on=False)
    wait_until(lambda: not (lamp.on or lamp.takes_segments))
    switch(engine, on=True)
    shows(lamp, [RED] * 4)
    release(engine)
    found = (False, 30, (1, 2, 3), False)
    wait_until(lambda: (lamp.on, lamp.brightness, lamp.color, lamp.takes_segments) == found)


def test_another_program_can_have_the_port_and_the_lamp_goes_on(engine, lamp):
    device = add(engine, "govee", lamp)
    before = device_when(engine, lambda d: d["hardware_id"])
    with another_program():
        assert "4002" in device_when(engine, lambda d: d["warnings"])["warnings"][0]
        engine.call("update_device", device=device, config={"stretch": False})
        engine.call("set_color", color="blue")
        shows(lamp, BLUE)
        switch(engine, on=False)
        shows(lamp, "off")
        after = device_when(engine, lambda d: d["state"] == "Connected")
        assert (after["name"], after["hardware_id"]) == (before["name"], before["hardware_id"])
    device_when(engine, lambda d: not d["warnings"])


def test_a_lamp_is_added_by_address_while_the_port_is_taken(engine, lamp):
    with another_program():
        reply = engine.call("discover_devices", driver="govee", host=lamp.host)
        assert (reply["found"], "4002" in reply["problems"]["govee"]) == ([], True)
        add(engine, "govee", lamp)
        shows(lamp, RED)
    device_when(engine, lambda d: d["hardware_id"])


def test_a_model_that_reports_no_status_is_lit(engine):
    with FakeGovee(reports_status=False) as lamp:
        add(engine, "govee", lamp)
        shows(lamp, RED)


def test_garbage_is_not_taken_for_a_lamp(engine, lamp):
    lamp.garbage = b'{"msg":{"cmd":"scan","data":{"device":"\xff'
    add(engine, "govee", lamp)
    assert "LAN Control" in device_when(engine, lambda d: d["problem"])["advice"]
    assert only_device(engine)["hardware_id"] is None
