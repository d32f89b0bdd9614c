import socket
import statistics
import time
from itertools import pairwise

import pytest

from tests.engine.helpers import RED, has, hidden, is_colorful
from tests.support.ddp import DdpSink
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled, loopback_address


def state_of(engine, name):
    return next(d["state"] for d in engine.call("get_devices")["devices"] if d["name"] == name)


def test_get_devices_filters(engine, desk):
    engine.call("add_device", driver="virtual", name="Spare", config={"led_count": 5})
    engine.call("update_device", device="Spare", released=True)
    reply = engine.call("get_devices")
    assert reply["summary"] == {"total": 2, "connected": 1, "total_leds": 17}
    assert engine.call("get_status")["devices"] == reply["summary"]
    device = reply["devices"][0]
    has(device, "id name vendor family led_count")
    has(device["origin"], "driver_id backend_id")
    has(device["presentation"], "label")
    assert (device["transport"], device["origin"]["transport"], device["segments"]) == (
        "network",
        "network",
        1,
    )

    def names(**filters):
        return [each["name"] for each in engine.call("get_devices", **filters)["devices"]]

    assert (
        names(status="connected") == names(driver_id="DDP") == names(backend_id="ddp") == ["Desk"]
    )
    assert names(status="disconnected") == ["Spare"]
    assert names(status="connected", driver_id="virtual") == []
    assert state_of(engine, "Spare") == "Disabled"
    assert hidden(engine.call("get_status")) == {"Spare": "released"}


@pytest.mark.parametrize(
    ("led_count", "sizes"), [(480, [1440]), (481, [1440, 3]), (961, [1440, 1440, 3])]
)
def test_ddp_packets(engine, add_strip, led_count, sizes):
    sink = add_strip("Long", led_count)
    engine.call("set_color", color="red")
    assert len(sink.wait_for_color(RED)) == led_count
    engine.call("set_effect", query="rainbow")
    sink.next_frames(20)
    engine.stop()
    packets = list(sink.packets)
    frames = [packets[start : start + len(sizes)] for start in range(0, len(packets), len(sizes))]
    for number, frame in enumerate(frames[:20]):
        for index, (packet, size) in enumerate(zip(frame, sizes, strict=True)):
            flags = 0x41 if index == len(sizes) - 1 else 0x40
            header = (
                bytes([flags, number % 15 + 1, 0x0B, 1])
                + (index * 1440).to_bytes(4)
                + size.to_bytes(2)
            )
            assert (packet[:10], len(packet)) == (header, 10 + size)


def test_each_led_gets_its_own_color_across_packets(engine, add_strip):
    long, short = add_strip("Long", 1000), add_strip("Short", 200)
    engine.call("set_effect", query="rainbow", controls={"speed": 0})
    # Every fifth LED of the long strip lies where one of the short strip does.
    assert long.wait_for(is_colorful)[2::5] == short.wait_for(is_colorful)


def test_an_absent_receiver_is_reported_once_and_joins_unaided(engine, desk):
    with socket.socket(type=socket.SOCK_DGRAM) as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
    config = {"host": "127.0.0.1", "port": port, "led_count": 4}
    engine.call("add_device", driver="ddp", name="Porch", config=config)
    engine.call("set_effect", query="rainbow")
    wait_until(lambda: state_of(engine, "Porch") == "Reconnecting")
    assert hidden(engine.call("get_status")) == {"Porch": "unreachable"}
    checks = {check["name"]: check for check in engine.call("diagnose")["checks"]}
    assert checks["output_queues"]["status"] == checks["led_freshness"]["status"] == "fail"
    assert "Porch" in checks["output_queues"]["detail"]
    time.sleep(2)
    assert is_colorful(desk.next_frames(10)[-1])
    with DdpSink(port=port) as porch:
        porch.wait_for(is_colorful)
        wait_until(lambda: state_of(engine, "Porch") == "Active", 10)
    assert engine.log.count("Porch is not reachable") == 1


def test_changing_the_address_moves_the_stream_and_keeps_the_id(engine, desk):
    engine.call("set_color", color="red")
    with DdpSink() as moved:
        device = engine.call(
            "update_device", device="Desk", name="Bench", config={"port": moved.port}
        )["device"]
        assert (device["id"], device["name"], device["led_count"]) == (desk.id, "Bench", 12)
        moved.wait_for_color(RED)
        count = len(desk.frames)
        moved.next_frames(2)
        assert len(desk.frames) == count


def test_two_devices_on_one_address_are_pointed_out(engine, desk):
    config = {"host": desk.host, "port": desk.port, "led_count": 4}
    engine.call("add_device", driver="ddp", name="Copy", config=config)
    (check,) = [c for c in engine.call("diagnose")["checks"] if c["name"] == "registry"]
    assert check["status"] == "warning"
    assert "Desk and Copy" in check["detail"]


def test_a_dead_device_and_a_slow_one_hold_up_none_of_twenty_and_both_join(engine, add_strip):
    strips = [add_strip(f"Strip {number}", 30) for number in range(18)]
    host = loopback_address()
    with socket.create_server((host, 0)) as reserved:
        port = reserved.getsockname()[1]
    engine.call("set_effect", query="rainbow")
    with FakeWled("Slow", delay=3) as slow:
        engine.call("add_device", driver="wled", config={"host": host, "port": port})
        engine.call("add_device", driver="wled", config=slow.config)
        starts = [len(strip.frames) for strip in strips]
        strips[0].next_frames(240)
        assert not slow.sink.frames
        for strip, start in zip(strips, starts, strict=True):
            gaps = [b - a for a, b in pairwise(strip.times[start:])]
            # A busy test machine stalls now and then, so the usual gap is what counts.
            assert statistics.median(gaps) == pytest.approx(1 / 60, rel=0.15)
            assert max(gaps) < 1
        assert engine.call("get_status")["fps"]["target"] == 60
        with FakeWled("Dead", host=host, port=port) as revived:
            revived.sink.wait_for(is_colorful, 10)
            slow.sink.wait_for(is_colorful, 20)
    assert engine.log.count(f"{host} is not reachable") == 1
