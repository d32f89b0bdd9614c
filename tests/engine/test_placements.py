import gc
import json
import math
import weakref

import numpy as np
import pytest

from hypercolor_engine.model import layout
from hypercolor_engine.model.layout import Piece, Placement, Segments, Strip, Xy
from hypercolor_engine.render.painter import Stretch, points_of
from tests.engine.helpers import BLACK, RED, blamed, refusal
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

ELBOW = (Xy(0, 0), Xy(1, 0), Xy(1, 1))


def strip(count, x=0.5, y=0.5, **more):
    frame = {"position": {"x": x, "y": y}, "size": {"x": 0.2, "y": 0.05}}
    return {"topology": {"type": "strip", "count": count}, **frame, **more}


def place(engine, dragging=False, **pieces):
    devices = [{"device": name, "pieces": each} for name, each in pieces.items()]
    return engine.call("place_devices", devices=devices, dragging=dragging)


def pieces(engine):
    return {each["name"]: each["pieces"] for each in engine.call("get_placements")["devices"]}


def led_at(engine, device, led):
    reply = engine.call("trigger", device=device, led=led)
    return pytest.approx((reply["x"], reply["y"]), abs=1e-4)


def true_gaps(placement):
    return np.hypot(*np.diff(layout.led_positions(placement) * (layout.ASPECT, 1), axis=0).T)


def test_a_bent_strip_is_evenly_spaced_in_true_lengths():
    placement = Placement(layout.Path(10, ELBOW), size=Xy(0.6, 0.2))
    x, y = layout.led_positions(placement).T
    np.testing.assert_allclose(y[:8], 0.4)
    np.testing.assert_allclose(x[8:], 0.8)
    np.testing.assert_allclose(np.delete(true_gaps(placement), 7), 0.1)

    gaps = true_gaps(Placement(layout.Path(200, ELBOW, smooth=True), size=Xy(0.6, 0.5)))
    assert gaps.min() > 0.97 * gaps.max()
    assert np.isfinite(true_gaps(Placement(layout.Path(3, ELBOW), size=Xy(0, 0)))).all()


def test_an_effect_runs_backward_through_a_reversed_segment_alone():
    split = Placement(Segments((Piece("a", Strip(3), reversed=True), Piece("b", Strip(2)))))
    assert points_of((Stretch(split),)).index.tolist() == [2, 1, 0, 3, 4]
    assert points_of((Stretch(split, True),)).index.tolist() == [4, 3, 0, 1, 2]
    assert points_of((Stretch(split, False, (1, 3), (0, 3)),)).index.tolist() == [1, 0]
    assert (np.diff(points_of((Stretch(split),)).x[:3]) < 0).all()


@pytest.mark.parametrize(("leds", "counts"), [(12, [4, 8]), (5, [4, 1]), (4, [4]), (2, [2])])
def test_a_split_strip_grows_and_shrinks_at_its_end(leds, counts):
    split = Placement(Segments((Piece("a", Strip(4)), Piece("b", layout.Matrix(2, 2)))))
    kept = layout.reshaped(split, Strip(leds), ()).topology.segments
    assert [each.topology.led_count for each in kept] == counts


def test_the_positions_of_a_place_that_was_left_are_freed():
    positions = weakref.ref(layout.led_positions(Placement(Strip(77))))
    gc.collect()
    assert positions() is None


def test_devices_move_together_or_not_at_all(engine, desk, shelf):
    place(engine, Desk=[strip(12, 0.2)], Shelf=[strip(12, 0.8, reversed=True)])
    before = pieces(engine)
    assert led_at(engine, "Shelf", 0) == (0.9 - 0.1 / 12, 0.5)
    assert engine.call("get_devices")["devices"][1]["settings"]["reversed"]
    for wrong, cause in [
        ([strip(11)], "it has 11 LEDs"),
        ([strip(12, 1.5)], "position.x"),
        ([strip(6), strip(6)], "needs a name"),
        ([strip(6, name="a"), strip(6, name="A")], "two segments"),
        ([strip(12, name="a"), strip(0, name="b")], "has no LEDs"),
        ([{"topology": {"type": "path", "count": 12, "corners": []}}], "corners"),
    ]:
        devices = [{"device": "Desk", "pieces": [strip(12)]}, {"device": "Shelf", "pieces": wrong}]
        error = refusal(engine, "place_devices", devices=devices)
        assert error["details"]["parameter"] == "devices.1.pieces"
        assert cause in error["message"]
    place(engine, Desk=[{key: before["Desk"][0][key] for key in ("position", "size")}])
    engine.kill()
    engine.start()
    assert pieces(engine) == before


def test_a_drag_moves_the_lights_and_spares_the_disk(engine, desk):
    def stored_x():
        state = json.loads((engine.data_dir / "state.json").read_text())["state"]
        return state["devices"][desk.id]["placement"]["position"]["x"]

    engine.call("set_effect", query="test_pattern", controls={"pattern": "Corners", "speed": 0})
    seen = set()
    for step in range(60):
        place(engine, dragging=True, Desk=[strip(12, 0.2 + step / 100, 0.2)])
        seen.add(stored_x())
    assert len(seen) < 10
    desk.wait_for(lambda pixels: all(green > red for red, green, _ in pixels))
    wait_until(lambda: stored_x() == pytest.approx(0.79))


@pytest.mark.parametrize("is_reversed", [False, True])
def test_segments_are_placed_named_and_zoned_on_their_own(engine, desk, is_reversed):
    engine.call("update_device", device="Desk", settings={"reversed": is_reversed})
    left, right = strip(4, 0.2, name="Left"), strip(8, 0.8, 0.9, name="Right", reversed=True)
    place(engine, Desk=[left, right])
    assert [(each["name"], each["reversed"]) for each in pieces(engine)["Desk"]] == [
        ("Left", False),
        ("Right", True),
    ]
    assert led_at(engine, "Desk", 0) == (0.125, 0.5)
    assert led_at(engine, "Desk", 4) == (0.8875, 0.9)

    zone = engine.call("create_zone", name="Z", members=[{"device": "Desk", "segment": "Left"}])
    engine.call("add_layer", zone=zone["zone"]["id"], color="red")
    desk.wait_for(lambda pixels: pixels == [RED] * 4 + [BLACK] * 8)
    place(engine, Desk=[left | {"name": "Door"}, right])
    place(engine, Desk=[strip(6, name="Door"), strip(6, name="Right")])
    desk.wait_for(lambda pixels: pixels == [RED] * 6 + [BLACK] * 6)
    place(engine, Desk=[strip(2, name="Door"), strip(4, name="Sill"), strip(6, name="Right")])
    assert desk.next_frames(2)[-1] == [RED] * 6 + [BLACK] * 6
    place(engine, Desk=[strip(12)])
    assert engine.call("get_devices")["devices"][0]["segment_list"] == []
    assert desk.next_frames(2)[-1] == [RED] * 6 + [BLACK] * 6


def test_identify_lights_one_segment_and_marks_its_first_end(engine, desk):
    place(engine, Desk=[strip(4, name="Left"), strip(8, name="Right", reversed=True)])
    engine.call("identify_device", device="Desk", segment="right", mark_first=True)
    pixels = desk.wait_for(lambda pixels: pixels[5][2] and not pixels[4][2])
    assert pixels[:4] == [BLACK] * 4
    assert pixels[4][1] > 100
    assert len(set(pixels[5:])) == 1
    assert blamed(engine, "identify_device", device="Desk", segment="Top") == "segment"


def test_agents_see_known_types_and_can_move_bent_and_split_devices(engine, desk, shelf):
    path = {"type": "path", "count": 12, "corners": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]}
    split = [strip(6, 0.2, 0.4, name="a"), strip(6, 0.4, 0.6, name="b")]
    place(engine, Desk=[{"topology": path}], Shelf=split)
    before, zones = pieces(engine), engine.call("get_layout")["zones"]
    assert [each["topology"]["type"] for each in zones] == ["custom", "custom"]
    assert zones[1]["position"] == pytest.approx({"x": 0.3, "y": 0.5})
    for zone in zones:
        same = {key: zone[key] for key in ("position", "size", "rotation", "topology")}
        engine.call("update_device", device=zone["id"], placement=same)
    assert pieces(engine) == before

    moved = {"position": {"x": 0.6, "y": 0.5}, "rotation": math.pi}
    engine.call("update_device", device="Shelf", placement=moved)
    assert led_at(engine, "Shelf", 0) == (0.8 - 0.1 / 6, 0.6)
    assert [each["name"] for each in pieces(engine)["Shelf"]] == ["a", "b"]


def test_a_device_that_never_answered_takes_the_place_that_waits_for_it(engine):
    wled = FakeWled("Porch")
    with wled:
        config = wled.config
    engine.call("add_device", driver="wled", name="Porch", config=config)
    assert pieces(engine) == {"Porch": []}
    place(engine, Porch=[strip(0, 0.3, 0.7, rotation=1.0, reversed=True)])
    assert engine.call("get_layout")["zones"] == []
    with FakeWled("Porch", host=config["host"], port=config["port"]):
        wait_until(lambda: engine.call("get_layout")["zones"], 10)
        (device,) = engine.call("get_placements")["devices"]
    (piece,) = device["pieces"]
    assert piece["topology"]["count"] == device["led_count"] > 0
    assert (piece["position"], piece["rotation"]) == ({"x": 0.3, "y": 0.7}, 1.0)
    assert piece["reversed"]
