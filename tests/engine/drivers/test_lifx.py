import asyncio
import colorsys
import itertools

import numpy as np
import pytest
from aiolifx import msgtypes
from lifx_emulator import EmulatedLifxServer, create_multizone_light
from lifx_emulator.devices.manager import DeviceManager
from lifx_emulator.protocol.protocol_types import LightHsbk
from lifx_emulator.repositories import DeviceRepository

from hypercolor_engine.devices.drivers.lifx.messages import hsbk
from tests.engine.drivers.lamps import (
    add,
    device_when,
    only_device,
    positions,
    release,
    shared_engine_fixtures,
    shows,
    shows_all,
    switch,
)
from tests.engine.helpers import BLUE, RED, refusal
from tests.support.lifx import PORT, EmulatedLifx, rgb_of
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until

BULB, FIRST_Z, Z, BEAM, TILE, CANDLE, SWITCH, TUBE, CAPSULE = 27, 31, 32, 38, 55, 57, 70, 217, 201


running, engine = shared_engine_fixtures()


def test_colours_agree_with_the_standard_library():
    colors = list(itertools.product([0, 1, 2, 77, 128, 254, 255], repeat=3))
    ours = np.frombuffer(hsbk(memoryview(np.array(colors, np.uint8).tobytes())), "<u2")
    theirs = np.array([colorsys.rgb_to_hsv(*np.divide(rgb, 255)) for rgb in colors])
    assert np.abs(ours.reshape(-1, 4)[:, :3] - theirs * (65536, 65535, 65535)).max() < 0.6


@pytest.mark.parametrize(
    ("product", "build", "shape"),
    [
        (BULB, {}, {"type": "point"}),
        (BEAM, {"zone_count": 82}, {"type": "strip", "count": 82}),
        (BEAM, {"zone_count": 83}, {"type": "strip", "count": 83}),
        (CANDLE, {}, {"type": "matrix", "width": 5, "height": 6}),
        (TUBE, {}, {"type": "matrix", "width": 5, "height": 11}),
        (CAPSULE, {}, {"type": "matrix", "width": 16, "height": 8}),
        (TILE, {"tile_count": 3}, {"type": "custom"}),
    ],
)
def test_each_led_gets_its_own_colour_and_release_restores_it(engine, product, build, shape):
    with EmulatedLifx(product, **build) as light:
        for index, color in enumerate(light.colors()):
            color.hue, color.kelvin = index * 300, 2700
        found = [LightHsbk(**vars(color)) for color in light.colors()]
        shows(light, paint_each_led(engine, add(engine, "lifx", light), device_applies_gamma=True))
        assert engine.call("get_layout")["zones"][0]["topology"].items() >= shape.items()
        assert only_device(engine)["name"] == light.state.label
        release(engine)
        wait_until(lambda: light.colors() == found, 10)


@pytest.mark.parametrize("product", [BULB, BEAM])
def test_packets_are_those_of_aiolifx(engine, product):
    with EmulatedLifx(product) as light:
        add(engine, "lifx", light)
        shows_all(light, RED)
        switch(engine, on=False)
        shows(light, "off")
        source, red = int.from_bytes(light.commands[0][4:8], "little"), (0, 65535, 65535, 6500)
        to = (bytes.fromhex(light.state.serial).hex(":"), source, 0)
        count = len(light.colors())
        zones = {"apply": 1, "zone_index": 0, "colors_count": count}
        zones["colors"] = [red] * count + [(0, 0, 0, 0)] * (82 - count)
        frame = (
            msgtypes.LightSetColor(*to, {"color": red, "duration": 50})
            if product == BULB
            else msgtypes.MultiZoneSetExtendedColorZones(*to, zones | {"duration": 50})
        )
        off = msgtypes.LightSetPower(*to, {"power_level": 0, "duration": 0}, ack_requested=True)
        assert {frame.packed_message, off.packed_message} <= set(light.commands)


async def test_the_emulators_own_server_is_found_and_lit(engine):
    strip, host = create_multizone_light(zone_count=16), EmulatedLifx().host
    server = EmulatedLifxServer([strip], DeviceManager(DeviceRepository()), host, PORT)

    def find_and_light():
        (found,) = engine.call("discover_devices", driver="lifx", host=host)["found"]
        assert (found["name"], found["hardware_id"]) == (strip.state.label, strip.state.serial)
        engine.call("add_device", driver="lifx", config=found["config"])
        device_when(engine, lambda d: d["state"] == "Active")
        wait_until(lambda: {rgb_of(color) for color in strip.state.zone_colors} == {RED}, 10)

    await server.start()
    try:
        await asyncio.to_thread(find_and_light)
    finally:
        await server.stop()


def test_tiles_lie_and_turn_as_they_hang(engine):
    with EmulatedLifx(TILE, tile_count=2) as light:
        light.state.tile_devices[1] |= {"user_x": 0.0, "user_y": 1.0, "accel_meas_x": 2000}
        add(engine, "lifx", light)
        points = positions(engine)
        # The second is above the first, and turned clockwise.
        assert points[0] == pytest.approx((0.5 / 8, 8.5 / 16), abs=1e-4)
        assert points[64] == pytest.approx((7.5 / 8, 0.5 / 16), abs=1e-4)
        assert points[65] == pytest.approx((7.5 / 8, 1.5 / 16), abs=1e-4)
        assert [each["name"] for each in only_device(engine)["segment_list"]] == [
            "Tile 1",
            "Tile 2",
        ]


@pytest.mark.parametrize(("product", "firmware"), [(FIRST_Z, (1, 22)), (Z, (2, 76))])
def test_an_old_strip_shows_one_colour_and_gets_its_zones_back(engine, product, firmware):
    with EmulatedLifx(product, zone_count=10, firmware_version=firmware) as light:
        found = light.showing()
        assert len(set(found)) > 1
        add(engine, "lifx", light)
        shows_all(light, RED)
        assert "too old" in device_when(engine, lambda d: d["warnings"])["warnings"][0]
        release(engine)
        shows(light, found)


@pytest.mark.parametrize(
    ("product", "part", "effect"), [(BEAM, "multizone", 1), (TILE, "matrix", 3)]
)
def test_an_effect_in_the_firmware_is_ended_and_brought_back(engine, product, part, effect):
    with EmulatedLifx(product) as light:

        def state():  # The emulator replaces it at each change.
            return getattr(light.state, part)

        state().effect_type, state().effect_speed_ms, light.state.power_level = effect, 7000, 0
        add(engine, "lifx", light)
        wait_until(lambda: state().effect_type == 0 and light.state.power_level, 10)
        light.change(lambda: setattr(state(), "effect_type", effect))
        wait_until(lambda: state().effect_type == 0)
        release(engine)
        wait_until(lambda: (state().effect_type, state().effect_speed_ms) == (effect, 7000), 10)
        assert light.showing() == "off"


def test_its_app_may_switch_it_off_but_not_on(engine):
    with EmulatedLifx() as light:
        add(engine, "lifx", light)
        device_when(engine, lambda d: d["state"] == "Active")
        light.change(lambda: setattr(light.state, "power_level", 0))
        assert "its own button" in device_when(engine, lambda d: d["warnings"])["warnings"][0]
        switch(engine, on=False)
        light.change(lambda: setattr(light.state, "power_level", 65535))
        shows(light, "off")


def test_another_light_at_its_address_is_left_alone(engine):
    with EmulatedLifx() as light:
        add(engine, "lifx", light)
        shows_all(light, RED)
        light.device = EmulatedLifx().device
        found = light.showing()
        engine.call("set_color", color="blue")
        assert "another device" in device_when(engine, lambda d: d["problem"])["problem"]
        assert light.showing() == found != [BLUE]


def test_a_switch_is_not_driven(engine):
    with EmulatedLifx(SWITCH) as light:
        error = refusal(engine, "probe_device", driver="lifx", config=light.config)
        assert "not a light" in error["message"]


def test_a_truncated_answer_marks_that_light(engine):
    with EmulatedLifx(TILE) as light:
        light.mangle = lambda packet: b"\x28\0" + packet[2:40]
        add(engine, "lifx", light)
        assert "makes no sense" in device_when(engine, lambda d: d["problem"])["problem"]
        light.mangle = lambda packet: packet
        shows_all(light, RED)
