import pytest

from hypercolor_engine.effects import controls
from hypercolor_engine.effects.definition import Listing
from hypercolor_engine.effects.look_names import look_name, read_tuning, split_look_name
from hypercolor_engine.model.controls import (
    Control,
    ControlValue,
    accept_values,
    read_bare,
    read_typed,
)
from hypercolor_engine.model.errors import BadArgumentError

RECT = {"x": 0, "y": 0, "width": 1, "height": 1}
CONTROLS = (
    controls.speed(),
    controls.toggle("mirror", False, ""),
    controls.palette("Neon"),
    controls.color("white"),
    Control("label", "Label", "text", ControlValue("text", "")),
    Control("view", "View", "rect", ControlValue("rect", RECT)),
)


def accept(**bare):
    return accept_values(CONTROLS, read_bare(bare, "controls"), "controls")


@pytest.mark.parametrize(
    ("key", "given", "kind", "stored"),
    [
        ("speed", 0.337, "float", 0.34),
        ("SPEED", 7, "float", 1.0),
        ("speed", -1.5, "float", 0.0),
        ("speed", True, "float", 1.0),
        ("mirror", True, "boolean", True),
        ("palette", "oCEAN", "enum", "Ocean"),
        ("color", "navy", "color", [0, 0, 128 / 255, 1]),
        ("color", [0.1, 0.2, 0.3, 0.4], "color", [0.1, 0.2, 0.3, 0.4]),
        ("label", "hello", "text", "hello"),
        (
            "view",
            {"x": 2, "y": -1, "width": 0.5, "height": 0},
            "rect",
            {"x": 0.5, "y": 0, "width": 0.5, "height": 0.02},
        ),
    ],
)
def test_values_pass_through_their_definition(key, given, kind, stored):
    assert accept(**{key: given}) == {key.lower(): ControlValue(kind, stored)}


@pytest.mark.parametrize(
    "bare",
    [
        {"speed": "0.5"},
        {"speed": None},
        {"speed": float("nan")},
        {"speed": 10**400},
        {"mirror": 1},
        {"speed": {"kind": "float", "value": 1}},
        {"palette": "Nope"},
        {"color": [1, 0, 0]},
        {"color": [255, 0, 0, 255]},
        {"color": "xyzzy"},
        {"label": 3},
        {"view": {"x": 0}},
    ],
)
def test_refused_values(bare):
    with pytest.raises(BadArgumentError) as caught:
        accept(**bare)
    assert caught.value.details == {"parameter": "controls"}


def test_an_unknown_control_lists_the_known_ones():
    with pytest.raises(BadArgumentError, match="speed, mirror, palette"):
        accept(pace=1)


@pytest.mark.parametrize(
    "entry",
    [
        0.5,
        {"kind": "real", "value": 1},
        {"kind": "float", "value": "1"},
        {"kind": "float"},
        {"kind": "integer", "value": 1.5},
        {"kind": "integer", "value": 2**31},
        {"kind": "boolean", "value": 1},
        {"kind": ["float"], "value": 1},
    ],
)
def test_malformed_typed_values(entry):
    with pytest.raises(BadArgumentError, match="'values'"):
        read_typed({"speed": entry}, "values")


@pytest.mark.parametrize(
    "bare",
    [
        {},
        {"speed": 0.8, "palette": "Ocean"},
        {"color": "#102030", "mirror": True},
        {"color": [0.5, 0.25, 0.1, 1]},
        {"label": "1, b=2) (50%"},
        {"label": "12"},
        {"view": {"x": 0.1, "y": 0.2, "width": 0.3, "height": 0.4}},
    ],
)
def test_a_tuned_look_s_name_brings_it_back(bare):
    listing = Listing(
        id="x", name="My Look", description="", category="fun", tags=(), controls=CONTROLS
    )
    name, tuning = split_look_name(look_name(listing, accept(**bare)))
    assert name == "My Look"
    assert accept(**read_tuning(listing, tuning)) == accept(**bare)
