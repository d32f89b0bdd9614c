import time

import numpy as np
import pytest

from tests.engine.helpers import BLACK, RED, blamed
from tests.support.controllers import device_of
from tests.support.devices import adopt, places, problem_of
from tests.support.patterns import paint_each_led
from tests.support.qmk import FakeQmkOpenRgb, FakeVia, FakeVial
from tests.support.waiting import wait_until

each_protocol = pytest.mark.parametrize("firmware", [FakeVial, FakeQmkOpenRgb])


def add(engine, fake):
    if isinstance(fake, FakeVial):
        return adopt(engine, "vialrgb")["id"]
    reply = engine.call("add_device", driver="qmk_openrgb", config={"usb_id": "FEED:6060"})
    return reply["device"]["id"]


def light_up(engine, usb, fake):
    device = add(engine, usb.plug(fake))
    engine.call("set_color", color="red")
    wait_until(lambda: set(fake.shown) == {RED})
    return device


def commands(fake):
    return {report[1] for report in fake.reports}


def test_only_vial_is_discovered_and_nothing_is_opened(usb_engine, usb):
    typing = FakeVia(serial="vial:f64c2b3c", interface=0, usage=(1, 6))
    fakes = [usb.plug(each) for each in (typing, FakeVial(9), FakeVia(), FakeQmkOpenRgb(9))]
    (found,) = usb_engine.call("discover_devices", driver="vialrgb")["found"]
    assert (found["name"], found["warning"]) == ("Plank", None)
    assert usb_engine.call("discover_devices", driver="qmk_openrgb")["found"] == []
    assert [fake.opened for fake in fakes] == [0] * 4
    for config in ({}, {"usb_id": "plank"}):
        assert blamed(usb_engine, "add_device", driver="qmk_openrgb", config=config) == (
            "config.usb_id"
        )


@pytest.mark.parametrize(("brightest", "share"), [(255, 1), (150, 0.268)])
def test_vial_shows_each_colour_within_the_keyboard_s_limit(usb_engine, usb, brightest, share):
    fake = usb.plug(FakeVial(58, 6, brightest=brightest))
    device = add(usb_engine, fake)
    wanted = np.array(paint_each_led(usb_engine, device)) * share
    # Hue has 255 steps, so a channel may be off by six.
    wait_until(
        lambda: all(fake.colors) and np.abs(np.array(fake.shown) - wanted).max() <= 8 * share + 1
    )


@pytest.mark.parametrize(("revision", "leds"), [(9, 41), (11, 40), (12, 21), (13, 31), (14, 255)])
def test_each_revision_shows_each_colour(usb_engine, usb, revision, leds):
    fake = usb.plug(FakeQmkOpenRgb(leds, revision=revision))
    device = add(usb_engine, fake)
    colors = paint_each_led(usb_engine, device)
    wait_until(lambda: fake.shown == colors)
    assert len(set(map(tuple, places(usb_engine, device)))) == leds


@each_protocol
def test_its_shape_is_its_own_and_off_crash_and_release_behave(usb_engine, usb, firmware):
    fake = firmware(45, 4)
    before = fake.lighting
    device = light_up(usb_engine, usb, fake)
    assert device_of(usb_engine, device)["segment_list"] == [
        {"name": "Keys", "start": 0, "count": 45},
        {"name": "Underglow", "start": 45, "count": 4},
    ]
    points = places(usb_engine, device)
    points -= points[0]
    assert points * 16 / points[1, 0] == pytest.approx(np.array(fake.leds)[:, :2], abs=0.5)

    usb_engine.call("set_light", device=device, on=False)
    wait_until(lambda: set(fake.shown) == {BLACK})
    usb_engine.kill()
    assert set(fake.shown) == {BLACK}
    usb_engine.start()
    usb_engine.call("update_device", device=device, released=True)
    wait_until(lambda: (fake.shown, fake.handles) == (before, 0))
    sent = len(fake.reports)
    usb_engine.call("set_color", color="blue")
    time.sleep(0.2)
    assert len(fake.reports) == sent


@pytest.mark.parametrize(
    ("fake", "problem", "question"),
    [
        (FakeVia(), "speaks VIA", 0x01),
        (FakeQmkOpenRgb(9, revision=8), "revision 8", 0x01),
        (FakeVial(9, has_rgb=False), "no VialRGB", 0xFE),
    ],
    ids=["via", "old", "vial"],
)
def test_another_firmware_is_asked_one_question(usb_engine, usb, fake, problem, question):
    device = add(usb_engine, usb.plug(fake))
    usb_engine.call("set_color", color="red")
    assert problem in problem_of(usb_engine, device)
    usb_engine.call("remove_device", device=device)
    usb_engine.stop()
    assert commands(fake) == {question}


def test_via_with_vial_s_serial_number_is_asked_one_question(usb_engine, usb):
    fake = usb.plug(FakeVia(serial="vial:f64c2b3c"))
    assert "no VialRGB" in problem_of(usb_engine, adopt(usb_engine, "vialrgb")["id"])
    assert commands(fake) == {0xFE}


def test_a_keyboard_that_turns_to_via_gets_no_further_frame(usb_engine, usb):
    fake = FakeQmkOpenRgb(40)
    device = light_up(usb_engine, usb, fake)
    fake.speaks_via = True
    usb_engine.call("set_color", color="blue")
    assert "speaks VIA" in problem_of(usb_engine, device)
    assert set(fake.shown) == {RED}
    fake.speaks_via = False
    wait_until(lambda: set(fake.shown) == {(0, 0, 255)}, timeout=10)


@each_protocol
def test_it_returns_after_cut_short_answers_and_a_restart(usb_engine, usb, firmware):
    fake = firmware(20)
    device = light_up(usb_engine, usb, fake)
    fake.mangle = lambda answer: answer[:1]
    usb_engine.call("set_color", color="blue")
    assert problem_of(usb_engine, device) == "its answer makes no sense"
    usb.unplug(fake)
    again = usb.plug(firmware(20))
    wait_until(lambda: set(again.shown) == {(0, 0, 255)}, timeout=10)


def test_the_udev_advice_names_a_keyboard_that_is_in_no_table(usb_engine, usb):
    fake = usb.plug(FakeQmkOpenRgb(9))
    fake.permitted = False
    device = add(usb_engine, fake)
    assert "may not be opened" in problem_of(usb_engine, device)
    assert "idVendor feed and idProduct 6060" in device_of(usb_engine, device)["advice"]


@pytest.mark.long
def test_direct_mode_returns_after_a_key_changed_the_effect(usb_engine, usb):
    fake = FakeVial(9)
    light_up(usb_engine, usb, fake)
    fake.lighting = (2, 0, 0, 0, 0)
    wait_until(lambda: set(fake.shown) == {RED}, timeout=10)
    assert "is not reachable" not in usb_engine.log
