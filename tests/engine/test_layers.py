import time

import pytest

from hypercolor_engine.model.mixing import ControlBinding, TimeSignal
from tests.engine.helpers import BLACK, BLUE, RED, blamed, is_colorful, layer_of, refusal
from tests.support.waiting import wait_until

PRIMARY = {"zone": "Primary"}


def stack(engine):
    return engine.call("get_scene")["zones"][0]["layers"]


def test_layers_are_stacked_changed_moved_and_removed(engine, desk):
    engine.call("set_color", color="red")
    layer = engine.call("add_layer", **PRIMARY, color="blue", name="Veil", blend="add")["layer"]
    assert layer["source"] == {"type": "color_fill", "rgba": [0, 0, 1, 1]}
    desk.wait_for_color((255, 0, 255))
    left = {"anchor": {"x": 0.25, "y": 0.5}, "scale": [0.5, 1]}
    engine.call("update_layer", **PRIMARY, layer="veil", blend="alpha", transform=left)
    desk.wait_for(lambda pixels: pixels == [BLUE] * 6 + [RED] * 6)
    changed = engine.call("update_layer", **PRIMARY, layer="veil", transform={"fit": "tile"})[
        "layer"
    ]
    assert (changed["id"], changed["transform"]["scale"]) == (layer["id"], [0.5, 1])
    desk.wait_for_color(BLUE)
    engine.call("update_layer", **PRIMARY, layer="veil", index=0)
    desk.wait_for_color(RED)
    assert engine.call("get_status")["effect"]["id"] == "solid_color"
    before = stack(engine)
    engine.stop()
    engine.start()
    assert stack(engine) == before
    engine.call("remove_layer", **PRIMARY, layer=before[1]["id"])
    engine.call("update_layer", **PRIMARY, layer="veil", effect="rainbow")
    desk.wait_for(is_colorful)


def test_a_light_tunes_the_stack_in_place_and_a_new_look_replaces_it(engine, desk):
    engine.call("set_effect", query="plasma")
    engine.call("add_layer", **PRIMARY, effect="twinkle", blend="screen")
    engine.call("set_light", controls={"speed": 0.1})
    before, name = stack(engine), engine.call("get_lights")["output"]["light"]["effect"]
    assert [each["source"]["effect_id"] for each in before] == ["plasma", "twinkle"]
    engine.call("set_light", color="red")
    desk.wait_for_color(RED)
    engine.stop()
    engine.start()
    assert engine.call("set_light", effect=name, color="red")["light"]["effect"] == name
    assert [each | {"id": 0} for each in stack(engine)] == [each | {"id": 0} for each in before]
    assert blamed(engine, "set_light", effect="Plasma (mix 00000000)") == "effect"


def test_a_gauge_without_a_reading_looks_different_from_zero(engine, desk):
    bind = {"control": "value", "sensor": "sensor.washer"}
    engine.call("show_alert", id="washer", effect="gauge", bind=bind, until_cleared=True)
    assert engine.call("get_lights")["output"]["sensors"] == ["sensor.washer"]
    unknown = desk.wait_for(lambda pixels: pixels[0][2] > 50 and pixels[2] == BLACK)
    engine.call("set_values", values={"sensor.washer": 0})
    desk.wait_for(lambda pixels: max(map(max, pixels)) < 10)
    engine.call("set_values", values={"sensor.washer": None})
    desk.wait_for(lambda pixels: pixels == unknown)


def test_mistakes_name_their_argument_and_change_nothing(engine):
    fill = engine.call("add_layer", **PRIMARY, color="red")["layer"]["id"]
    before = engine.call("get_scene")
    constant = {"kind": "constant", "value": 1}
    for arguments, parameter in [
        ({}, "effect"),
        ({"color": "red", "effect": "plasma"}, "color"),
        ({"effect": "clock-face"}, "effect"),
        ({"color": "red", "transform": {"scale": [0, 1]}}, "transform.scale.0"),
        ({"color": "red", "adjust": {"contrast": 2}}, "adjust.contrast"),
        (
            {"color": "red", "bindings": [{"target": "opacity", "source": {"kind": "time"}}]},
            "bindings.0.source",
        ),
        (
            {"color": "red", "bindings": [{"target": "opacity", "source": constant}] * 2},
            "bindings.1.target",
        ),
        (
            {
                "color": "red",
                "bindings": [{"target": "opacity", "source": constant, "map": {"source_min": 1}}],
            },
            "bindings.0.map",
        ),
    ]:
        assert blamed(engine, "add_layer", **PRIMARY, **arguments) == parameter
    values = {"speed": {"kind": "float", "value": 1}}
    assert blamed(engine, "adjust_controls", **PRIMARY, layer=fill, values=values) == "layer"
    assert engine.call("get_scene") == before


def test_a_bound_control_follows_its_sensor_and_refuses_writes(engine, desk):
    where = PRIMARY | {"layer": layer_of(engine.call("set_color", color="red"))["id"]}
    assert blamed(engine, "bind_control", **where, control="color", sensor="x") == "control"
    reply = engine.call("bind_control", **where, control="Brightness", sensor="sensor.washer")
    assert reply["layer"]["source"]["control_bindings"]["brightness"]["target_max"] == 1
    assert engine.call("set_values", values={"sensor.washer": 50, "other": 1}) == {
        "in_use": ["sensor.washer"]
    }
    desk.wait_for_color((55, 0, 0))
    engine.call("set_values", values={"sensor.washer": -5})
    desk.wait_for_color(BLACK)
    values = {"brightness": {"kind": "float", "value": 1}}
    error = refusal(engine, "adjust_controls", **where, values=values)
    assert (error["code"], "brightness" in error["message"]) == (-32000, True)
    assert refusal(engine, "set_light", controls={"brightness": 1})["code"] == -32000
    engine.call("adjust_controls", **where, values=values, clear_bindings=["brightness"])
    desk.wait_for_color(RED)
    assert blamed(engine, "set_values", values={"a": "hot"}) == "values"


def test_smoothing_goes_on_by_itself(engine, desk):
    where = PRIMARY | {"layer": layer_of(engine.call("set_color", color="red"))["id"]}
    engine.call("set_values", values={"level": 0})
    engine.call("bind_control", **where, control="brightness", sensor="level", smoothing=0.5)
    desk.wait_for_color(BLACK)
    engine.call("set_values", values={"level": 100})
    desk.wait_for(lambda pixels: pixels[0][0] > 200)
    assert {(55, 0, 0), (135, 0, 0)} <= {frame[0] for frame in desk.frames}


def test_deadband_and_smoothing():
    binding = ControlBinding("t", 20, 80, 0, 1, deadband=0.1, smoothing=0.75)
    steps = [binding.next(None, 50), binding.next(0.5, 55), binding.next(0.5, 500)]
    assert steps == [0.5, 0.5, 0.625]


@pytest.mark.parametrize(
    ("wave", "levels"),
    [
        ("sine", [0, 0.5, 1, 0.5]),
        ("triangle", [0, 0.5, 1, 0.5]),
        ("saw", [0, 0.25, 0.5, 0.75]),
        ("square", [0, 0, 1, 1]),
    ],
)
def test_waves(wave, levels):
    at = [TimeSignal(2, wave).at(60 * 86400 + step / 8) for step in range(4)]
    assert at == pytest.approx(levels, abs=1e-6)


def test_layer_bindings(engine, desk):
    def bind(target, source, **ends):
        bindings = [{"target": target, "source": source, "map": ends}]
        engine.call("update_layer", **PRIMARY, layer="top", bindings=bindings)

    engine.call("add_layer", **PRIMARY, color="red", name="top")
    bind("hue_shift", {"kind": "constant", "value": 2}, target_max=120, clamp=False)
    desk.wait_for_color(BLUE)
    bind("opacity", {"kind": "sensor", "name": "ram_used"}, source_max=100)
    desk.wait_for(lambda pixels: pixels[0][0] < 255 and not pixels[0][2])
    bind("scale_x", {"kind": "time", "rate_hz": 1, "wave": "saw"})
    for lit in (2, 6, 10):
        wait_until(lambda lit=lit: any(frame.count(RED) == lit for frame in desk.frames))

    engine.call("update_layer", **PRIMARY, layer="top", effect="rainbow")
    for source in ({"kind": "constant", "value": 0}, {"kind": "audio_band", "band": "bass"}):
        bind("playback_speed", source)
        time.sleep(0.3)
        before = desk.pixels
        assert is_colorful(before)
        assert desk.next_frames(2)[-1] == before
