import socket
import time
from itertools import chain, pairwise

import pytest
import sacn
from stupidArtnet import StupidArtnetServer

from hypercolor_engine.commands.device_setup import configure
from tests.engine.helpers import blamed, refusal
from tests.support.dmx import DmxSink, FakeNode, poll_reply
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until
from tests.support.wled import loopback_address

both = pytest.mark.parametrize("driver", ["e131", "artnet"])
RED = b"\xff\0\0"


def add(engine, driver, sink, **config):
    config = {"host": sink.host, "port": sink.port, "universe": 1, "led_count": 2} | config
    return engine.call("add_device", driver=driver, config=config)["device"]["id"]


def flat(colors):
    return bytes(chain.from_iterable(colors))


def with_white(color):
    return (*(channel - min(color) for channel in color), min(color))


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        return udp.getsockname()[1]


@both
def test_every_led_reaches_its_channel(engine, driver):
    for config, sizes in [
        ({"led_count": 1}, [3]),
        ({"led_count": 170}, [510]),
        ({"led_count": 171}, [510, 3]),
        ({"led_count": 342, "rows": 18, "universe": 255}, [510, 510, 6]),
        ({"led_count": 128, "rgbw": True}, [512]),
        ({"led_count": 129, "rgbw": True}, [512, 4]),
        ({"led_count": 342, "universe_size": 512}, [512, 512, 2]),
        ({"led_count": 171, "start_channel": 3}, [510, 3]),
        ({"led_count": 171, "start_channel": 5}, [507, 6]),
        ({"led_count": 171, "start_channel": 5, "universe_size": 510}, [506, 7]),
    ]:
        with DmxSink(driver) as sink:
            device = add(engine, driver, sink, **config)
            colors = paint_each_led(engine, device)
            rest = flat(map(with_white, colors) if "rgbw" in config else colors)
            expected, lead = {}, bytes(config.get("start_channel", 1) - 1)
            for universe, size in enumerate(sizes, config.get("universe", 1)):
                channels, rest, lead = lead + rest[:size], rest[size:], b""
                expected[universe] = channels + bytes(len(channels) % 2 * (driver == "artnet"))
            assert not rest
            sink.wait_for(expected)
            engine.call("remove_device", device=device)


def test_the_sacn_library_hears_the_stream_and_its_end(engine):
    port, packets, changes = free_port(), {}, []
    receiver = sacn.sACNreceiver(bind_port=port)
    receiver.register_listener("availability", lambda **change: changes.append(change["changed"]))
    for universe in (1, 2):
        receiver.register_listener(
            "universe", lambda packet: packets.update({packet.universe: packet}), universe=universe
        )
    receiver.start()
    try:
        config = {"host": "127.0.0.1", "port": port, "led_count": 200, "priority": 150}
        device = engine.call("add_device", driver="e131", config=config)["device"]["id"]
        data = flat(paint_each_led(engine, device))
        expected = {1: data[:510].ljust(512, b"\0"), 2: data[510:].ljust(512, b"\0")}
        wait_until(lambda: {k: bytes(p.dmxData) for k, p in packets.copy().items()} == expected)
        assert (packets[1].priority, packets[1].sourceName) == (150, "Hypercolor")
        engine.call("remove_device", device=device)
        wait_until(lambda: changes.count("timeout") == 6)
    finally:
        receiver.stop()


def test_a_full_universe_is_what_the_sacn_library_would_send(engine):
    with DmxSink("e131") as sink:
        add(engine, "e131", sink, led_count=128, rgbw=True, universe=63999)
        engine.call("set_color", color="red")
        sink.wait_for({63999: b"\xff\0\0\0" * 128})
    ours = sink.packets[-1]
    theirs = sacn.DataPacket(tuple(ours.raw[22:38]), "Hypercolor", 63999, tuple(ours.channels))
    theirs.sequence = ours.sequence
    assert ours.raw == bytes(theirs.getBytes())


def test_the_artnet_library_hears_the_stream_across_a_restart(engine):
    server = StupidArtnetServer(free_port())
    listeners = [server.register_listener(universe) for universe in (0, 1)]

    def heard():
        return flat(map(server.get_buffer, listeners))

    config = {"host": "127.0.0.1", "port": server.port, "led_count": 200}
    device = engine.call("add_device", driver="artnet", config=config)["device"]["id"]
    data = flat(paint_each_led(engine, device))
    wait_until(lambda: heard() == data)
    engine.call("set_effect", query="rainbow")
    wait_until(lambda: 40 < server.listeners[0]["sequence"] < 120, 10)
    engine.call("set_color", color="red")
    engine.stop()
    engine.start()
    engine.call("set_color", color="blue")
    wait_until(lambda: heard() == b"\0\0\xff" * 200)
    server.close()


@pytest.mark.parametrize(("driver", "after_255"), [("e131", 0), ("artnet", 1)])
async def test_sequence_numbers_count_frames_and_wrap(driver, after_255):
    with DmxSink(driver) as sink:
        config = {"host": sink.host, "port": sink.port, "universe": 7, "led_count": 171}
        stream = configure(driver, config)
        await stream.open(stream.declared())
        for frame in range(1, 259):
            stream.send(memoryview(RED * 171))
            if frame % 43 == 0:
                wait_until(lambda: len(sink.packets) == 2 * frame)  # noqa: B023
        await stream.close()
    for universe in (7, 8):
        numbers = [packet.sequence for packet in sink.packets if packet.universe == universe]
        assert numbers == [*range(256), after_255, after_255 + 1]


@both
def test_devices_share_a_host_but_never_a_universe(engine, driver):
    with DmxSink(driver) as sink:
        first = add(engine, driver, sink, led_count=172)
        second = add(engine, driver, sink, universe=3)
        engine.call("set_color", color="red")
        engine.call("set_light", device="127.0.0.1 universe 3", color="blue")
        sink.wait_for({1: RED * 170, 2: RED * 2, 3: b"\0\0\xff" * 2})
        config = {"host": sink.host, "port": sink.port, "universe": 2, "led_count": 1}
        for error in (
            refusal(engine, "add_device", driver=driver, config=config),
            refusal(engine, "update_device", device=second, config={"universe": 2}),
        ):
            assert "universe 2 at 127.0.0.1" in error["message"]
        growing = refusal(engine, "update_device", device=first, config={"led_count": 341})
        assert "universe 3 at" in growing["message"]
        engine.call("update_device", device=first, config={"led_count": 170})
        sink.wait_for({1: RED * 170, 2: bytes(6), 3: b"\0\0\xff" * 2})


@pytest.mark.parametrize(("driver", "goodbyes"), [("e131", 3), ("artnet", 0)])
def test_release_ends_with_black_and_a_goodbye(engine, driver, goodbyes):
    with DmxSink(driver) as sink:
        device = add(engine, driver, sink)
        engine.call("set_color", color="red")
        sink.wait_for({1: RED * 2})
        lit = len(sink.packets)
        engine.call("update_device", device=device, released=True)
        sink.wait_for({1: bytes(6)})
        engine.call("set_effect", query="rainbow")
        time.sleep(0.6)
        ending = [(p.channels, p.terminated) for p in sink.packets[lit:] if p.channels != RED * 2]
        assert ending == [(bytes(6), False)] + [(bytes(6), True)] * goodbyes
        engine.call("set_color", color="red")
        engine.call("update_device", device=device, released=False)
        sink.wait_for({1: RED * 2})
        assert not sink.packets[-1].terminated
        assert all(b.sequence == a.sequence + 1 for a, b in pairwise(sink.packets))


def test_a_stop_leaves_off_dark_and_a_restart_is_the_same_sender(engine):
    with DmxSink("e131") as fading, DmxSink("e131") as lit:
        device = add(engine, "e131", fading)
        add(engine, "e131", lit)
        engine.call("set_color", color="red")
        fading.wait_for({1: RED * 2})
        engine.call("set_light", device=device, on=False, transition_s=60)
        engine.stop()
        fading.wait_for({1: bytes(6)})
        assert lit.universes == {1: RED * 2}
        before = len(lit.packets)
        engine.start()
        wait_until(lambda: len(lit.packets) > before + 1)
        assert len({packet.raw[22:38] for packet in lit.packets}) == 1
        assert not any(packet.terminated for packet in lit.packets + fading.packets)


def test_an_absent_receiver_is_reported_and_joins_unaided(engine):
    def state():
        return engine.call("get_devices")["devices"][0]["state"]

    config = {"host": loopback_address(), "port": 15568, "universe": 1, "led_count": 2}
    engine.call("add_device", driver="e131", config=config)
    engine.call("set_color", color="red")
    wait_until(lambda: state() == "Reconnecting", 10)
    with DmxSink("e131", config["host"], config["port"]) as sink:
        sink.wait_for({1: RED * 2})
        wait_until(lambda: state() == "Active", 10)


def test_multicast_and_broadcast_reach_their_groups(usb_engine):
    engine, port = usb_engine, free_port()
    with (
        DmxSink("e131", "239.255.0.255", port) as first,
        DmxSink("e131", "239.255.1.0", port) as second,
        DmxSink("artnet", "127.255.255.255") as everyone,
    ):
        for sink in (first, second):
            group = socket.inet_aton(sink.host) + socket.inet_aton("127.0.0.1")
            sink.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
        config = {"multicast": True, "port": port, "universe": 255, "led_count": 171}
        engine.call("add_device", driver="e131", config=config)
        add(engine, "artnet", everyone)
        engine.call("set_color", color="red")
        first.wait_for({255: RED * 170})
        second.wait_for({256: RED})
        everyone.wait_for({1: RED * 2})


def test_a_node_is_found_by_broadcast_and_adopted(usb_engine):
    host = loopback_address()
    replies = [
        b"Art-Net\0\0\x21 cut short",
        b"\xff" * 300,
        poll_reply(b"Roof \xff\n", 1, 2, outputs=[8, 9]),
        poll_reply(b"Roof \xff\n", 1, 2, outputs=[4, 3], inputs=[1]),
    ]

    def found():
        finds = usb_engine.call("discover_devices", driver="artnet")["found"]
        return [each for each in finds if each["config"]["host"] == host]

    with FakeNode([], host) as node, FakeNode(replies, "127.255.255.255") as ear:
        ear.answer_from = node.socket
        (find,) = wait_until(found, 20)
        assert (find["name"], find["needs"]) == ("Roof \ufffd", ["led_count"])
        assert find["config"] == {"host": host, "port": 6454, "universe": 0x123}
        usb_engine.call("add_device", driver="artnet", config=find["config"] | {"led_count": 9})
        assert not found()


def test_a_console_is_not_listed_as_a_node(engine):
    with FakeNode([poll_reply(b"Desk", inputs=[0])], loopback_address(), 16454) as console:
        reply = engine.call("discover_devices", driver="artnet", host=console.host, port=16454)
        assert reply == {"found": [], "problems": {}}
        console.replies = [poll_reply(b"Node", outputs=[0])]
        reply = engine.call("discover_devices", driver="artnet", host=console.host, port=16454)
        assert [find["name"] for find in reply["found"]] == ["Node"]


def test_wrong_settings_are_refused_by_name(engine):
    for driver, config, key in [
        ("e131", {"universe": 0}, "universe"),
        ("e131", {"universe": 63999}, "universe"),
        ("artnet", {"universe": 32767}, "universe"),
        ("e131", {"priority": 201}, "priority"),
        ("artnet", {"priority": 1}, "priority"),
        ("e131", {"start_channel": 511}, "start_channel"),
        ("artnet", {"start_channel": 301, "universe_size": 300}, "start_channel"),
        ("artnet", {"universe_size": 513}, "universe_size"),
        ("artnet", {"rows": 7}, "rows"),
    ]:
        config |= {"host": "127.0.0.1", "led_count": 200}
        assert blamed(engine, "add_device", driver=driver, config=config) == f"config.{key}"
    assert blamed(engine, "add_device", driver="e131", config={"led_count": 1}) == "config.host"
    assert engine.call("get_devices")["devices"] == []
