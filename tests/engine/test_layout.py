import math

import numpy as np
import pytest

from hypercolor_engine.model import layout
from hypercolor_engine.model.layout import Placement, Xy
from tests.engine.helpers import blamed, has


@pytest.mark.parametrize(
    ("topology", "expected"),
    [
        (layout.Strip(2), [(0.25, 0.5), (0.75, 0.5)]),
        (layout.Strip(2, "right_to_left"), [(0.75, 0.5), (0.25, 0.5)]),
        (layout.Strip(2, "top_to_bottom"), [(0.5, 0.25), (0.5, 0.75)]),
        (layout.Strip(2, "bottom_to_top"), [(0.5, 0.75), (0.5, 0.25)]),
        (layout.Matrix(2, 2), [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]),
        (
            layout.Matrix(2, 2, True, "bottom_right"),
            [(0.75, 0.75), (0.25, 0.75), (0.25, 0.25), (0.75, 0.25)],
        ),
        (layout.Ring(4), [(1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)]),
        (layout.Ring(2, -math.pi / 2, "counter_clockwise"), [(0.5, 0), (0.5, 1)]),
        (
            layout.ConcentricRings((layout.Ring(1), layout.Ring(1, radius=0.5))),
            [(1, 0.5), (0.75, 0.5)],
        ),
        (layout.PerimeterLoop(1, 1, 1, 1), [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]),
        (
            layout.PerimeterLoop(1, 1, 0, 1, "bottom_right", "counter_clockwise"),
            [(1, 0.5), (0.5, 0), (0, 0.5)],
        ),
        (layout.Point(), [(0.5, 0.5)]),
        (layout.Custom((Xy(0.1, 0.9),)), [(0.1, 0.9)]),
    ],
)
def test_topologies(topology, expected):
    np.testing.assert_allclose(layout.led_positions(Placement(topology)), expected, atol=1e-9)
    assert topology.led_count == len(expected)


def test_rotation_keeps_true_lengths():
    placement = Placement(layout.Strip(2), Xy(0.5, 0.5), Xy(0.6, 0.1), math.pi / 2)
    np.testing.assert_allclose(layout.led_positions(placement), [(0.5, 0.3), (0.5, 0.7)], atol=1e-9)


def test_automatic_places_are_distinct_and_on_the_canvas():
    placed = []
    for topology in [layout.Strip(30), layout.Point()] * 100 + [
        layout.Matrix(64, 8),
        layout.Ring(9),
    ]:
        placed.append(layout.place(topology, placed))
        positions = layout.led_positions(placed[-1])
        assert ((positions >= 0) & (positions <= 1)).all()
    assert len({placement.position for placement in placed[:200]}) == 200


def test_get_layout(engine, desk, add_strip):
    add_strip("Panel", 32, rows=4)
    engine.call("add_device", driver="virtual_display", config={"width": 64, "height": 64})
    reply = engine.call("get_layout")
    has(reply["layout"], "id name description")
    assert (reply["layout"]["canvas_width"], reply["layout"]["canvas_height"]) == (640, 480)
    assert (reply["layout"]["zone_count"], reply["total_devices"], reply["total_leds"]) == (
        2,
        3,
        44,
    )
    strip, panel = reply["zones"]
    has(strip, "id name device_id led_count position size rotation")
    assert strip["topology"] == {"type": "strip", "count": 12, "direction": "left_to_right"}
    assert panel["topology"] == {
        "type": "matrix",
        "width": 8,
        "height": 4,
        "serpentine": False,
        "start_corner": "top_left",
    }


def test_flipping_a_strip_reverses_its_pixels(engine, desk):
    engine.call("set_effect", query="rainbow", controls={"speed": 0})
    before = desk.wait_for(lambda pixels: len(set(pixels)) == 12)
    flipped = {"topology": {"type": "strip", "count": 12, "direction": "right_to_left"}}
    engine.call("update_device", device="Desk", placement=flipped)
    desk.wait_for(lambda pixels: pixels == before[::-1])


def test_a_longer_loop_keeps_its_proportions():
    loop = Placement(layout.PerimeterLoop(20, 10, 20, 10), Xy(0.2, 0.3))
    assert layout.reshaped(loop, layout.Strip(91), []) == Placement(
        layout.PerimeterLoop(30, 15, 30, 16), Xy(0.2, 0.3)
    )


def test_resizing_keeps_the_place(engine, desk):
    engine.call("update_device", device="Desk", placement={"position": {"x": 0.2, "y": 0.3}})
    engine.call("update_device", device="Desk", config={"led_count": 20})
    (zone,) = engine.call("get_layout")["zones"]
    assert (zone["position"], zone["topology"]["count"]) == ({"x": 0.2, "y": 0.3}, 20)
    desk.wait_for(lambda pixels: len(pixels) == 20)


@pytest.mark.parametrize(
    ("placement", "parameter"),
    [
        ({"topology": {"type": "ring", "count": 3}}, "placement.topology"),
        ({"topology": {"type": "matrix", "width": 65536, "height": 65536}}, "placement.topology"),
        ({"topology": {"type": "blob"}}, "placement"),
        ({"position": {"x": 7, "y": 0}}, "placement"),
        ({"angle": 1}, "placement"),
    ],
)
def test_bad_placements_change_nothing(demo, placement, parameter):
    before = demo.call("get_layout")
    assert blamed(demo, "update_device", device="Cove", name="X", placement=placement) == parameter
    assert demo.call("get_layout") == before
