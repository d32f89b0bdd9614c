import numpy as np
import pytest

from tests.engine.helpers import BLACK, BLUE, RED, blamed, has, preview
from tests.support.own_faces import HALF, add_faces
from tests.support.waiting import wait_until

FACE = """<!doctype html><title>Note &amp; more</title>
<meta category="display"><meta name="description" content="A note">
<!-- <meta property="old" type="bogus"> -->
<meta property="og:title" content="x">
<meta property="words" type="textfield" default="">
<meta property="ink" type="color" default="#ff0000">
<body style="margin: 0; height: 100vh">
<div style="height: 50vh; background: var(--ink)"></div>{{ words }}<img src="logo.png">
<div style="position: absolute; bottom: 0; width: 9px; height: 9px; background: #ffffff80"></div>
"""


@pytest.fixture
def lcd(engine):
    config = {"width": 120, "height": 120, "circular": True}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_color", color="blue")


def face(engine, **arguments):
    return engine.call("set_display_face", device="LCD", **arguments)


def white_pixels(engine):
    return int((np.array(preview(engine, device="LCD")).min(axis=2) > 200).sum())


def test_the_clock_is_drawn_over_the_lighting(engine, lcd):
    assert white_pixels(engine) == 0
    reply = face(engine, effect_id="clock-face", controls={"backdrop": 0})
    assert (reply["scope"], reply["live_scope"], reply["cleared"]) == ("default", "default", False)
    has(reply["device"], "id name vendor family")
    assert [reply["device"][key] for key in ("width", "height", "circular")] == [120, 120, True]
    has(
        reply["effect"], "author version tags audio_reactive screen_reactive input_reactive license"
    )
    has(reply["effect"]["source"]["html"], "path")
    has(
        reply["effect"]["controls"][0],
        "kind control_type default_value min max step group tooltip labels",
    )
    zone = reply["zone"]
    has(zone, "description enabled brightness color preset_id controls_version layers_version")
    assert (zone["role"], zone["effect_id"]) == ("display", "clock-face")
    assert zone["controls"] == {"backdrop": {"kind": "float", "value": 0}}
    assert (zone["layout"]["canvas_width"], zone["layout"]["zones"]) == (120, [])
    assert len(engine.call("get_scene")["zones"]) == 1

    picture = preview(engine, device="LCD")
    assert (picture.size, picture.getpixel((0, 0)), picture.getpixel((60, 6))) == (
        (120, 120),
        BLACK,
        BLUE,
    )
    assert white_pixels(engine) > 300
    wait_until(lambda: preview(engine, device="LCD") != picture)
    wait_until(
        lambda: engine.call("diagnose")["snapshot"]["display_output"]["encode_successes_total"] > 1
    )
    engine.call("set_output_power", state="paused")
    assert preview(engine, device="LCD").getbbox() is None


def test_the_two_scopes(engine, lcd):
    assert face(engine, clear=True) | {"device": 0} == {
        "device": 0,
        "scope": "default",
        "live_scope": None,
        "cleared": False,
    }
    face(engine, effect_id="clock")
    scene = face(engine, effect_id="clock", scope="scene", controls={"backdrop": 1})
    assert (scene["live_scope"], scene["scene_id"]) == ("scene", engine.call("get_scene")["id"])
    assert preview(engine, device="LCD").getpixel((60, 6)) == BLACK
    assert face(engine, effect_id="clock")["live_scope"] == "scene"

    assert blamed(engine, "clear_zone", zone="LCD") == "zone"
    assert blamed(engine, "adjust_controls", zone="LCD", layer="x", clear_bindings=["x"]) == "zone"
    assert engine.call("clear_zone")["zones"][1]["layers"]

    cleared = face(engine, clear=True, scope="scene", effect_id="ignored")
    assert (cleared["cleared"], cleared["live_scope"]) == (True, "default")
    assert [cleared["zone"][key] for key in ("id", "layers", "effect_id")] == [
        scene["zone"]["id"],
        [],
        None,
    ]
    engine.stop()
    engine.start()
    assert face(engine, clear=True)["cleared"]


def test_what_is_not_a_display_or_a_face(demo):
    assert blamed(demo, "set_display_face", device="Cove", effect_id="clock") == "device"
    assert blamed(demo, "set_display_face", device="Display", effect_id="plasma") == "effect_id"
    wrong = {"effect_id": "clock", "controls": {"format": "13h"}}
    assert blamed(demo, "set_display_face", device="Display", **wrong) == "controls"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_rescan_finds_the_user_s_faces_and_explains_the_rest(engine, encoding):
    folder = engine.data_dir / "effects"
    folder.mkdir()
    (folder / "My Note.HTML").write_text(FACE, encoding, newline="\r\n")
    (folder / "wide.html").write_text(FACE, "utf-16")
    (folder / "link.html").write_text(FACE + '<link rel="stylesheet" href="look.css">')
    (folder / "clock-face.html").write_text('<title>Clock</title><meta category="display">')
    (folder / "range.html").write_text(FACE + '<meta property="n" min="low">')
    reply = engine.call("rescan_effects")
    assert reply["added"] == ["my-note"]
    reasons = {each["file"]: each["reason"] for each in reply["skipped"]}
    for name, word in {
        "wide": "UTF-8",
        "clock-face": "Clock",
        "link": "<style>",
        "range": "'n'",
    }.items():
        assert word in reasons[f"{name}.html"]
    assert engine.call("list_effects", query="a note")["effects"][0]["name"] == "Note & more"

    engine.call(
        "add_device", driver="virtual_display", name="LCD", config={"width": 200, "height": 200}
    )
    engine.call("set_color", color="blue")
    attack = '<div style="position: fixed; inset: 0; background: lime">'
    face(engine, effect_id="my-note", controls={"words": attack})
    picture = preview(engine, device="LCD")
    assert (picture.getpixel((50, 20)), picture.getpixel((195, 195))) == (RED, BLUE)
    assert picture.getpixel((4, 195)) == pytest.approx((128, 128, 255), abs=2)

    (folder / "My Note.HTML").unlink()
    assert engine.call("rescan_effects")["removed"] == ["my-note"]
    assert preview(engine, device="LCD").getpixel((50, 20)) == BLUE


def test_previews_show_what_the_devices_do(engine, add_strip):
    add_strip("Desk", 11)
    engine.call("set_color", color="blue")
    engine.call("set_light", device="Desk", color="red")
    room = preview(engine)
    assert (room.format, room.size) == ("PNG", (640, 480))
    assert room.getpixel((320, 240))[:2] == (255, 0)
    assert 0 < room.getpixel((320, 20))[2] < 100
    assert preview(engine, device="Desk", width=110).getcolors() == [(110 * 32, RED)]
    tried = preview(engine, effect="solid", controls={"color": "lime"}, width=40)
    assert tried.getcolors() == [(40 * 30, (0, 255, 0))]
    assert engine.call("get_lights")["output"]["light"]["rgb"] == [0, 0, 255]


@pytest.mark.parametrize(("width", "height"), [(251, 121), (2048, 2048)])
def test_a_face_fills_a_display_of_any_size(engine, width, height):
    add_faces(engine, half=HALF)
    config = {"width": width, "height": height}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_color", color="blue")
    face(engine, effect_id="half")
    picture = preview(engine, device="LCD")
    assert picture.size == (width, height)
    assert picture.getpixel((width - 1, 0)) == RED
    assert picture.getpixel((width - 1, height - 1)) == BLUE
