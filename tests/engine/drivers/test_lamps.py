"""What Hue, Nanoleaf, Govee and LIFX must all do, and what the two that pair must do with keys."""

import json
import time
from contextlib import ExitStack

import pytest

from tests.engine.drivers.lamps import (
    add,
    brisk_engine,
    device_when,
    shared_engine_fixtures,
    shows,
    shows_all,
)
from tests.engine.helpers import BLUE, RED, refusal
from tests.support.govee import FakeGovee
from tests.support.hue import FakeBridge
from tests.support.lifx import EmulatedLifx
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.waiting import wait_until
from tests.support.wled import loopback_address

FAKES = {"hue": FakeBridge, "nanoleaf": FakeNanoleaf, "govee": FakeGovee, "lifx": EmulatedLifx}
PAIRED = ["hue", "nanoleaf"]


running, shared = shared_engine_fixtures()


@pytest.fixture
def lamps():
    with ExitStack() as stack:
        yield {driver: stack.enter_context(fake()) for driver, fake in FAKES.items()}


def all_show(lamps, color):
    for lamp in lamps.values():
        shows_all(lamp, color)


def everything_said(engine):
    commands = ("get_devices", "get_lights", "get_status", "get_layout", "diagnose")
    return json.dumps([engine.call(command) for command in commands]) + engine.log


def assert_no_key(fake, text):
    assert fake.issued
    assert not [key for key in fake.issued if key.lower() in text.lower()]


def test_off_outlasts_the_engine_and_keys_and_release_outlast_a_restart(engine, lamps):
    found = {driver: lamp.showing() for driver, lamp in lamps.items()}
    engine.call("set_color", color="red")
    devices = [add(engine, driver, lamp) for driver, lamp in lamps.items()]
    all_show(lamps, RED)
    engine.call("set_output_power", state="paused")
    engine.stop()
    lamps["hue"].end_stream()
    assert {lamp.showing() for lamp in lamps.values()} == {"off"}

    engine.start()
    wait_until(lambda: engine.call("get_devices")["summary"]["connected"] == 4, 15)
    assert {lamp.showing() for lamp in lamps.values()} == {"off"}
    engine.call("set_color", color="blue")
    all_show(lamps, BLUE)
    engine.call("set_output_power", state="paused")
    all_show(lamps, "off")
    engine.kill()
    lamps["hue"].end_stream()
    assert {lamp.showing() for lamp in lamps.values()} == {"off"}

    engine.start().call("set_color", color="red")
    all_show(lamps, RED)
    for device in devices:
        engine.call("update_device", device=device, released=True)
    for driver, lamp in lamps.items():
        shows(lamp, found[driver])
    for driver in PAIRED:
        assert_no_key(lamps[driver], everything_said(engine))


def test_they_are_found_and_followed_to_a_new_address(tmp_path):
    lamps = {driver: fake() for driver, fake in FAKES.items()}
    lamps["nanoleaf"].name = "Light Panels 54:c3:ad"

    def switched_on():
        stack = ExitStack()
        for lamp in lamps.values():
            stack.enter_context(lamp).announce()
        return stack

    def finds():
        found = engine.call("discover_devices")["found"]
        hosts = {lamp.host for lamp in lamps.values()}
        return {each["driver"]: each for each in found if each["config"].get("host") in hosts}

    with brisk_engine(tmp_path, discovers=True) as engine:
        engine.call("set_color", color="red")
        with switched_on():
            found = wait_until(lambda: len(found := finds()) == 4 and found, 30)
            assert lamps["lifx"].commands == lamps["govee"].commands == []
            for driver in PAIRED:
                lamps[driver].press_button()
            for driver, each in found.items():
                assert each["needs"] == []
                engine.call("add_device", driver=driver, config=each["config"])
            all_show(lamps, RED)
            before = engine.call("get_devices")["devices"]
            identities = {each["hardware_id"] for each in found.values()}
            assert {each["hardware_id"] for each in before} == identities
        for lamp in lamps.values():
            lamp.host = loopback_address()
        with switched_on():
            engine.call("set_color", color="blue")
            for lamp in lamps.values():
                shows_all(lamp, BLUE, 60)
            after = engine.call("get_devices")["devices"]
            assert [each["id"] for each in after] == [each["id"] for each in before]
            assert {each["config"]["host"] for each in after} == {e.host for e in lamps.values()}


@pytest.mark.long
def test_an_outage_is_logged_once_and_ends_unaided(tmp_path):
    lamps = {driver: fake() for driver, fake in FAKES.items()}
    with brisk_engine(tmp_path) as engine:
        engine.call("set_color", color="red")
        with ExitStack() as stack:
            for driver, lamp in lamps.items():
                add(engine, driver, stack.enter_context(lamp))
            all_show(lamps, RED)
        wait_until(lambda: all(d["advice"] for d in engine.call("get_devices")["devices"]), 30)
        engine.call("set_color", color="blue")
        with ExitStack() as stack:
            for lamp in lamps.values():
                stack.enter_context(lamp)
            all_show(lamps, BLUE)
            wait_until(lambda: engine.log.count("is back") == 4, 15)
            assert engine.log.count("not reachable") == 4


def test_a_released_lamp_is_sent_nothing(shared, lamps):
    def heard():
        return [
            [len(getattr(lamp, log, ())) for log in ("commands", "writes", "times")]
            for lamp in lamps.values()
        ]

    found = {driver: lamp.showing() for driver, lamp in lamps.items()}
    devices = [add(shared, driver, lamp) for driver, lamp in lamps.items()]
    all_show(lamps, RED)
    for device in devices:
        shared.call("update_device", device=device, released=True)
    for driver, lamp in lamps.items():
        shows(lamp, found[driver])

    def is_quiet_through_a_new_look():
        before = heard()
        shared.call("set_effect", query="rainbow")
        time.sleep(0.6)
        return heard() == before

    wait_until(is_quiet_through_a_new_look, 10)
    assert {driver: lamp.showing() for driver, lamp in lamps.items()} == found


@pytest.mark.parametrize("driver", PAIRED)
def test_adding_waits_for_the_button_and_a_revoked_key_is_replaced(shared, driver):
    with FAKES[driver]() as fake:
        for command in "probe_device", "add_device":
            error = refusal(shared, command, driver=driver, config=fake.config)
            assert error["details"]["kind"] == "pairing"
            assert "button" in error["details"]["instructions"]
        assert (shared.call("get_devices")["devices"], fake.writes) == ([], [])
        device = add(shared, driver, fake)
        shows_all(fake, RED)
        assert (
            "already" in refusal(shared, "add_device", driver=driver, config=fake.config)["message"]
        )

        fake.tokens.clear()
        if driver == "hue":
            fake.end_stream()
        assert device_when(shared, lambda d: d["problem"])["advice"] == "pair it again"
        error = refusal(shared, "pair_device", device=device)
        assert error["details"]["kind"] == "pairing"
        said = everything_said(shared)
        fake.press_button()
        reply = shared.call("pair_device", device=device)
        shared.call("set_color", color="blue")
        shows_all(fake, BLUE)
        assert device_when(shared, lambda d: not d["problem"])["id"] == device
        assert_no_key(fake, said + json.dumps([error, reply]) + everything_said(shared))


@pytest.mark.parametrize("driver", PAIRED)
def test_a_key_that_the_device_echoes_goes_no_further(shared, driver):
    with FAKES[driver]() as fake:
        device = add(shared, driver, fake)
        shows_all(fake, RED)
        echo = " ".join(fake.issued)
        for garbage in (
            (None, f"{echo}\r\n\r\n".encode()),
            (200, {"data": {echo: echo}, "name": [echo]}),
        ):
            fake.garbage = garbage
            device_when(shared, lambda d: d["problem"])
            error = refusal(shared, "pair_device", device=device)
            assert_no_key(fake, everything_said(shared) + json.dumps(error))
            fake.garbage = None
            device_when(shared, lambda d: not d["problem"])
        fake.name = f"{echo.swapcase()} wall"
        device_when(shared, lambda d: "[key]" in f"{d['problem']} {d['advice']}")
        assert_no_key(fake, everything_said(shared))
