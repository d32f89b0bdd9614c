"""Validation, selectors, and that a refused call changes nothing."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypercolor_engine.model.errors import BadArgumentError
from hypercolor_engine.model.selectors import select
from tests.engine.helpers import refusal
from tests.support.engine import Refused

DDP = {"host": "127.0.0.1", "led_count": 6}


def everything(engine):
    return [engine.call(name) for name in ("get_scene", "get_lights", "get_layout", "list_scenes")]


@pytest.mark.parametrize(
    ("command", "arguments", "parameter"),
    [
        ("set_brightness", {"brightness": True}, "brightness"),
        ("set_brightness", {"brightness": "50"}, "brightness"),
        ("set_brightness", {"brightness": 50.5}, "brightness"),
        ("set_brightness", {"brightness": 101}, "brightness"),
        ("set_brightness", {"brightness": -1}, "brightness"),
        ("set_brightness", {"brightness": None}, "brightness"),
        ("set_brightness", {"brightness": "x", "level": 1}, "level"),
        ("set_brightness", {"level": 1}, "level"),
        ("get_status", {"verbose": True}, "verbose"),
        ("list_scenes", {"enabled_only": 1}, "enabled_only"),
        ("list_effects", {"limit": 0}, "limit"),
        ("list_effects", {"offset": -1}, "offset"),
        ("list_effects", {"category": "Ambient"}, "category"),
        ("set_output_power", {"state": "Paused"}, "state"),
        ("set_color", {"color": "#12"}, "color"),
        ("set_color", {"color": "red", "brightness": None}, "brightness"),
        ("set_effect", {"query": "plasma", "transition": {"type": "fade"}}, "transition.type"),
        (
            "set_effect",
            {"query": "plasma", "transition": {"type": "cut", "ms": 1}},
            "transition.ms",
        ),
        ("set_effect", {"query": "plasma", "transition": "cut"}, "transition"),
        ("set_effect", {"query": "plasma", "controls": "{}"}, "controls"),
        ("set_effect", {"query": "plasma", "controls": {"speed": 1, "nope": 1}}, "controls"),
        ("set_effect", {"query": "clock"}, "query"),
        ("adjust_controls", {"zone": "p", "layer": "x", "clear_bindings": [1]}, "clear_bindings.0"),
        ("adjust_controls", {"zone": "nope", "layer": "x", "values": {"speed": 1}}, "values"),
        ("adjust_controls", {"zone": "nope", "layer": "x"}, "zone"),
        ("activate_scene", {"name": "Default", "transition_ms": 10001}, "transition_ms"),
        ("create_scene", {"name": "  "}, "name"),
        ("create_scene", {"name": "x" * 129}, "name"),
        ("create_scene", {"name": "a\x1b[2Jb"}, "name"),
        ("save_scene", {"name": "default"}, "name"),
        ("delete_scene", {"scene": "Default"}, "scene"),
        ("add_device", {"driver": "lava", "config": {}}, "driver"),
        ("add_device", {"driver": "ddp", "config": DDP | {"host": "http://a/b"}}, "config.host"),
        ("add_device", {"driver": "ddp", "config": DDP | {"host": "127.0.0.300"}}, "config.host"),
        ("add_device", {"driver": "ddp", "config": DDP | {"led_count": 10**9}}, "config.led_count"),
        ("add_device", {"driver": "ddp", "config": DDP | {"rows": 4}}, "config.rows"),
        ("add_device", {"driver": "ddp", "config": DDP | {"leds": 4}}, "config.leds"),
        ("set_light", {"color": "red", "kelvin": 3000}, "kelvin"),
        ("set_light", {"effect": "Follow scene"}, "effect"),
        ("set_lights", {"lights": [{"color": "red"}, {"device": "nope", "on": False}]}, "device"),
        ("set_lights", {"lights": [{}, {"on": 1}]}, "lights.1.on"),
        ("get_preview", {"width": 10**6}, "width"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(demo, command, arguments, parameter):
    before = everything(demo)
    error = refusal(demo, command, **arguments)
    assert (error["code"], error["details"]["parameter"]) == (-32602, parameter)
    assert error["message"].startswith(f"invalid parameter '{parameter}': ")
    assert everything(demo) == before


@pytest.mark.parametrize(
    ("command", "arguments", "parameter"),
    [
        ("set_effect", {}, "query"),
        ("set_effect", {"query": "plasma", "transition": {}}, "transition.type"),
        ("set_display_face", {"device": "Desk Display"}, "effect_id"),
        ("add_device", {"driver": "wled", "config": {}}, "config.host"),
        ("set_audio_source", {"kind": "file"}, "path"),
    ],
)
def test_missing_arguments(demo, command, arguments, parameter):
    assert refusal(demo, command, **arguments) == {
        "code": -32602,
        "message": f"missing required parameter: {parameter}",
        "details": {"parameter": parameter},
    }


POOL = [
    SimpleNamespace(id=key, name=name)
    for key, name in [
        ("5", "desk lamp"),
        ("4", "Desk"),
        ("3", None),
        ("2", "Twin"),
        ("1", "Twin"),
        ("0", "4"),
    ]
]


@pytest.mark.parametrize(
    ("query", "found"), [("4", "4"), (" DESK ", "4"), ("LAMP", "5"), ("3", "3")]
)
def test_selectors_try_id_then_name_then_part(query, found):
    assert select(POOL, query, "x").id == found


@pytest.mark.parametrize(
    ("query", "kind", "candidates"),
    [
        (" Twin ", "ambiguous", "12"),
        ("esk", "ambiguous", "45"),
        ("Zed", "no_match", "304512"),
        ("  ", "no_match", "304512"),
    ],
)
def test_selector_failures(query, kind, candidates):
    with pytest.raises(BadArgumentError) as caught:
        select(POOL, query, "x")
    details = caught.value.details
    assert (details["kind"], details["parameter"], details["query"]) == (kind, "x", query.strip())
    assert "".join(each["id"] for each in details["candidates"]) == candidates
    assert all(None not in each.values() for each in details["candidates"])


WORDS = st.sampled_from(
    ["plasma", "Cove", "Desk Display", "clock", "Primary", "red", "off", "speed", ""]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 3000)
    | st.floats(-2, 2)
    | WORDS
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_no_input_causes_an_internal_fault(demo, data):
    commands = demo.call("list_commands")["commands"]
    left_out = ("get_sensor_data", "add_device", "probe_device", "remove_device", "update_device")
    command = data.draw(st.sampled_from([c for c in commands if c["name"] not in left_out]))
    schema = command["input_schema"]
    arguments = data.draw(
        st.fixed_dictionaries(
            dict.fromkeys(schema["required"], WORDS | VALUES),
            optional=dict.fromkeys(
                sorted(schema["properties"].keys() - set(schema["required"])), VALUES
            ),
        )
    )
    before = everything(demo)
    try:
        demo.call(command["name"], **arguments)
    except Refused as refused:
        code = refused.error["code"]
    else:
        return
    assert code in (-32602, -32000)
    assert everything(demo) == before
