import time

import pytest

from hypercolor_engine.devices.drivers.razer.models import razer_models
from hypercolor_engine.devices.drivers.razer.protocol import Encoder
from tests.engine.helpers import BLACK, RED, blamed, refusal
from tests.support.controllers import device_of
from tests.support.devices import adopt, places, problem_of
from tests.support.patterns import distinct_colors, paint_each_led
from tests.support.razer import FakeRazer
from tests.support.waiting import wait_until

MOUSE = {"interface": 0}


def blackwidow(transaction=0x3F):
    return FakeRazer("0203", "standard", 6, 22, transaction)


def light_up(engine, usb, fake):
    usb.plug(fake)
    device = adopt(engine, "razer", accept_risk=True)
    engine.call("set_color", color="red")
    wait_until(lambda: set(fake.cells) == {RED})
    return device["id"]


def test_every_model_lights_every_cell_and_shows_every_led():
    models = razer_models()
    assert len({each.usb_id for each in models}) == len({each.name for each in models}) >= 175
    for model in models:
        dialect = {"S": "standard", "E": "extended", "R": "one row"}[model.dialect]
        fake = FakeRazer("0000", dialect, model.rows, model.columns, model.transactions[0])
        points = model.form.hardware.shape.points()
        colors = distinct_colors(len(points))
        encoder = Encoder(model.dialect, fake.transaction, model.rows, model.form.cells)
        for report in encoder.encode(b"".join(map(bytes, colors))):
            fake.on_feature(report)
        assert set(fake.cells) == set(colors), model.name
        assert len(set(map(tuple, points))) == len(points), model.name


def test_it_is_found_on_its_own_interface_and_left_alone_without_consent(usb_engine, usb):
    typing = usb.plug(FakeRazer("0203", "standard", 6, 22, 0x3F, interface=0, usage=(1, 6)))
    headset = usb.plug(FakeRazer("0510", "standard", 1, 1, 0x3F, interface=3, usage=(12, 1)))
    lights = usb.plug(blackwidow())
    (found,) = usb_engine.call("discover_devices", driver="razer")["found"]
    assert (found["name"], found["config"]) == ("Razer BlackWidow Chroma", {"usb_id": "1532:0203"})
    for command in ("probe_device", "add_device"):
        error = refusal(usb_engine, command, driver="razer", config=found["config"])
        assert error["details"]["kind"] == "risk"
    assert lights.opened == 0

    asked = usb_engine.call(
        "probe_device", driver="razer", config=found["config"], accept_risk=True
    )
    assert (asked["firmware"], asked["led_count"]) == ("2.7", 110)
    assert (lights.shown, lights.brightness, typing.opened, headset.opened) == ("wave", 90, 0, 0)
    unknown = {"driver": "razer", "config": {"usb_id": "1532:0510"}, "accept_risk": True}
    assert blamed(usb_engine, "add_device", **unknown) == "config.usb_id"


@pytest.mark.parametrize("transaction", [0x3F, 0xFF])
def test_keys_lie_where_they_do_on_the_desk_with_either_transaction_id(
    usb_engine, usb, transaction
):
    fake = blackwidow(transaction)
    device = light_up(usb_engine, usb, fake)
    colors = paint_each_led(usb_engine, device)
    wait_until(lambda: set(fake.cells) == set(colors))
    where = dict(zip(colors, places(usb_engine, device), strict=True))
    cells = [(2, 2), (2, 3), (3, 2), (4, 3), (5, 7), (5, 19), (0, 1)]
    q, w, a, z, space, zero, escape = (where[fake.shown[row][column]] for row, column in cells)
    pitch = w[0] - q[0]

    def keys_from_q(key):
        return pytest.approx([(key[0] - q[0]) / pitch, (key[1] - q[1]) / pitch], abs=0.03)

    assert [keys_from_q(key) for key in (a, z, space, zero, escape)] == [
        [0.25, 1],
        [0.75, 2],
        [4.875, 3],
        [17.5, 3],
        [-1.5, -2.25],
    ]
    # The extra key of a European layout is not left dark.
    assert fake.shown[4][2] in (fake.shown[4][1], fake.shown[4][3])


@pytest.mark.parametrize(
    ("fake", "segments"),
    [
        (
            FakeRazer("0099", "extended", 1, 11, 0x1F, interface=3, usage=(12, 1)),
            ["Logo", "Scroll wheel", "Underglow"],
        ),
        (FakeRazer("0c00", "one row", 1, 15, 0xFF, **MOUSE), []),
        (FakeRazer("0f09", "extended", 4, 16, 0x3F), [f"Channel {n}" for n in (1, 2, 3, 4)]),
    ],
    ids=["mouse", "mat", "kit"],
)
def test_each_led_gets_its_own_colour(usb_engine, usb, fake, segments):
    device = light_up(usb_engine, usb, fake)
    colors = paint_each_led(usb_engine, device)
    wait_until(lambda: fake.cells == colors)
    assert [each["name"] for each in device_of(usb_engine, device)["segment_list"]] == segments
    assert fake.mode == 0


def test_off_stays_dark_through_a_crash_and_release_puts_it_back(usb_engine, usb):
    fake = FakeRazer("0068", "extended", 1, 14, 0x3F, **MOUSE)
    device = light_up(usb_engine, usb, fake)
    assert (fake.brightness, fake.mode) == (255, 3)
    usb_engine.call("set_light", device=device, on=False)
    wait_until(lambda: set(fake.cells) == {BLACK})
    usb_engine.kill()
    assert set(fake.cells) == {BLACK}

    usb_engine.start()
    usb_engine.call("update_device", device=device, released=True)
    wait_until(lambda: (fake.brightness, fake.handles) == (90, 0))
    assert (fake.shown, fake.mode, fake.effect_leds) == ("spectrum", 0, [0, 1, 4])
    sent = len(fake.reports)
    usb_engine.call("set_color", color="blue")
    time.sleep(0.2)
    assert len(fake.reports) == sent


def test_a_slow_radio_is_waited_for_and_a_sleeping_mouse_joins_when_it_wakes(usb_engine, usb):
    fake = usb.plug(FakeRazer("00ab", "extended", 1, 13, 0x1F, slow_polls=3, **MOUSE))
    fake.asleep = True
    device = adopt(usb_engine, "razer", accept_risk=True)["id"]
    usb_engine.call("set_color", color="red")
    assert "cannot reach it" in problem_of(usb_engine, device)
    assert "wake it" in device_of(usb_engine, device)["advice"]
    fake.asleep = False
    wait_until(lambda: set(fake.cells) == {RED}, timeout=10)


@pytest.mark.parametrize("garbage", [b"\0\2\x3f", bytes(range(91))], ids=["short", "noise"])
def test_garbage_marks_it_and_it_is_sent_only_the_question(usb_engine, usb, garbage):
    fake = usb.plug(blackwidow())
    fake.garbage = garbage
    device = adopt(usb_engine, "razer", accept_risk=True)["id"]
    assert "does not answer as a Razer" in problem_of(usb_engine, device)
    assert {report[7:9] for report in fake.reports} == {b"\x00\x81"}


def test_it_is_lit_again_after_replugging(usb_engine, usb):
    fake = blackwidow()
    device = light_up(usb_engine, usb, fake)
    usb.unplug(fake)
    assert problem_of(usb_engine, device) == "it is not plugged in"
    again = usb.plug(blackwidow())
    wait_until(lambda: set(again.cells) == {RED}, timeout=10)
    assert usb_engine.log.count("is not reachable") == 1
