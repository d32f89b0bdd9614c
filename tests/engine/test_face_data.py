"""What faces are told, and what they cannot reach."""

import base64
import io
import json
import socket
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFont

from hypercolor_engine.effects.face import Face
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.devices import Screen
from scripts.lib.face_sheet import PORTRAIT, ROUND, STRIP, draw_face
from scripts.lib.reference import ROOT
from tests.engine.helpers import BLACK, BLUE, GREEN, RED, blamed, preview, refusal
from tests.engine.test_python_effects import problems
from tests.support.own_faces import HALF, add_faces
from tests.support.pictures import add_asset, bands, saved
from tests.support.processes import children
from tests.support.waiting import wait_until

FACES = {each.id: each for each in built_in() if isinstance(each, Face)}
MARKUP = '"><div style="position: fixed; inset: 0; background: lime"></div></style>{{ 1 // 0 }}'
TOLD = """<meta property="it" type="sensor" default="sensor.washer">
<body style="margin: 0; height: 100vh; background: {{ 'lime' if (CONDITION) else 'red' }}">"""


@pytest.fixture
def lcd(engine):
    config = {"width": 100, "height": 100}
    engine.call("add_device", driver="virtual_display", name="LCD", config=config)
    engine.call("set_color", color="blue")


def show(engine, face, device="LCD", **controls):
    return engine.call("set_display_face", device=device, effect_id=face, controls=controls)


def centre(engine):
    return preview(engine, device="LCD").getpixel((50, 50))


def colors(engine):
    return {color for _, color in preview(engine, device="LCD").getcolors(10**4)}


def picture_of(color):
    Image.new("RGB", (40, 40), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def in_base64(data):
    return base64.b64encode(data).decode()


@pytest.mark.parametrize("face", FACES.values(), ids=FACES)
def test_each_face_shows_something_on_each_shape(face):
    for screen in (ROUND, PORTRAIT, STRIP, Screen(32, 16)):
        bare, fed = (np.array(draw_face(face, screen, with_data=has)) for has in (False, True))
        assert bare.max() > 150, screen
        assert fed.max() > 150, screen
        assert face.id in ("clock-face", "countdown-face") or (bare != fed).any(), screen


def test_a_face_reads_entities_sensors_and_values(engine, lcd):
    facts = "(it.name, it.unit, it.value, it.fraction, it.attributes.phase, it|string)"
    add_faces(
        engine,
        entity=TOLD.replace("CONDITION", f"{facts} == ('Washer', '%', 40, 0.4, 'spin', '40 %')"),
        memory=TOLD.replace("CONDITION", "it.name == 'Memory' and 0 < it.fraction <= 1"),
        number=TOLD.replace("CONDITION", "it.state == '7.5'"),
    )
    show(engine, "entity")
    assert centre(engine) == RED
    assert engine.call("get_lights")["output"]["entities"] == ["sensor.washer"]
    washer = {"state": "40", "name": "Washer", "unit": "%", "value": 40}
    entities = {"sensor.washer": washer | {"attributes": {"phase": "spin"}}}
    assert engine.call("set_entities", entities=entities)["in_use"] == ["sensor.washer"]
    assert centre(engine) == GREEN
    engine.call("set_entities", entities={"sensor.washer": None})
    assert centre(engine) == RED
    for wrong in ({"state": 4}, {"state": "", "picture": in_base64(b"GIF89a")}, "on"):
        assert blamed(engine, "set_entities", entities={"sensor.washer": wrong}) == "entities"

    show(engine, "memory", it="ram_used")
    assert centre(engine) == GREEN
    show(engine, "number", it="depth")
    engine.call("set_values", values={"depth": 7.5})
    assert centre(engine) == GREEN


def test_cover_art_and_photos(engine, lcd):
    show(engine, "now-playing-face")
    song = {"state": "playing", "attributes": {"media_title": "A"}}
    entities = {"media_player.*": song | {"picture": in_base64(picture_of("red"))}}
    engine.call("set_entities", entities=entities)
    assert preview(engine, device="LCD").getpixel((50, 20)) == pytest.approx(RED, abs=20)

    data = picture_of("lime")
    upload = engine.call("upload_chunk", data=in_base64(data), size=len(data))["upload_id"]
    engine.call("add_asset", upload_id=upload, name="Lawn")
    wrong = {"device": "LCD", "effect_id": "photo-face", "controls": {"photo": "Beach"}}
    assert blamed(engine, "set_display_face", **wrong) == "controls"
    show(engine, "photo-face", photo="lawn")
    engine.call("rename_asset", asset="Lawn", name="Garden")
    assert centre(engine) == pytest.approx(GREEN, abs=3)
    engine.call("delete_asset", asset="Garden", force=True)
    assert preview(engine, device="LCD").getpixel((2, 2))[1] == 0


def test_values_stay_text_and_odd_ones_break_no_face(engine, lcd):
    places = '<p title="{{ words }}">{{ words }}{{ it }}{{ it.name }}{{ it.attributes }}</p>'
    controls = '<meta property="words" type="text"><meta property="it" type="sensor">'
    add_faces(engine, places=f"{controls}<style>/* {{{{ words }}}} */</style>{places}")
    keys = "media_title media_artist temperature humidity wind_speed forecast media_duration"
    keys += " media_position media_position_updated_at finishes_at duration remaining message"
    show(engine, "places", words=MARKUP, it="x.y")
    for odd in (MARKUP, 7, None, [3, {}], {"a": 1}):
        facts = {"state": "playing", "name": MARKUP, "unit": MARKUP}
        facts["attributes"] = dict.fromkeys(keys.split(), odd)
        engine.call("set_entities", entities={"x.y": facts})
        assert GREEN not in colors(engine)
        for face in FACES.values():
            if sensors := {each.id: "x.y" for each in face.controls if each.kind == "sensor"}:
                engine.call(
                    "get_display_picture", device="LCD", effect_id=face.id, controls=sensors
                )


def test_a_face_reaches_neither_disk_nor_network(engine, lcd, tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(picture_of("red"))
    (sheet := tmp_path / "secret.css").write_text("body { background: red }")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url, tags = f"http://127.0.0.1:{server.getsockname()[1]}/secret.png", ""
        for place in (secret, secret.as_uri(), url):
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="{place}" width="9" height="9"/></svg>'  # noqa: E501
            tags += f'{svg}<img src="data:image/svg+xml;base64,{in_base64(svg.encode())}">'
            tags += f'<img src="{place}"><b style="background: url({place})">.</b>'
        own = f'<img src="data:image/png;base64,{in_base64(picture_of("lime"))}" width="9">'
        add_faces(
            engine,
            nosy=f"<style>@import url({sheet.as_uri()}); @import url({url});"
            f"</style><body style='margin: 0'>{own}{tags}",
            included=f'{{% include "{sheet}" %}}',
            python="{{ now.__class__.__mro__[1].__subclasses__() }}",
        )
        show(engine, "nosy")
        assert (GREEN in colors(engine), RED in colors(engine)) == (True, False)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    for name, cause in {"included": "secret.css", "python": "unsafe"}.items():
        show(engine, name)
        assert cause in refusal(engine, "get_preview", device="LCD")["message"]


def test_a_faulty_face_is_named_and_the_lights_go_on(engine, lcd, desk):
    reply = add_faces(engine, half=HALF, typo="\n{% if %}", sums="\n\n{{ 1 // 0 }}")
    assert [each["reason"][:7] for each in reply["skipped"]] == ["line 2:"]
    show(engine, "sums")
    assert "line 3: " in refusal(engine, "get_preview", device="LCD")["message"]
    wait_until(lambda: "LCD: line 3" in str(engine.call("diagnose")["checks"]))
    data = engine.call("get_display_picture", device="LCD")["data"]
    assert Image.open(io.BytesIO(base64.b64decode(data))).getpixel((9, 9)) == pytest.approx(
        BLUE, abs=3
    )

    show(engine, "half")
    assert RED in colors(engine)
    (child,) = children(engine)
    child.kill()
    wait_until(lambda: children(engine) not in ([], [child]), 15)
    wait_until(lambda: engine.call("list_displays")["displays"][0]["problem"] is None, 15)
    assert RED in colors(engine)


@pytest.mark.long
def test_an_endless_face_delays_no_led(engine, lcd, desk):
    loops = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    add_faces(engine, endless=loops)
    engine.call("set_effect", query="rainbow")
    show(engine, "endless")
    before = len(desk.frames)
    time.sleep(2)
    assert len(desk.frames) - before > 60
    assert "hung" in refusal(engine, "get_preview", device="LCD")["message"]


def test_css_animations_run_and_own_fonts_are_read(engine, lcd):
    (fonts := engine.data_dir / "fonts").mkdir()
    (fonts / "broken.ttf").write_text("no font")
    Path(fonts / "aileron.ttf").write_bytes(ImageFont.load_default(9).path.getvalue())
    add_faces(
        engine,
        blink="<style>@keyframes a { 0% { background: red } 50% { background: lime } }</style>"
        '<body style="height: 100vh; animation: a 0.4s steps(1) infinite">',
        plain="<h1>Agi</h1>",
        other='<h1 style="font-family: Aileron">Agi</h1>',
    )
    show(engine, "blink")
    for color in (GREEN, RED):
        wait_until(lambda color=color: centre(engine) == color)
    pictures = [show(engine, name) and preview(engine, device="LCD") for name in ("plain", "other")]
    assert pictures[0] != pictures[1]
    assert all(BLACK in {color for _, color in each.getcolors(10**4)} for each in pictures)


def test_a_matrix_shows_a_face_or_words(engine, add_strip, desk):
    matrix = add_strip("Panel", 24 * 8, rows=8)
    add_faces(engine, half=HALF)
    engine.call("set_color", color="blue")
    error = refusal(engine, "set_display_face", device="Panel", effect_id="half")
    assert (error["details"]["parameter"], "as_display" in error["message"]) == ("device", True)
    made = {"settings": {"as_display": True}}
    assert blamed(engine, "update_device", device="Desk", **made) == "settings.as_display"

    engine.call("update_device", device="Panel", **made)
    show(engine, "half", "Panel")
    wait_until(lambda: matrix.pixels == [RED] * 96 + [BLUE] * 96)
    assert set(desk.pixels) == {BLUE}
    topology = {"type": "matrix", "width": 24, "height": 8, "start_corner": "bottom_left"}
    engine.call("update_device", device="Panel", placement={"topology": topology})
    wait_until(lambda: matrix.pixels == [BLUE] * 96 + [RED] * 96)
    engine.call("set_light", device="Panel", on=False)
    wait_until(lambda: set(matrix.pixels) == {BLACK})
    engine.call("set_light", device="Panel", on=True)

    words = {"text": "T", "color": "lime"}
    engine.call("show_alert", effect="scrolling_text", controls=words, duration_s=60)
    stem = [row * 24 + 11 for row in range(1, 7)]
    letter = {*stem, *(7 * 24 + column for column in range(9, 14))}
    wait_until(lambda: matrix.pixels == [GREEN if n in letter else BLACK for n in range(192)])
    desk.wait_for_color(GREEN)
    engine.call("show_alert", effect="scrolling_text", controls=words | {"text": "Too long to fit"})
    before = len(matrix.frames)
    wait_until(lambda: len({tuple(frame) for frame in matrix.frames[before:]}) > 4)


def test_the_face_in_the_manual_and_a_namesake(engine, lcd):
    page = (ROOT / "docs" / "displays.md").read_text().split("```html")[1].split("```")[0]
    reply = add_faces(engine, washer=page, mine=HALF.replace("Half", "Weather"))
    assert (reply["added"], reply["skipped"]) == (["mine", "washer"], [])
    assert show(engine, "mine")["effect"]["name"] == "Weather (own)"
    show(engine, "washer")
    assert (255, 191, 0) in colors(engine)


def test_a_reader_cannot_point_a_face_at_a_picture_and_a_deleted_one_is_named(engine, lcd):
    add_asset(engine, "Private", saved(bands(RED)))
    asked = {"device": "LCD", "effect_id": "photo-face"}

    def status(role, **more):
        body = json.dumps(asked | more).encode()
        return engine.post("/api/v1/get_display_picture", body, X_Hypercolor_Role=role)[0]

    private = {"controls": {"photo": "Private"}}
    assert (status("read"), status("read", **private), status("control", **private)) == (
        200,
        403,
        200,
    )
    engine.call("add_camera", entity_id="camera.door")
    assert blamed(engine, "set_display_face", **asked, controls={"photo": "Door"}) == "controls"
    show(engine, "photo-face", photo="Private")
    assert "deleted" not in problems(engine)
    engine.call("delete_asset", asset="Private", force=True)
    assert "the picture of the face 'Photo' was deleted" in problems(engine)
