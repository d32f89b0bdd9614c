import asyncio
import json
import random
import struct
import time

import pytest
from openrgb import OpenRGBClient
from openrgb.utils import RGBColor

from hypercolor_engine.devices.driver import DeviceError
from hypercolor_engine.devices.drivers.openrgb.controller import read_controller, read_listing
from hypercolor_engine.devices.drivers.openrgb.driver import OpenRgb
from hypercolor_engine.devices.drivers.openrgb.shapes import controller_hardware
from tests.engine.helpers import BLACK, BLUE, RED, blamed, refusal
from tests.support.controllers import device_of
from tests.support.devices import places, problem_of
from tests.support.openrgb import GAP, PER_LED, SAVES_ITSELF, Controller, FakeOpenRgb, Zone
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until


def keyboard():
    keys = Zone("Keys", 6, [[2, GAP, 1, 0], [3, 4, 4, GAP]])
    return Controller("Tastatur ü", keys, Zone("Unused", 0), Zone("Edge", 4), serial=" K1 ")


def discover(engine, server):
    reply = engine.call("discover_devices", driver="openrgb", host="127.0.0.1", port=server.port)
    return reply["found"]


def add(engine, server, name, **config):
    config |= {"port": server.port, "controller": name}
    return engine.call("add_device", driver="openrgb", config=config)["device"]["id"]


def shows(controller, color, timeout=5):
    wait_until(lambda: set(controller.shown) == {color}, timeout, lambda: controller.shown)


def light_up(engine, server, controller):
    device = add(engine, server, controller.name)
    engine.call("set_color", color="red")
    shows(controller, RED)
    return device


@pytest.mark.parametrize("version", [0, 1, 2, 3, 4, 6])
def test_openrgb_python_reads_the_same_server_and_writes_the_same_bytes(engine, version):
    with FakeOpenRgb(Controller("RAM"), board := keyboard(), version=version) as server:
        found = discover(engine, server)[1]
        device = engine.call("add_device", driver="openrgb", config=found["config"])["device"]
        assert device["hardware_id"] == found["hardware_id"]
        colors = paint_each_led(engine, device["id"])
        wait_until(lambda: board.shown == colors)
        ours = [server.writes[0], server.writes[-1]]
        engine.call("remove_device", device=device["id"])
        wait_until(lambda: board.shown == "Rainbow" and not server.connections)
        ours.append(server.writes[-1])

        server.writes.clear()
        server.tells_version = True  # openrgb-python takes version 0's silence for a disconnection.
        client = OpenRGBClient("127.0.0.1", server.port)
        theirs = client.devices[1]
        assert (theirs.name, len(theirs.leds)) == (device["name"], device["led_count"])
        assert theirs.metadata.vendor == found["config"].get("vendor")
        assert theirs.zones[0].matrix_map == [[2, None, 1, 0], [3, 4, 4, None]]
        theirs.set_mode("Direct")
        theirs.set_colors([RGBColor(*color) for color in colors])
        theirs.set_mode("Rainbow")
        client.disconnect()
        assert server.writes == ours


def test_zones_become_segments_and_matrix_maps_shapes(engine):
    fans = Zone("Header", 900, segments=(("Fan 1", 0, 400), ("Fan 2", 400, 500)))
    panel = Controller("Panel", Zone("All", 6, [[0, 1, 2], [3, 4, 5]]))
    with FakeOpenRgb(keyboard(), hub := Controller("Hub", fans), panel) as server:
        server.trickles = True
        board, fan_hub, _ = (add(engine, server, each.name) for each in server.controllers)
        wait_until(lambda: len(engine.call("get_layout")["zones"]) == 3)
        segments = [device_of(engine, each)["segment_list"] for each in (board, fan_hub)]
        assert [[tuple(each.values()) for each in listed] for listed in segments] == [
            [("Keys", 0, 6), ("Edge", 6, 4)],
            [("Fan 1", 0, 400), ("Fan 2", 400, 500)],
        ]
        points = places(engine, board)
        points -= points[2]
        keys = [[3, 0], [2, 0], [0, 0], [0, 1], [1.5, 1], [1.5, 2]]
        assert (points / points[3, 1]).round(2).tolist() == [*keys, *([x, 3] for x in range(4))]
        topology = engine.call("get_layout")["zones"][2]["topology"]
        assert (topology["type"], topology["width"], topology["height"]) == ("matrix", 3, 2)
        colors = paint_each_led(engine, fan_hub)
        wait_until(lambda: hub.shown == colors)


def test_a_zone_without_a_name_gets_one_and_an_export_without_it_can_be_imported(engine):
    with FakeOpenRgb(hub := Controller("Hub", Zone("Fan", 3), Zone("", 2))) as server:
        device = device_of(engine, light_up(engine, server, hub))
    assert [each["name"] for each in device["segment_list"]] == ["Fan", "Zone 2"]
    content = json.dumps(engine.call("export_setup")).replace("Zone 2", "")
    assert not engine.call("import_layout", filename="a.json", content=content)["can_apply"]


def test_discovery_changes_nothing_and_flags_twins(engine):
    sticks = [Controller("RAM", location=f"I2C: 0x7{n}") for n in (1, 0)]
    mice = [Controller("Mouse", serial=serial) for serial in "AB"]
    with FakeOpenRgb(*sticks, *mice) as server, FakeOpenRgb(Controller("RAM")) as other_pc:
        found = discover(engine, server)
        assert [each["name"] for each in found] == ["RAM 2", "RAM", "Mouse", "Mouse"]
        assert [bool(each["warning"]) for each in found] == [True, True, False, False]
        assert server.writes == []
        assert (
            "several of that name"
            in refusal(
                engine,
                "probe_device",
                driver="openrgb",
                config={"port": server.port, "controller": "Mouse"},
            )["message"]
        )

        added = [engine.call("add_device", driver="openrgb", config=f["config"]) for f in found]
        second_stick = added[0]["device"]["id"]
        wait_until(lambda: device_of(engine, second_stick)["warnings"] == [found[0]["warning"]])
        assert discover(engine, server) == []
        again = {"port": server.port, "controller": "RAM"}
        assert "already" in refusal(engine, "add_device", driver="openrgb", config=again)["message"]
        light_up(engine, other_pc, other_pc.controllers[0])
        engine.call("set_light", device=second_stick, on=False)
        shows(sticks[0], BLACK)
        for controller in (sticks[1], *mice):
            shows(controller, RED)


def test_without_a_host_this_computer_is_asked_and_may_have_no_server(engine):
    with FakeOpenRgb(Controller("RAM")) as server:
        (found,) = asyncio.run(OpenRgb.discover(None, server.port))
    assert found.config["host"] == "127.0.0.1"
    assert asyncio.run(OpenRgb.discover(None, server.port)) == ()
    reply = engine.call("discover_devices", driver="openrgb", host="127.0.0.1", port=server.port)
    assert reply["problems"] == {"openrgb": "no OpenRGB server listens there"}
    for key, config in {"controller": {}, "port": {"controller": "RAM", "port": 0}}.items():
        assert blamed(engine, "add_device", driver="openrgb", config=config) == f"config.{key}"


def test_only_a_true_direct_mode_is_streamed_to(engine):
    unfit = [
        Controller("Custom", modes={"Custom": PER_LED, "Static": PER_LED}),
        Controller("Saving", modes={"Direct": PER_LED | SAVES_ITSELF}),
        Controller("Plain", modes={"Direct": 0x40}),
        Controller("Empty", Zone("Header", 0)),
    ]
    with FakeOpenRgb(*unfit) as server:
        warnings = [each["warning"] for each in discover(engine, server)]
        assert ["no Direct mode" in each for each in warnings] == [True, True, True, False]
        devices = [add(engine, server, each.name) for each in unfit]
        engine.call("set_color", color="red")
        assert [problem_of(engine, each) for each in devices] == warnings
        assert server.writes == []


def test_off_stays_dark_through_a_crash_and_release_restores_mode_and_colours(engine):
    with FakeOpenRgb(ram := Controller("RAM")) as server:
        ram.mode = "Static"
        device = light_up(engine, server, ram)
        engine.call("set_light", device=device, on=False)
        shows(ram, BLACK)
        engine.kill()
        shows(ram, BLACK)
        engine.start()
        engine.call("update_device", device=device, released=True)
        wait_until(lambda: ram.shown == "Static" and not server.connections)
        assert ram.colors == [(1, 2, 3)] * 8
        writes = len(server.writes)
        engine.call("set_color", color="blue")
        time.sleep(0.2)
        assert len(server.writes) == writes


def test_a_controller_is_followed_through_changes_of_the_list(engine):
    mouse, other = Controller("Mouse"), Controller("Fan", Zone("Ring", 3))
    with FakeOpenRgb(other, mouse) as server:
        device = light_up(engine, server, mouse)
        mouse.location = "HID: 9"
        server.change_list(mouse, other)
        engine.call("set_color", color="blue")
        shows(mouse, BLUE)
        assert "is not reachable" not in engine.log

        server.change_list(other)
        assert problem_of(engine, device) == "OpenRGB does not list it"
        grown = Controller("Mouse", Zone("Strip", 12))
        server.change_list(other, Controller("Pad"), grown)
        shows(grown, BLUE, timeout=10)
        assert (device_of(engine, device)["led_count"], other.shown) == (12, "Rainbow")


def test_a_list_that_shrinks_between_a_request_and_its_reply_is_read_again(engine):
    with FakeOpenRgb(Controller("Gone"), ram := Controller("RAM")) as server:

        def shrink(number):
            if number == 1:
                server.change_list(ram)

        server.before_describing = shrink
        assert [each["name"] for each in discover(engine, server)] == ["RAM"]


def test_a_resized_zone_and_a_changed_mode_are_noticed_unannounced(engine):
    hub, ram = Controller("Hub"), Controller("RAM")
    with FakeOpenRgb(hub, ram) as server:
        light_up(engine, server, hub)
        light_up(engine, server, ram)
        hub.resize(Zone("Strip", 20))
        ram.mode = "Rainbow"
        wait_until(lambda: (hub.shown, ram.shown) == ([RED] * 20, [RED] * 8), timeout=10)
        assert "is not reachable" not in engine.log


def test_a_stalled_server_that_restarts_in_hardware_mode_is_taken_again(engine):
    with FakeOpenRgb(Controller("RAM"), keyboard()) as asleep:
        light_up(engine, asleep, asleep.controllers[0])
        asleep.stalled = True
        asleep.stop_listening()
        with FakeOpenRgb(keyboard(), ram := Controller("RAM"), port=asleep.port):
            shows(ram, RED, timeout=15)


def test_a_long_sleep_logs_one_line_and_off_is_still_off_after_it(engine):
    # As after a real wake: OpenRGB lists Direct as active, and the hardware is not in it.
    with FakeOpenRgb(ram := Controller("RAM", modes={"Direct": PER_LED})) as server:
        device = light_up(engine, server, ram)
        server.stalled, ram.is_applied, before = True, False, server.accepted
        for tries in (1, 2):
            server.hang_up()
            wait_until(lambda tries=tries: server.accepted >= before + tries, timeout=10)
        wait_until(lambda: "does not answer" in problem_of(engine, device), timeout=10)
        engine.call("set_light", device=device, on=False)
        server.stalled = False
        shows(ram, BLACK, timeout=15)
        wait_until(lambda: device_of(engine, device)["problem"] is None)
        lines = [line for line in engine.log.splitlines() if "RAM" in line]
        assert len([line for line in lines if "is back" not in line]) == 1


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "is not OpenRGB"),
        (b"ORGB" + struct.pack("<3I", 0, 0, 2**32 - 1), "the most is 4194304"),
        (b"ORGB" + struct.pack("<4I", 0, 0, 4, 10**9), "the most is 256"),
    ],
    ids=["other program", "huge reply", "huge count"],
)
def test_nonsense_is_refused_at_once(engine, reply, problem):
    with FakeOpenRgb() as server:
        server.raw_reply = reply
        assert problem in problem_of(engine, add(engine, server, "RAM"))


def test_a_cut_short_description_marks_that_controller_alone(engine):
    nameless, cut, whole = Controller("Nameless"), Controller("Cut"), Controller("Whole")
    nameless.mangle, cut.mangle = (lambda data: data[:11]), (lambda data: data[:-5])
    with FakeOpenRgb(nameless, cut, whole) as server:
        assert [each["name"] for each in discover(engine, server)] == ["Whole"]
        assert "cut short" in problem_of(engine, add(engine, server, "Cut"))
        light_up(engine, server, whole)


def test_a_damaged_description_gives_a_sound_shape_or_a_plain_error():
    whole, chance, outcomes = keyboard().pack(4), random.Random(1), set()
    for _ in range(2000):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.choice([0, 1, 255, chance.randrange(256)])
        try:
            controller = read_controller(read_listing(0, bytes(damaged), 4), 4)
        except DeviceError:
            outcomes.add("refused")
        else:
            points = controller_hardware(controller).shape.points()
            assert len(points) == controller.led_count
            assert ((points >= 0) & (points <= 1)).all()
            outcomes.add("read")
    assert outcomes == {"refused", "read"}
