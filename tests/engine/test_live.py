"""The commands behind the Studio's live room and its thumbnails."""

import base64
import io
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.engine.helpers import refusal
from tests.support.waiting import wait_until


def colors_of(frame):
    return np.frombuffer(base64.b64decode(frame["colors"]), np.uint8).reshape(-1, 3).astype(int)


def positions(engine):
    reply = engine.call("get_led_positions")
    places = np.frombuffer(base64.b64decode(reply["positions"]), "<f4").reshape(-1, 2)
    counts = [each["count"] for each in reply["devices"]]
    return reply["geometry"], np.split(places, np.cumsum(counts)[:-1])


def settled(engine, fits):
    def frame():
        reply = engine.call("wait_for_led_colors")
        return fits(colors_of(reply)) and reply

    return wait_until(frame)


def add(engine, name, settings=None, **config):
    engine.call("add_device", driver="virtual", name=name, config=config, settings=settings or {})


def test_every_wire_format_shows_the_colour_that_was_asked_for(engine):
    add(engine, "Plain", led_count=2)
    add(engine, "Swapped", {"channel_order": "GBR", "white_balance": [1, 0.7, 0.8]}, led_count=2)
    four = {"host": "127.0.0.1", "led_count": 2, "rgbw": True}
    engine.call("add_device", driver="ddp", config=four, settings={"channel_order": "GWRB"})
    engine.call("add_device", driver="ha_light", config={"entity_id": "light.desk"})
    engine.call("set_light", color="rgb(240, 160, 90)")
    frame = settled(engine, lambda colors: colors.all())
    assert colors_of(frame) == pytest.approx(np.tile([240, 160, 90], (7, 1)), abs=6)

    engine.call("set_light", device="Plain", on=False)
    engine.call("update_device", device="Swapped", released=True)
    settled(engine, lambda colors: not colors[:4].any() and colors[4:].all())


@pytest.mark.parametrize("blue", ["0", "trigger_x * 0"], ids=["read back", "drawn again"])
def test_a_huge_rig_is_thinned_and_each_colour_stays_at_its_place(engine, blue):
    add(engine, "Lamp", led_count=5)
    add(engine, "Roof", {"reversed": True}, led_count=9000)
    add(engine, "Wall", {"reversed": True}, led_count=100 * 90, rows=90)
    color = f"rgb(0.4 + 0.6 * x, 0.4 + 0.6 * y, {blue})"
    engine.call("create_effect", name="Map", description="", color=color)
    engine.call("set_light", effect="Map")
    _, (lamp, roof, wall) = positions(engine)
    assert (len(lamp), len(roof)) == (5, 3000)
    assert (len(np.unique(wall[:, 0])), len(np.unique(wall[:, 1])), len(wall)) == (50, 45, 2250)
    wanted = (0.4 + 0.6 * np.concatenate([lamp, roof, wall])) * 255
    settled(engine, lambda colors: abs(colors[:, :2] - wanted).max() < 3)


def test_it_waits_while_the_picture_is_still(engine):
    add(engine, "Desk", led_count=4)
    engine.call("set_light", color="red")
    red = settled(engine, lambda colors: (colors == (255, 0, 0)).all())
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(engine.call, "wait_for_led_colors", known=red["revision"])
        engine.call("update_device", device="Desk", name="Table")
        time.sleep(0.3)
        assert not waiting.done()
        engine.call("set_light", color="blue")
        blue = waiting.result(5)
    assert colors_of(blue)[:, 2].all()
    assert blue["geometry"] == red["geometry"]

    engine.call("update_device", device="Table", placement={"position": {"x": 0.5, "y": 0.25}})
    moved = engine.call("wait_for_led_colors", known=blue["revision"])
    geometry, (desk,) = positions(engine)
    assert moved["geometry"] == geometry != red["geometry"]
    assert desk[:, 1] == pytest.approx(0.25)


def test_a_revision_moves_only_with_its_topic(demo):
    before = demo.call("wait_for_changes")["revisions"]
    demo.call("set_light", brightness=37)
    dimmed = demo.call("wait_for_changes", known=before)["revisions"]
    demo.call("set_favorite", effect="plasma")
    marked = demo.call("wait_for_changes", known=dimmed)["revisions"]
    assert {key for key in before if before[key] != dimmed[key]} == {"state"}
    assert {key for key in before if marked[key] != dimmed[key]} == {"state", "library"}
    demo.call("save_preset", name="Slow", effect="plasma", controls={"speed": 0.1})
    assert demo.call("wait_for_changes", known=marked)["revisions"]["looks"] != marked["looks"]


def frames_of(reply):
    picture = Image.open(io.BytesIO(base64.b64decode(reply["data"])))
    return [np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(picture)]


def test_a_thumbnail_moves_and_loops_without_a_jump(demo):
    frames = frames_of(demo.call("get_thumbnail", effect="plasma"))
    steps = [abs(a - b).mean() for a, b in zip(frames, frames[1:] + frames[:1], strict=True)]
    assert min(steps) > 0
    assert steps[-1] < abs(frames[0] - frames[len(frames) // 2]).mean() / 3
    assert len(frames_of(demo.call("get_thumbnail", effect="plasma", moving=False))) == 1


def test_a_thumbnail_follows_its_palette(demo):
    for channel, color in enumerate(("red", "lime")):
        demo.call("save_palette", name="Mine", colors=[color, color], overwrite=True)
        look = {"effect": "plasma", "controls": {"palette": "Mine"}, "moving": False}
        drawn = demo.call("get_thumbnail", **look)
        draft = demo.call("preview_formula", color="palette(x)", palette="mine")
        for reply in (drawn, draft):
            assert frames_of(reply)[0].mean(axis=(0, 1)).argmax() == channel


def test_a_formula_s_preview_stores_nothing_and_places_a_mistake(demo):
    count = demo.call("get_status")["effect_count"]
    assert demo.call("preview_formula", color="hsv(x + t)")["cost"] > 0
    error = refusal(demo, "preview_formula", values=["a = 1", "b = a + nope"], color="hsv(b)")
    assert error["details"] == {"parameter": "values.1", "column": 9}
    assert demo.call("get_status")["effect_count"] == count
