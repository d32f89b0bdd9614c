"""The tools that change what shows, checked on the wire."""

import time
from itertools import pairwise

from tests.engine.helpers import (
    BLACK,
    DEFAULT_SCENE,
    RED,
    blamed,
    edit_store,
    has,
    is_colorful,
    layer_of,
    refusal,
)
from tests.support.waiting import wait_until


def speed(value):
    return {"speed": {"kind": "float", "value": value}}


def test_a_new_data_folder(engine):
    status = engine.call("get_status")
    assert [
        status[key] for key in ("running", "paused", "brightness", "effect", "scene_count")
    ] == [
        True,
        False,
        100,
        None,
        1,
    ]
    assert status["devices"] == {"connected": 0, "total": 0, "total_leds": 0}
    assert status["inputs"]["audio"] == status["inputs"]["screen"] == "disabled"
    assert status["inputs"]["sources"] == []
    has(status, "uptime_seconds version")
    has(status["inputs"], "input input_devices_opened input_devices_denied input_degraded")
    scene = engine.call("get_scene")
    assert [
        scene[key] for key in ("id", "name", "kind", "is_default", "mutation_mode", "priority")
    ] == [
        DEFAULT_SCENE,
        "Default",
        "ephemeral",
        True,
        "live",
        0,
    ]
    assert scene["transition"] == {
        "duration_ms": 1000,
        "easing": "Linear",
        "color_interpolation": "Oklab",
    }
    has(scene, "description enabled unassigned_behavior layout_id activation_brightness metadata")
    (zone,) = scene["zones"]
    assert [zone[key] for key in ("name", "role", "members", "layout", "layers")] == [
        "Primary",
        "primary",
        [],
        None,
        [],
    ]


def test_set_effect_swaps_the_stack_and_animates(engine, desk):
    first = engine.call("set_effect", query="rainb", controls={"Speed": 0.777})
    assert (first["transition"], first["output"]) == ({"type": "cut"}, {"applied": True})
    layer = layer_of(first)
    assert layer["source"] == {"type": "effect", "effect_id": "rainbow", "controls": speed(0.78)}
    assert (layer["blend"], layer["opacity"], layer["enabled"]) == ("replace", 1, True)
    assert "name" not in layer
    has(layer["transform"], "anchor scale rotation fit")
    has(layer["adjust"], "brightness saturation hue_shift tint tint_strength contrast")
    has(first["zone"], "description enabled brightness color display_target")
    assert first["zone"]["members"] == [
        {"id": desk.id, "device_id": desk.id, "segment": None, "name": "Desk"}
    ]
    has(first["zone"]["layout"]["placements"][0], "member position size rotation scale topology")
    desk.wait_for(is_colorful)
    assert len({tuple(frame) for frame in desk.next_frames(20)}) > 15

    second = engine.call("set_effect", query="Rainbow", transition={"type": "cut"})
    assert second["zone"]["id"] == first["zone"]["id"]
    assert layer_of(second)["id"] != layer["id"]
    assert layer_of(second)["source"]["controls"] == {}
    status = engine.call("get_status")
    assert status["effect"] == {"id": "rainbow", "name": "Rainbow"}
    assert status["fps"]["target"] in (10, 20, 30, 45, 60)
    assert 0 < status["fps"]["actual"] == status["fps"]["capacity"] <= status["fps"]["target"]
    assert status["fps"]["delivered"] > 0


def test_a_face_is_sent_to_its_own_tool(demo):
    assert "set_display_face" in refusal(demo, "set_effect", query="clock-face")["message"]


def test_set_color_and_brightness(engine, desk):
    reply = engine.call("set_color", color="#ff8000")
    assert layer_of(reply)["source"]["controls"] == {
        "color": {"kind": "color", "value": [1, 128 / 255, 0, 1]}
    }
    desk.wait_for_color((255, 56, 0))
    reply = engine.call("set_color", color="red", brightness=60)
    assert layer_of(reply)["source"]["controls"]["brightness"] == {"kind": "float", "value": 0.6}
    desk.wait_for_color((83, 0, 0))
    assert engine.call("get_status")["brightness"] == 100

    engine.call("set_color", color="red")
    reply = engine.call("set_brightness", brightness=60.0)
    assert [reply[key] for key in ("brightness", "scope", "previous_brightness")] == [
        60,
        "global",
        100,
    ]
    desk.wait_for_color((83, 0, 0))
    engine.call("set_brightness", brightness=1)
    desk.wait_for_color((1, 0, 0))
    engine.call("set_brightness", brightness=0)
    desk.wait_for_color(BLACK)


def test_a_still_look_is_only_kept_alive(engine, desk):
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    start = len(desk.frames)
    time.sleep(2.2)
    assert 2 <= len(desk.frames) - start <= 6
    assert max(b - a for a, b in pairwise(desk.times)) < 1
    assert engine.call("get_status")["fps"]["delivered"] > 0
    frame = engine.call("diagnose")["snapshot"]["render"]["latest_frame"]
    assert frame["output_frame_source"] == "keep_alive"


def test_pausing_keeps_the_look(engine, desk):
    engine.call("set_color", color="red")
    for _ in range(2):
        assert engine.call("set_output_power", state="paused") == {"state": "paused"}
    desk.wait_for_color(BLACK)
    engine.call("set_brightness", brightness=100)
    status = engine.call("get_status")
    assert (status["running"], status["paused"], status["fps"]["delivered"]) == (False, True, 0)
    assert status["effect"]["id"] == "solid_color"
    assert engine.call("set_output_power", state="running") == {"state": "running"}
    desk.wait_for_color(RED)


def test_clear_zone(engine, desk):
    engine.call("set_color", color="red")
    desk.wait_for_color(RED)
    scene = engine.call("clear_zone", zone="prim")
    assert (scene["id"], scene["zones"][0]["layers"]) == (DEFAULT_SCENE, [])
    desk.wait_for_color(BLACK)
    assert engine.call("get_status")["running"]
    assert engine.call("clear_zone")["revision"] > scene["revision"]
    assert engine.call("get_status")["paused"]
    engine.call("set_effect", query="plasma")
    desk.wait_for(is_colorful)


def test_adjust_controls_patches_one_layer(engine, desk):
    layer = layer_of(engine.call("set_effect", query="plasma", controls={"palette": "ocean"}))["id"]
    revision = engine.call("get_scene")["revision"]
    reply = engine.call("adjust_controls", zone="Primary", layer=layer, values=speed(-3))
    assert reply["revision"] > revision
    assert layer_of(reply)["id"] == layer
    assert layer_of(reply)["source"]["controls"] == speed(0) | {
        "palette": {"kind": "enum", "value": "Ocean"}
    }
    wait_until(
        lambda: (
            len(desk.frames) > 2 and is_colorful(desk.pixels) and desk.frames[-1] == desk.frames[-2]
        )
    )

    where = {"zone": "Primary", "layer": layer}
    assert blamed(engine, "adjust_controls", **where) == "values"
    bad = speed(1) | {"palette": {"kind": "enum", "value": "Nope"}}
    assert blamed(engine, "adjust_controls", **where, values=bad) == "values"
    assert (
        blamed(engine, "adjust_controls", zone="Primary", layer="plasma", values=speed(1))
        == "layer"
    )
    assert engine.call("get_scene")["revision"] == reply["revision"]
    engine.call("adjust_controls", **where, clear_bindings=["nothing"])

    engine.call("set_effect", query="plasma")
    error = refusal(engine, "adjust_controls", **where)
    assert (error["details"]["kind"], error["details"]["parameter"]) == ("no_match", "layer")
    assert "not found" in error["message"]


def test_a_bound_control_must_be_unbound_to_be_written(engine):
    where = {"zone": "Primary", "layer": layer_of(engine.call("set_effect", query="plasma"))["id"]}
    binding = {
        "sensor": "cpu_load",
        "sensor_min": 0,
        "sensor_max": 100,
        "target_min": 0,
        "target_max": 1,
    }

    def bind(state):
        source = state["scenes"][DEFAULT_SCENE]["zones"][0]["layers"][0]["source"]
        source["control_bindings"] = {"speed": binding}

    edit_store(engine, bind)
    error = refusal(engine, "adjust_controls", **where, values=speed(1))
    assert error["code"] == -32000
    assert "speed" in error["message"]
    reply = engine.call("adjust_controls", **where, values=speed(1), clear_bindings=["speed"])
    assert layer_of(reply)["source"] == {
        "type": "effect",
        "effect_id": "plasma",
        "controls": speed(1),
    }
