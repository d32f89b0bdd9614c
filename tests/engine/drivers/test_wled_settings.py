"""Whatever a WLED is set to, its LEDs show the picture, or the user is told why not."""

from contextlib import ExitStack
from itertools import compress, product

import pytest
from wled import WLED, LightCapability

from tests.engine.helpers import BLACK, RED, hidden
from tests.support.patterns import paint_each_led, send_ddp
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled, panel, segment

LETTER = ["####.", "#....", "###..", "#...."]
GREY, GREY_DUTY = (128, 128, 128), (56, 56, 56)


def add(engine, wled):
    return engine.call("add_device", driver="wled", config=wled.config)["device"]["id"]


def health(engine, wled):
    devices = engine.call("get_devices")["devices"]
    return next(device for device in devices if device["config"] == wled.config)


def warnings(engine, wled):
    wait_until(lambda: health(engine, wled)["state"] in ("Active", "Connected"))
    return " ".join(health(engine, wled)["warnings"])


def shows(wled, expected):
    wait_until(lambda: wled.leds() == expected, 15, lambda: sorted(wled.leds().items())[:8])


def paint(engine, wled):
    """Return the colours in the order of the frame."""
    device = add(engine, wled)
    wait_until(lambda: health(engine, wled)["led_count"])
    return paint_each_led(engine, device)


def remove(engine, wled):
    engine.call("remove_device", device=health(engine, wled)["id"])


async def test_the_wled_library_reads_the_stand_in():
    with FakeWled("Panel", matrix=(5, 4), rgbw=True, port=80) as wled:
        wled.rival = ("Hyperion", "127.0.0.9")
        async with WLED(wled.host) as client:
            device = await client.update()
            await client.master(on=False)
    info, (whole,) = device.info, device.state.segments.values()
    assert (info.name, info.mac_address, info.leds.count) == ("Panel", wled.mac, 20)
    assert LightCapability.WHITE_CHANNEL in info.leds.light_capabilities
    assert (info.live, info.live_mode, info.live_ip) == (True, "Hyperion", "127.0.0.9")
    assert (whole.start, whole.stop, device.state.brightness) == (0, 5, 255)
    assert not wled.state["on"]


def test_a_grey_letter_is_the_same_under_every_gamma_and_mapping(engine):
    # The wire starts at the bottom right, and snakes up and down the columns.
    lit_places = {4, 9, 11, 12, 14, 16, 17, 18, 19}
    receiver = engine.call("set_ddp_receiver", enabled=True, host="127.0.0.1", port=0, timeout_s=0)
    for maps, skips_gamma, gamma in product((True, False), (True, False), (1, 2.2, 2.8)):
        with FakeWled(matrix=(5, 4), panels=[panel(5, 4, wiring="brvs")]) as wled:
            wled.realtime |= {"rlm": maps, "no-gc": skips_gamma}
            wled.cfg["light"]["gc"]["col"] = gamma
            device = add(engine, wled)
            assert not warnings(engine, wled)
            controls = {"mapping": "LED by LED", "linear": False}
            engine.call("set_light", device=device, effect="ddp_input", controls=controls)
            send_ddp(receiver["port"], [GREY if dot == "#" else BLACK for dot in "".join(LETTER)])
            shows(wled, {n: GREY_DUTY if n in lit_places else BLACK for n in range(20)})
            remove(engine, wled)


def test_panels_of_every_wiring_are_mapped_when_wled_does_not(engine):
    wirings = ["".join(compress("brvs", flags)) for flags in product((0, 1), repeat=4)]
    panels = [panel(8, 5, 8 * (n // 4), 5 * (3 - n % 4), each) for n, each in enumerate(wirings)]
    for gaps, main_only in [(None, False), (None, True), ([1, 1, -1, 1, 0] * 128, False)]:
        with FakeWled(matrix=(32, 20), panels=panels) as wled:
            wled.realtime |= {"rlm": False, "mso": main_only}
            wled.gaps = gaps
            colors = paint(engine, wled)
            unused = dict.fromkeys(range(512 if gaps else 640), BLACK)
            shows(wled, unused | {place: colors[cell] for cell, place in wled.wiring().items()})
            remove(engine, wled)


def test_each_led_gets_its_colour_across_packets_and_offsets(engine):
    for count, rgbw, offset, address, lost in [
        (480, False, 0, 1, 0),
        (481, False, -7, 1, 0),
        (360, True, 0, 3, 0),
        (361, True, -9, 9, 0),
        (500, False, 0, 10, 3),
        (30, True, 4, 4, 5),
    ]:
        with FakeWled(led_count=count, rgbw=rgbw) as wled:
            wled.realtime |= {"offset": offset, "dmx": {"addr": address}, "en": False}
            colors = paint(engine, wled)
            if rgbw:
                colors = [(*(v - min(color) for v in color), min(color)) for color in colors]
            shows(wled, dict(enumerate(colors[lost:], lost)))
            said = warnings(engine, wled)
            assert f"first {lost} LEDs" in said if lost else not said
            remove(engine, wled)


def test_white_is_not_split_off_when_one_output_has_none(engine):
    with FakeWled(rgbw=True) as wled:
        wled.cfg["hw"]["led"]["ins"].append({"type": 22})
        add(engine, wled)
        engine.call("set_color", color="#ffffff")
        wled.sink.wait_for_color((255, 255, 255))


def test_segments_are_listed_where_they_are_runs(engine):
    with FakeWled() as strip, FakeWled(matrix=(5, 4)) as matrix:
        strip.state["seg"] = [segment(0, 0, 10, n="Left\n"), segment(2, 12, 30)]
        matrix.state["seg"] = [
            segment(0, 0, 2, startY=0, stopY=2),
            segment(1, 0, 5, startY=2, stopY=4, n="Ticker"),
        ]
        for wled, runs in [
            (strip, [("Left", 0, 10), ("Segment 2", 12, 18)]),
            (matrix, [("Ticker", 10, 10)]),
        ]:
            add(engine, wled)
            assert not warnings(engine, wled)
            assert [tuple(run.values()) for run in health(engine, wled)["segment_list"]] == runs


@pytest.mark.parametrize(
    ("matrix", "main", "places"),
    [
        (None, segment(1, 10, 14), [[10], [11], [12], [13]]),
        (None, segment(1, 10, 17, grp=2, spc=1), [[10, 11], [13, 14], [16]]),
        (None, segment(1, 10, 15, mi=True), [[10, 14], [11, 13], [12]]),
        ((5, 4), segment(1, 1, 3, startY=2, stopY=4), [[11], [12], [16], [17]]),
    ],
)
def test_with_main_segment_only_the_rest_is_left_alone(engine, matrix, main, places):
    with FakeWled(matrix=matrix) as wled:
        wled.realtime["mso"] = True
        wled.state |= {"mainseg": 1, "seg": [segment(0, 0, 1), dict(main)]}
        colors = paint(engine, wled)
        shows(wled, {n: color for each, color in zip(places, colors, strict=True) for n in each})
        engine.call("set_light", on=False)
        wait_until(lambda: wled.showing() == "off")
        assert wled.state["on"]
        remove(engine, wled)
        wait_until(lambda: wled.showing() == "preset")
        assert wled.state["seg"] == [segment(0, 0, 1), main]
        assert not any("on" in post for post in wled.posts)


def test_settings_that_no_sender_can_undo_are_named(engine):
    for realtime, state, words in [
        ({}, {"bri": 128}, "dims it to 50%"),
        ({"maxbri": True}, {"bri": 128}, None),
        ({"timeout": 650}, {}, "freeze"),
        ({"timeout": 3}, {}, "drop out"),
        ({"mso": True}, {"seg": [segment(0, 0, 5, stopY=4, bri=9)]}, "main segment dims"),
        ({"mso": True}, {"seg": [segment(0, 0, 5, stopY=4, m12=1)]}, "Expand 1D"),
        ({"mso": True, "rlm": False}, {"seg": [segment(0, 0, 2, stopY=4)]}, "Respect LED maps"),
    ]:
        with FakeWled(matrix=(5, 4)) as wled:
            wled.realtime |= realtime
            wled.state |= state
            add(engine, wled)
            said = warnings(engine, wled)
            assert words in said if words else not said
            remove(engine, wled)


def test_leds_after_a_matrix_are_named(engine):
    with FakeWled(matrix=(5, 4)) as wled:
        wled.info["leds"]["count"] = 27
        add(engine, wled)
        assert "the 7 LEDs after its matrix" in warnings(engine, wled)


def test_what_changes_while_connected_is_noticed(engine):
    names = "curved shifted longer overridden contested shared switched rebooted walled calm"
    with ExitStack() as stack:
        wleds = {name: stack.enter_context(FakeWled(name)) for name in names.split()}
        wleds["rewired"] = rewired = stack.enter_context(
            FakeWled("rewired", matrix=(3, 2), panels=[panel(3, 2, wiring="s")])
        )
        engine.call("set_color", color="#808080")
        colors = paint(engine, rewired)
        snake = dict(enumerate(colors[:3] + colors[:2:-1]))
        shows(rewired, snake)
        for wled in wleds.values():
            if wled is not rewired:
                add(engine, wled)
                shows(wled, dict.fromkeys(range(30), GREY_DUTY))
            assert not warnings(engine, wled)

        wleds["curved"].realtime["no-gc"] = False
        rewired.realtime["rlm"] = False
        wleds["shifted"].realtime["offset"] = -4
        wleds["longer"].info["leds"]["count"] = 40
        wleds["overridden"].state["lor"] = 2
        wleds["contested"].rival = ("Hyperion", "127.0.0.1")
        wleds["shared"].rival = ("DDP", "127.0.0.9")
        wleds["switched"].switch(on=False)
        wleds["walled"].is_firewalled = True
        wleds["rebooted"].info["uptime"] = 1
        wleds["rebooted"].switch(on=False)

        shows(rewired, snake)
        for name, count in [("curved", 30), ("shifted", 30), ("longer", 40)]:
            shows(wleds[name], dict.fromkeys(range(count), GREY_DUTY))
        wait_until(lambda: wleds["rebooted"].state["on"], 15)
        contested = {
            "overridden": "override",
            "contested": "Hyperion from 127.0.0.1",
            "shared": "DDP from 127.0.0.9",
            "switched": "switched off in WLED",
        }
        for name, words in contested.items():
            wait_until(lambda: words in warnings(engine, wleds[name]), 15)  # noqa: B023
        wait_until(lambda: "UDP port 4048" in warnings(engine, wleds["walled"]), 15)
        reasons = hidden(engine.call("set_color", color="red"))
        assert reasons == dict.fromkeys(contested, "contested")
        assert not warnings(engine, wleds["calm"])
        engine.call("set_light", device="switched", on=False)
        engine.call("set_light", device="switched", on=True)
        wait_until(lambda: wleds["switched"].showing() == [RED] * 30)
        wait_until(lambda: not warnings(engine, wleds["switched"]))
