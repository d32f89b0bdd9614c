"""The USB lighting controllers, through a real engine and a fake bus."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from liquidctl.driver.smart_device import SmartDevice2

from hypercolor_engine.devices.drivers import DRIVERS
from tests.engine.helpers import BLACK, BLUE, RED, blamed, refusal
from tests.support.controllers import (
    FakeAura,
    FakeEarlyNollie,
    FakeHue2,
    FakeLargeNollie,
    FakeLinkHub,
    FakeNode,
    FakeNollie,
    FakePrismMini,
    FakePrismS,
    FakeUniHub,
    add,
    connect,
    wait_for_device,
)
from tests.support.engine import EngineProcess
from tests.support.patterns import paint_each_led
from tests.support.usb import FakeBus
from tests.support.waiting import wait_until

QX, LX, PLAIN_RX, COOLER, ADAPTER = (0x01, 34), (0x02, 18), (0x13, 0), (0x07, 20), (0x05, 40)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    data = tmp_path_factory.mktemp("controllers") / "data"
    with FakeBus() as bus, EngineProcess(data, usb=bus, discovers=True) as engine:
        yield engine, bus
    assert "Traceback" not in engine.log


@pytest.fixture
def engine(shared):
    engine, bus = shared
    yield engine
    for device in engine.call("get_devices")["devices"]:
        engine.call("remove_device", device=device["id"])
    wait_until(lambda: not any(fake.handles for fake in bus.devices), 15)
    for fake in list(bus.devices):
        bus.unplug(fake)
    faults, bus.faults = bus.faults, []
    assert not faults


@pytest.fixture
def bus(shared):
    return shared[1]


def channels(*counts):
    return {f"channel_{n}": str(count) for n, count in enumerate(counts, 1)}


def scaled(share):
    return lambda color: tuple(round(level * share) for level in color)


def capped(most):
    return lambda color: tuple(level * most // max(sum(color), most) for level in color)


def node(product, *counts):
    return FakeNode(f"1b1c:{product}", dict(enumerate(counts))), channels(*counts), tuple


def aura(product, on_board, *counts, mainboard=True):
    leds = ({4: on_board} if on_board else {}) | dict(enumerate(counts))
    fake = FakeAura(f"0b05:{product}", leds, mainboard=mainboard, headers=len(counts))
    return fake, channels(*counts), tuple


def hue2(product, count):
    chains = [([4, 4, 4, 4], 40), ([0x15, 0x11], 21), ([0x15], 20), ([], 0), ([0x1D], 24), ([6], 6)]
    codes, counts = zip(*chains[:count], strict=True)
    return FakeHue2(f"1e71:{product}", dict(enumerate(counts)), codes), {}, tuple


def uni_hub(product, *fans):
    config = {f"fans_{n}": count for n, count in enumerate(fans, 1)}
    hub = FakeUniHub(f"0cf2:{product}", fans)
    return hub, config, tuple if hub.kind == "a100" else capped(460)


def nollie(usb_id, stride, *counts, share=1, **facts):
    fake = FakeNollie(usb_id, dict(enumerate(counts)), stride, **facts)
    return fake, channels(*counts), scaled(share)


def early_nollie(product, mark, total, *counts):
    fake = FakeEarlyNollie(f"16d1:{product}", dict(enumerate(counts)), mark, total)
    return fake, channels(*counts), tuple


def large_nollie(usb_id, wire_of_port):
    counts = dict(zip(wire_of_port, [256, 1, 27, 20], strict=False))
    fake = FakeLargeNollie(usb_id, {wire_of_port[port]: leds for port, leds in counts.items()})
    return fake, {f"channel_{port}": str(leds) for port, leds in counts.items()}, tuple


def prism_s(atx_leds, gpu_leds, gpu_cable):
    config = {"atx_cable": bool(atx_leds), "gpu_cable": gpu_cable}
    return FakePrismS(atx_leds, gpu_leds), config, scaled(0.5)


def link_hub(*slots):
    fake = FakeLinkHub(slots)
    fake.leds = {0: sum(slot[1] for slot in slots if slot)}
    return fake, {}, tuple


def prism_mini(leds):
    return FakePrismMini(leds), channels(leds), capped(175)


def every_model():
    """Yield a fake, its settings and what it makes of a colour. The counts straddle packets."""
    yield from (node(each, 50, 51) for each in ("0c10", "0c23", "1d00", "1d04"))
    yield from (node("0c0b", 204, 204), node("0c1a", 101), node("0c1e", 49))
    yield link_hub(*[QX] * 4, LX, None, PLAIN_RX, *[None] * 5, COOLER)  # Just over one report.
    yield link_hub(*[LX] * 11, ADAPTER, *[LX] * 12)  # The list of parts takes two.
    yield from (aura(each, 5, 20, 0, 21) for each in ("18f3", "1939", "19af"))
    yield from (aura("1aa6", 0, 120, 1), aura("1bed", 22, 120, 120, 120, 120))
    for each in ("1867", "1872", "18a3", "18a5", "1889"):
        yield aura(each, 0, 0, 41, mainboard=False)
    two = ("2002", "2005", "200b", "2006", "200d", "200f", "2009", "200e", "2010", "3012")
    yield from (hue2(each, 2) for each in two)
    yield from (hue2(each, 3) for each in ("2007", "2014", "2012", "2021"))
    yield hue2("2001", 4)
    yield from (hue2(each, 6) for each in ("2011", "2019", "201b", "201f", "2020", "2022"))
    yield from (uni_hub(each, 4, 0, 1, 3) for each in ("a100", "a101", "a102", "a106"))
    yield from (uni_hub(each, 0, 6, 1, 6) for each in ("a103", "a105"))
    yield from (nollie("16d2:1f11", 30, 630), nollie("16d5:1f11", 30, 22))
    yield nollie("16d5:2a01", 30, 21, interface=2)
    yield nollie("16d2:1f01", 6, 126, 21, 22, 0, 0, 0, 0, 126)
    yield nollie("16d5:2a08", 6, 1, 43, interface=2)
    yield nollie("16d5:1f01", 6, 1, 43, share=0.75)
    yield nollie("16d5:2c08", 6, 1, 43, share=0.75, interface=2)
    yield nollie("16d2:1616", 2, 42, *[0] * 10, 22, order="RGB", interface=2)
    for each in ("1612", "1613", "1615", "1617", "1618"):
        yield nollie(f"16d2:{each}", 25, 22, 525, order="RGB", interface=2)
        yield early_nollie(each, 8, 5, 21, 0, 100)
    yield early_nollie("1616", 0, 2, 30, *[0] * 10, 20)
    yield from (early_nollie(each, 0, 26, 1, 512) for each in ("1619", "1620"))
    yield large_nollie("3061:4716", {1: 19, 5: 24, 16: 28})
    yield from (large_nollie(each, {1: 3, 9: 4, 13: 15}) for each in ("16d5:4716", "16d5:2a16"))
    for each in ("3061:4714", "16d5:4714", "16d5:2a32"):
        yield large_nollie(each, {1: 5, 14: 31, 27: 21, 32: 10})
    yield from (prism_mini(128), prism_mini(21))
    yield from (prism_s(120, 162, "triple"), prism_s(120, 108, "dual"))
    yield from (prism_s(120, 0, "none"), prism_s(0, 108, "dual"))


def one_of_each():
    return [
        node("0c0b", 34, 10),
        link_hub(QX, LX),
        aura("19af", 5, 12),
        hue2("2006", 2),
        uni_hub("a102", 1, 1),
        nollie("16d2:1f01", 6, 30),
        large_nollie("16d5:4714", {1: 5}),
        early_nollie("1612", 8, 5, 30),
        prism_mini(20),
        prism_s(120, 0, "none"),
    ]


def name_of(case):
    return f"{case[0].driver}-{case[0].usb_id}"


def all_of(color, fake):
    return [color] * sum(fake.leds.values())


def paint(engine, device_id, color):
    engine.call("set_light", device=device_id, color="#" + bytes(color).hex())


def segments(device):
    return [(each["name"], each["count"]) for each in device["segment_list"]]


@pytest.mark.parametrize("case", list(every_model()), ids=name_of)
def test_each_model_is_found_and_each_led_gets_its_own_color(engine, bus, case):
    fake, config, transform = case
    bus.plug(fake)
    (found,) = engine.call("discover_devices", driver=fake.driver)["found"]
    assert (found["config"], fake.opened) == ({"usb_id": fake.usb_id}, 0)
    assert set(found["needs"]) <= config.keys() | {"channel_1"}
    device = connect(engine, fake, **dict.fromkeys(found["needs"], "none") | config)
    assert (device["name"], device["hardware_id"]) == (found["name"], found["hardware_id"])
    assert (device["led_count"], device["warnings"]) == (sum(fake.leds.values()), [])
    fake.wait_for([transform(color) for color in paint_each_led(engine, device["id"])])


def test_the_models_above_are_all_the_models():
    tested = {(fake.driver, fake.usb_id) for fake, _, _ in every_model()}
    families = {driver for driver, _ in tested}
    assert tested == {(key, model.usb_id) for key in families for model in DRIVERS[key].table()}


def test_a_power_cut_then_off_then_release(engine, bus):
    rig = [
        (bus.plug(fake), connect(engine, fake, **config)["id"], transform)
        for fake, config, transform in one_of_each()
    ]
    for fake, device_id, transform in rig:
        paint(engine, device_id, RED)
        fake.wait_for(all_of(transform(RED), fake))
    for fake, _, _ in rig:
        bus.unplug(fake)
    for fake, device_id, _ in rig:
        paint(engine, device_id, BLUE)
        wait_for_device(engine, device_id, lambda d: d["problem"] == "it is not plugged in")
        fake.power_cycle()
        bus.plug(fake)
    for fake, device_id, transform in rig:
        fake.wait_for(all_of(transform(BLUE), fake))
        engine.call("set_light", device=device_id, on=False)
    for fake, device_id, _ in rig:
        fake.wait_for(all_of(BLACK, fake))
        engine.call("update_device", device=device_id, released=True)
    wait_until(lambda: not any(fake.handles for fake, _, _ in rig), 15)
    assert {fake.driver for fake, _, _ in rig if not fake.colors} == {
        *("corsair_node", "corsair_link", "asus_aura", "nollie", "nollie_early", "prism_s")
    }
    assert rig[2][0].effects == {4: 0x05, 0: 0x05}
    before = [len(fake.reports) for fake, _, _ in rig]
    engine.call("set_light", effect="rainbow")
    time.sleep(0.7)
    assert [len(fake.reports) for fake, _, _ in rig] == before


def test_a_stop_restores_the_link_hub_and_a_crash_is_survived(usb_engine, usb):
    rig = [usb.plug(fake) for fake, config, _ in one_of_each()]
    for fake, (_, config, _) in zip(rig, one_of_each(), strict=True):
        connect(usb_engine, fake, **config)
    hub = rig[1]
    usb_engine.call("set_light", color="red")
    hub.wait_for(all_of(RED, hub))
    usb_engine.kill()
    usb_engine.start()
    usb_engine.call("set_light", on=False)
    for fake in rig:
        fake.wait_for(all_of(BLACK, fake))
    assert usb_engine.stop() == 0
    assert not hub.taken
    assert all(fake.colors == all_of(BLACK, fake) for fake in rig if fake is not hub)
    assert rig[0].mode_changes == 2, "each change of mode is saved to flash"
    usb_engine.start()


@pytest.mark.parametrize("garbage", [b"\x00", b"\xff" * 512], ids=["cut short", "nonsense"])
def test_garbage_marks_the_device_until_it_makes_sense(engine, bus, garbage):
    def join(case):
        fake, config, _ = case
        fake.garbage = garbage
        return bus.plug(fake), add(engine, fake, **config)

    with ThreadPoolExecutor() as pool:  # Each waits a second for a better answer.
        rig = list(pool.map(join, one_of_each()[:4]))
    for fake, device_id in rig:
        device = wait_for_device(engine, device_id, lambda d: d["problem"])
        assert device["problem"].endswith("makes no sense")
        assert not fake.colors
        fake.garbage = None
        paint(engine, device_id, RED)
    for fake, _ in rig:
        fake.wait_for(all_of(RED, fake))


def test_risky_families_need_consent(engine, bus):
    refused = set()
    for fake, config, _ in one_of_each():
        bus.plug(fake)
        if fake.driver not in ("corsair_node", "asus_aura", "nzxt"):
            arguments = {"driver": fake.driver, "config": {"usb_id": fake.usb_id, **config}}
            for command in ("probe_device", "add_device"):
                refused.add(refusal(engine, command, **arguments)["details"]["kind"])
            assert not fake.opened
    assert refused == {"risk"}


@pytest.mark.parametrize(
    ("driver", "config", "key"),
    [
        ("corsair_node", {"usb_id": "1b1c:0c0b", "channel_1": "7x QL120"}, "channel_1"),
        ("corsair_node", {"usb_id": "1b1c:0c0b", "channel_1": "", "channel_2": "QX"}, "channel_2"),
        ("corsair_node", {"usb_id": "1b1c:0c1a", "channel_1": "9", "channel_2": "9"}, "channel_2"),
        ("corsair_node", {"usb_id": "1b1c:0c3f", "channel_1": "9"}, "usb_id"),
        ("asus_aura", {"usb_id": "0b05:19af", "channel_3": "121"}, "channel_3"),
        ("nzxt", {"usb_id": "1e71:2006", "channel_3": "8"}, "channel_3"),
        ("lian_li", {"usb_id": "0cf2:a100", "fans_1": 1, "fans_2": 5}, "fans_2"),
        ("lian_li", {"usb_id": "0cf2:a100", "fans_1": 0}, "fans_1"),
        ("nollie", {"usb_id": "16d2:1f01", "channel_1": "127"}, "channel_1"),
        ("prism_s", {"usb_id": "16d0:1294", "atx_cable": False, "gpu_cable": "none"}, "gpu_cable"),
    ],
)
def test_wrong_settings_are_refused(engine, driver, config, key):
    assert blamed(engine, "add_device", driver=driver, config=config) == f"config.{key}"


def test_changing_what_is_on_a_channel_reshapes_the_device(engine, bus):
    fake = bus.plug(FakeNode("1b1c:0c0b", {0: 132}))
    device = connect(engine, fake, channel_1="none")
    assert (device["firmware"], device["led_count"]) == ("0.9.214", 0)
    assert "what is on its channels" in device["warnings"][0]
    for text, leds in (("QL120", 34), ("3x QL120, 30", 132)):
        engine.call("update_device", device=device["id"], config={"channel_1": text})
        device = wait_for_device(engine, device["id"], lambda d, n=leds: d["led_count"] == n)
    assert segments(device) == [
        *((f"Channel 1: QL {n}", 34) for n in (1, 2, 3)),
        ("Channel 1: strip", 30),
    ]
    fake.wait_for(paint_each_led(engine, device["id"]))
    assert fake.taken == {0}
    size = engine.call("get_layout")["zones"][0]["size"]
    assert size["x"] * 640 / (size["y"] * 480) == pytest.approx(6.75), "the fans stay round"


def test_asking_a_link_hub_leaves_it_in_hardware_mode(engine, bus):
    hub = bus.plug(FakeLinkHub([QX, None, COOLER]))
    config = {"usb_id": hub.usb_id}
    reply = engine.call("probe_device", driver=hub.driver, config=config, accept_risk=True)
    assert (reply["led_count"], reply["firmware"], hub.taken) == (54, "2.9.488", set())


def test_a_link_hub_that_fails_is_put_in_hardware_mode(engine, bus):
    hub = bus.plug(FakeLinkHub([QX]))
    device = connect(engine, hub)
    assert hub.taken
    hub.garbage = b"\0"
    wait_for_device(engine, device["id"], lambda d: d["problem"])
    assert not hub.taken


def test_a_link_hub_warns_of_unknown_parts_and_spares_its_port(engine, bus):
    hub = bus.plug(FakeLinkHub([*[QX] * 8, (0x7E, 0)]))
    device = connect(engine, hub)
    assert "slot 9 (type 7E)" in device["warnings"][0]
    assert "66%" in device["warnings"][1]
    assert segments(device)[-1] == ("Port 1: QX fan 8", 34)
    paint(engine, device["id"], RED)
    hub.wait_for([(168, 0, 0)] * 272)


def test_aura_names_its_zones_and_a_header_that_it_lacks(engine, bus):
    board = bus.plug(FakeAura("0b05:19af", {4: 5, 1: 12}, headers=2))
    device = connect(engine, board, channel_2="ring 12")
    assert device["firmware"] == "AULA3-AR32-0207"
    assert segments(device) == [
        ("Board: LEDs", 3),
        ("Board: 12 V header 1", 1),
        ("Board: 12 V header 2", 1),
        ("Header 2: ring", 12),
    ]
    assert board.taken == {4, 1}
    engine.call("update_device", device=device["id"], config={"channel_3": "9"})
    device = wait_for_device(engine, device["id"], lambda d: d["problem"])
    assert "no addressable header 3" in device["problem"]


def test_nzxt_warns_of_what_it_cannot_place_and_can_be_told(engine, bus):
    fake = bus.plug(FakeHue2("1e71:2006", {0: 20, 1: 36}, [[0x0B, 0x7E], [0x13] * 3]))
    device = connect(engine, fake)
    assert device["led_count"] == 44
    assert "code 7E" in device["warnings"][0]
    assert "more than 40 LEDs" in device["warnings"][1]
    engine.call("update_device", device=device["id"], config={"channel_1": "Aer, 12"})
    wait_for_device(engine, device["id"], lambda d: d["led_count"] == 56)
    fake.wait_for(paint_each_led(engine, device["id"]))


def test_nzxt_agrees_with_liquidctl(engine, bus):
    fake = bus.plug(FakeHue2("1e71:2002", {1: 40}, [[], [0x04] * 4]))
    written = []
    handle = SimpleNamespace(
        write=lambda data: fake.on_write(bytes(data)),
        read=lambda _size: list(fake.answers.get_nowait()),
        clear_enqueued_reports=fake.answers.queue.clear,
        path=b"",
    )
    oracle = SmartDevice2(handle, "Ambient", speed_channel_count=0, color_channel_count=2)
    facts = {name: str(value) for name, value, _ in oracle.initialize()}
    assert facts["LED 2 accessory 4"] == "HUE 2 LED Strip 300 mm"
    device = connect(engine, fake)
    assert (device["firmware"], device["segments"]) == (facts["Firmware version"], 4)
    colors = paint_each_led(engine, device["id"])
    fake.wait_for(colors)
    handle.write = lambda data: written.append(bytes(data))
    oracle.set_color("led2", "super-fixed", colors)
    *_, first, second, show = written
    assert {first, second} <= set(fake.reports)
    ours = next(report for report in fake.reports if report[1] == 0xA0)
    assert [at for at in range(64) if ours[at] != show[at]] == [7, 10], "where we follow OpenRGB"


def test_a_uni_hub_is_written_only_on_change_and_slowly(engine, bus):
    hub = bus.plug(FakeUniHub("0cf2:a103", [1], product="LianLi-UNI FAN-SL V2-v0.5"))
    device = connect(engine, hub, fans_1=1)
    assert device["firmware"] == "0.5"
    paint(engine, device["id"], (255, 255, 255))
    hub.wait_for([(153, 153, 153)] * 16)
    wait_until(lambda: hub.reports[-1][2] == 0x01)
    before = len(hub.reports)
    time.sleep(1.2)
    assert len(hub.reports) == before
    started = time.monotonic()
    engine.call("set_light", device=device["id"], effect="rainbow")
    wait_until(lambda: len(hub.reports) >= before + 3 * 4, 15)
    assert time.monotonic() - started > 1.4


def test_an_al_hub_with_the_old_firmware_is_not_written_to(engine, bus):
    hub = bus.plug(FakeUniHub("0cf2:a101", [1], product="LianLi-UNI FAN-AL-v1.0"))
    device = wait_for_device(engine, add(engine, hub, fans_1=1), lambda d: d["problem"])
    assert ("firmware 1.0" in device["problem"], hub.reports) == (True, [])


def test_nollies_are_told_once_what_they_must_know(engine, bus):
    small = bus.plug(FakeNollie("16d2:1f11", {0: 300}, 30))
    large = bus.plug(FakeLargeNollie("3061:4714", {25: 27}))
    connect(engine, small, channel_1="300")
    connect(engine, large, channel_1="none", channel_23="27")
    assert (small.lengths, large.gpu_switch) == ([300], 1)
