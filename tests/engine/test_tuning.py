"""The settings that every driver shares, and the DDP receiver that paints the test pictures."""

import socket
import struct
import time
from itertools import pairwise

import pytest

from hypercolor_engine.devices.pacer import Outcome, Pacer
from tests.engine.helpers import BLACK, BLUE, RED, blamed, is_colorful, refusal
from tests.support.engine import EngineProcess
from tests.support.patterns import distinct_colors, paint_each_led, send_ddp


@pytest.mark.parametrize(
    ("settings", "rgbw", "pixel"),
    [
        ({}, False, (255, 56, 12)),
        ({"trim": 50}, False, (55, 12, 3)),
        ({"white_balance": [0.6, 1, 0]}, False, (153, 56, 0)),
        ({"gamma": 1}, False, (255, 128, 64)),
        ({"channel_order": "GBR"}, False, (56, 12, 255)),
        ({}, True, (243, 44, 0, 12)),
        ({"channel_order": "GRB"}, True, (44, 243, 0, 12)),
        ({"channel_order": "WBRG"}, True, (12, 0, 243, 44)),
    ],
)
def test_corrections(engine, add_strip, desk, settings, rgbw, pixel):
    strip = add_strip("Tuned", rgbw=rgbw)
    reply = engine.call("update_device", device="Tuned", settings=settings)
    assert settings.items() <= reply["device"]["settings"].items()
    engine.call("set_color", color="#ff8040")
    strip.wait_for_color(pixel)
    desk.wait_for_color((255, 56, 12))


def test_the_power_cap_scales_the_whole_frame_and_only_when_it_must(engine, add_strip):
    strip = add_strip("Long", 300)
    engine.call("update_device", device="Long", settings={"max_amps": 2})

    def amps(pixels):
        return (sum(map(sum, pixels)) / 255 * 20 + 300) / 1000

    for look in ({"color": "white"}, {"color": "#ff8000"}, {"effect": "rainbow"}):
        engine.call("set_light", **look)
        assert 1.9 < amps(strip.next_frames(2)[-1]) <= 2
    engine.call("set_color", color="#400000")
    strip.wait_for_color((12, 0, 0))
    assert max(map(amps, strip.frames)) <= 2


def test_each_of_several_devices_has_its_own_power_cap(engine, add_strip):
    caps = {"First": 1.3, "Ample": 9, "Free": 0, "Last": 2.3}
    strips = [add_strip(name, 100) for name in caps]
    for name, amps in caps.items():
        engine.call("update_device", device=name, settings={"max_amps": amps})
    engine.call("set_color", color="white")
    # A hundred LEDs draw 0.1 A when dark, and 6 A more at full white.
    for strip, most in zip(strips, (255 * 12 // 60, 255, 255, 255 * 22 // 60), strict=True):
        strip.wait_for(lambda pixels, most=most: most - 1 <= min(min(pixels)) <= most)


def test_reversing_keeps_through_a_restart_and_other_changes(engine, desk):
    colors = paint_each_led(engine, desk.id)
    desk.wait_for(lambda pixels: pixels == colors)
    engine.call("update_device", device="Desk", settings={"reversed": True})
    desk.wait_for(lambda pixels: pixels == colors[::-1])
    engine.stop()
    engine.start()
    assert engine.call("update_device", device="Desk", settings={"trim": 9})["device"]["settings"][
        "reversed"
    ]


def test_a_frame_rate_cap_slows_that_device_alone_and_loses_no_last_change(engine, desk, shelf):
    engine.call("update_device", device="Desk", settings={"max_fps": 5})
    engine.call("set_effect", query="rainbow")
    desk.wait_for(is_colorful)
    slow, fast = len(desk.frames), len(shelf.frames)
    desk.next_frames(6)
    assert len(shelf.frames) - fast > 4 * (len(desk.frames) - slow)
    engine.call("set_color", color="red")
    engine.call("set_color", color="blue")
    desk.wait_for_color(BLUE)
    desk.next_frames(3)
    assert max(b - a for a, b in pairwise(desk.times[slow:])) < 1


@pytest.mark.parametrize("fps", [1, 10, 25, 30, 44])
def test_the_pacer_meets_its_rate(fps):
    pacer = Pacer(fps, 0)
    frames = [(tick / 60, memoryview(struct.pack("i", tick))) for tick in range(600)]
    sent = [now for now, frame in frames if pacer.refusal(frame, now, urgent=False) is None]
    assert fps * 10 * 0.97 <= len(sent) <= fps * 10 + 1


def test_the_pacer_holds_a_change_skips_a_repeat_and_hurries_black():
    pacer, lit, dark = Pacer(10, 5), memoryview(b"\1"), memoryview(b"\0")
    offers = [
        (lit, 0, False),
        (dark, 0.01, False),
        (dark, 0.02, True),
        (dark, 4, True),
        (dark, 6, True),
    ]
    answers = [pacer.refusal(frame, now, urgent=urgent) for frame, now, urgent in offers]
    assert answers == [None, Outcome.HELD, None, Outcome.DONE, None]


def test_a_wrong_setting_is_refused_with_the_reason(engine, desk):
    for key, value in [
        ("trim", 0),
        ("white_balance", [1, 1]),
        ("channel_order", "RRG"),
        ("channel_order", "GRBW"),
        ("max_amps", 0.01),
        ("max_fps", 61),
        ("speed", 1),
    ]:
        assert (
            blamed(engine, "update_device", device="Desk", settings={key: value})
            == f"settings.{key}"
        )


def listen(engine, **options):
    return engine.call("set_ddp_receiver", enabled=True, host="127.0.0.1", port=0, **options)[
        "port"
    ]


def test_one_engine_paints_another_s_devices(engine, desk, tmp_path):
    assert not engine.call("get_status")["inputs"]["sources"]
    port = listen(engine, timeout_s=1.5)
    engine.call("set_effect", query="ddp_input", controls={"rows": 30})
    with EngineProcess(tmp_path / "sender") as sender:
        config = {"host": "127.0.0.1", "port": port, "led_count": 1200, "rows": 30}
        sender.call("add_device", driver="ddp", config=config)
        sender.call("set_color", color="#ff8040")
        right = {"anchor": {"x": 0.75, "y": 0.5}, "scale": [0.5, 1]}
        sender.call("add_layer", zone="Primary", color="blue", transform=right)
        desk.wait_for(lambda pixels: pixels == [(255, 56, 12)] * 6 + [BLUE] * 6)
        assert engine.call("get_status")["inputs"]["sources"][0]["freshness"] == "fresh"
    desk.wait_for_color(BLACK)
    engine.stop()
    engine.start()
    send_ddp(port, [RED])
    desk.wait_for_color(RED)
    engine.call("set_ddp_receiver", enabled=False)
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", port))


def test_every_byte_arrives_across_packets_and_devices(engine, desk, add_strip):
    long = add_strip("Long", 1000)
    colors = paint_each_led(engine, long.id)
    assert len(set(colors)) == 1000
    long.wait_for(lambda pixels: pixels == colors)


def test_the_receiver_ignores_nonsense_and_strangers(engine, desk):
    port = listen(engine, timeout_s=0, sender="127.0.0.1")
    engine.call("set_effect", query="ddp_input", controls={"mapping": "LED by LED"})
    send_ddp(port, distinct_colors(5))
    expected = distinct_colors(5) + [BLACK] * 7
    desk.wait_for(lambda pixels: pixels == expected)

    def packet(flags=0x41, kind=0x0B, display=1, start=0, length=3, data=b"\xff\xff\xff"):
        return struct.pack(">BBBBIH", flags, 0, kind, display, start, length) + data

    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(type=socket.SOCK_DGRAM) as stranger,
    ):
        stranger.bind(("127.0.0.2", 0))
        stranger.sendto(packet(), ("127.0.0.1", port))
        for nonsense in (
            b"",
            b"A",
            packet(0x81),
            packet(0x43),
            packet(display=250),
            packet(length=9),
            packet(start=2**32 - 1),
        ):
            udp.sendto(nonsense, ("127.0.0.1", port))
        time.sleep(0.3)
        assert desk.pixels == expected
        udp.sendto(
            packet(0x51, 0x1B, length=4, data=bytes([9, 9, 9, 9, 200, 0, 0, 100])),
            ("127.0.0.1", port),
        )
        desk.wait_for(lambda pixels: pixels[0] == (255, 100, 100))


def test_a_busy_port_is_refused(engine, desk):
    error = refusal(engine, "set_ddp_receiver", enabled=True, host="127.0.0.1", port=desk.port)
    assert "in use" in error["message"]
    assert not engine.call("get_status")["inputs"]["sources"]
