"""Shapes reach the LEDs that they are meant for, and a WLED's map is applied exactly once."""

import base64
import json

import numpy as np
import pytest

from tests.engine.helpers import blamed, refusal
from tests.support.import_files import F_CELLS, F_POINTS, GAPS, SHAPES, SHOW
from tests.support.uploads import upload
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled, panel

LETTER = {"filename": "letter.csv", "content": SHAPES["flat.csv"]}
MAP = {"filename": "ledmap.json", "content": SHAPES["ledmap.json"]}


def shape(engine, **arguments):
    return engine.call("import_layout", **arguments)["items"][0]


def pieces(engine):
    return {each["name"]: each["pieces"] for each in engine.call("get_placements")["devices"]}


def show_positions(engine):
    """Make each LED's red tell its x, and its green its y."""
    color = "rgb(0.2 + 0.8 * x, 0.2 + 0.8 * y, 1)"
    engine.call("create_effect", name="Where", description="Positions", color=color)
    engine.call("set_light", effect="Where", transition_s=0)


def cells(pixels):
    """Return each LED's column and row, from its colour."""
    columns = [np.unique([p[axis] for p in pixels], return_inverse=True)[1] for axis in (0, 1)]
    return list(zip(*(each.tolist() for each in columns), strict=True))


def test_a_preview_changes_nothing_and_applying_twice_adds_once(engine):
    reply = engine.call("import_layout", **LETTER, drawings=True)
    assert (reply["summary"], reply["applied"]) == ("Adds 1 shape.", False)
    assert reply["items"][0]["drawing"]["points"][0] == [0, 1000]
    assert not pieces(engine)

    assert engine.call("import_layout", **LETTER, apply=True)["summary"] == "Added 1 shape."
    assert shape(engine, **LETTER, apply=True)["action"] == "same"
    assert list(pieces(engine)) == ["letter"]

    engine.call("update_device", device="letter", settings={"reversed": True})
    assert shape(engine, **LETTER, apply=True)["action"] == "keep"
    assert shape(engine, **LETTER, device="letter")["action"] == "replace"


def test_a_shape_lights_its_device_even_if_that_was_flipped(engine, add_strip):
    sink = add_strip("Sign", 7)
    engine.call("update_device", device="Sign", settings={"reversed": True})
    assert shape(engine, **LETTER)["same_count"] == [{"id": sink.id, "name": "Sign"}]
    show_positions(engine)
    content = upload(engine, SHAPES["flat.csv"].encode("utf-16"))
    arguments = {"filename": "f.csv", "upload_id": content, "device": "Sign"}
    engine.call("import_layout", **arguments)
    engine.call("import_layout", **arguments, apply=True)
    wait_until(lambda: sink.pixels and cells(sink.pixels) == F_POINTS)


def test_unequal_counts_need_a_choice(engine, desk):
    item = shape(engine, **LETTER, device="Desk")
    assert (item["needs"], item["detail"]) == ("fit", "It has 7 LEDs, and Desk has 12.")
    assert (
        "Desk has 12"
        in refusal(engine, "import_layout", **LETTER, device="Desk", apply=True)["message"]
    )
    assert shape(engine, **LETTER, device="Desk", first=8)["action"] == "problem"

    for _ in range(2):
        engine.call("import_layout", **LETTER, device="Desk", first=2, apply=True)
        before, letter, after = pieces(engine)["Desk"]
        assert (before["topology"]["count"], after["topology"]["count"]) == (2, 3)
        assert before["position"]["x"] == pytest.approx(1 / 12, abs=1e-4)
        assert (letter["name"], len(letter["topology"]["positions"])) == ("letter", 7)

    engine.call("import_layout", **LETTER, device="Desk", segment="Desk 2", fit="cut", apply=True)
    assert pieces(engine)["Desk"][2]["topology"]["direction"] == "bottom_to_top"
    engine.call("import_layout", **LETTER, device="Desk", fit="stretch", apply=True)
    (whole,) = pieces(engine)["Desk"]
    assert len(whole["topology"]["positions"]) == 12


def test_a_show_finds_its_controller_and_is_all_or_nothing(engine, add_strip):
    add_strip("Roof", 30)
    show, before = {"filename": "xlights_rgbeffects.xml", "content": SHOW}, pieces(engine)
    clash = [{"shape": name, "device": "Roof", "first": 0} for name in ("Eave", "Gable")]
    assert blamed(engine, "import_layout", **show, shapes=clash, apply=True) == "shapes"
    assert blamed(engine, "import_layout", **show, device="Roof") == "device"
    assert pieces(engine) == before

    engine.call("import_layout", **show, apply=True)
    (eave, gable), (tree,) = pieces(engine).values()
    assert (eave["name"], eave["topology"]["type"], gable["name"]) == ("Eave", "strip", "Gable")
    assert eave["position"]["x"] < gable["position"]["x"] < tree["position"]["x"]
    assert gable["position"]["y"] < eave["position"]["y"] < tree["position"]["y"]
    assert engine.call("import_layout", **show)["summary"].startswith("Nothing changes.")


def test_submodels_that_are_runs_of_the_wire_become_segments(engine, add_strip):
    def places():
        return np.frombuffer(base64.b64decode(engine.call("get_led_positions")["positions"]), "<f4")

    model = '<custommodel name="Sign" parm1="5" parm2="2" CustomModel="1,2,3,4,5;10,9,8,7,6">{}'
    plain = {"filename": "a.xmodel", "content": model.format("</custommodel>"), "device": "Roof"}
    submodels = """<subModel name="Bottom" type="ranges" line0="10-8" line1="6,,7"/>
        <subModel name="Gappy" line0="1,3"/><subModel name="Overlap" line0="5-6"/>
        <subModel name="Start" line0="1-2"/><subModel name="Beyond" line0="11-12"/>
        <subModel name="Area" type="subbuffer" subBuffer="0x0x50x100"/></custommodel>"""
    split = plain | {"content": model.format(submodels)}
    add_strip("Roof", 10)
    shape(engine, **plain, apply=True)
    whole = places()
    assert np.isclose((whole[2] - whole[0]) * 4 / 3, whole[-1] - whole[1]), "its cells are square"

    assert shape(engine, **split, apply=True)["notes"] == ["It comes without 4 submodels."]

    runs = [(each["name"], each["topology"]["count"]) for each in pieces(engine)["Roof"]]
    assert runs == [("Start", 2), ("Sign", 3), ("Bottom", 5)]
    assert np.allclose(places(), whole, atol=1e-3)
    assert shape(engine, **split)["action"] == "same"
    shape(engine, filename="a.xmodel", content=split["content"], apply=True)
    assert [each["name"] for each in pieces(engine)["Sign"]] == ["Start", "Sign", "Bottom"]


@pytest.mark.parametrize("respects_maps", [True, False])
@pytest.mark.parametrize(
    ("matrix", "has_the_map"), [(False, False), (False, True), (True, False), (True, True)]
)
def test_a_wled_shows_the_letter_whoever_maps_it(demo, respects_maps, matrix, has_the_map):
    form = {"matrix": (3, 4), "panels": [panel(3, 4, wiring="sb")]} if matrix else {"led_count": 12}
    with FakeWled(**form) as wled:
        wled.realtime["rlm"] = respects_maps
        wled.ledmap = F_CELLS if has_the_map else None
        device = demo.call("add_device", driver="wled", config=wled.config)["device"]["id"]
        color = "rgb(0.2 + 0.8 * x, 0.2 + 0.8 * y, 1)"
        demo.call("create_effect", name="Where", description="", color=color, overwrite=True)
        demo.call("set_light", device=device, effect="Where", transition_s=0)

        demo.call("import_layout", **MAP, device=device, apply=True)

        def letter():
            lit = wled.leds()
            return lit.keys() >= set(range(7)) and cells([lit[led] for led in range(7)]) == F_POINTS

        wait_until(letter)
        assert shape(demo, **MAP, device=device)["action"] == "same"
        demo.call("remove_device", device=device)
        assert all(post.keys() <= {"on", "live", "tt", "udpn"} for post in wled.posts)


def test_a_wled_that_cannot_say_needs_a_choice(engine):
    with FakeWled(matrix=(3, 4)) as wled:
        engine.call("add_device", driver="wled", config=wled.config)
        gaps = shape(engine, filename="2d-gaps.json", content=GAPS, device="Desk")
        assert gaps["action"] == "skip"
        wled.ledmap, wled.is_compact = F_CELLS, False
        assert "may be ignored" in shape(engine, **MAP, device="Desk")["detail"]
    assert shape(engine, **MAP, device="Desk")["needs"] == "mapped_by_device"
    assert shape(engine, **MAP, device="Desk", mapped_by_device=True)["action"] == "same"
    assert shape(engine, **MAP, device="Desk", mapped_by_device=False)["action"] == "add"


def test_a_plain_map_becomes_a_matrix(engine):
    content = json.dumps({"n": "<b>Panel</b>", "map": [5, 4, 3, 0, 1, 2]})
    reply = engine.call("import_layout", filename="a", content=content, width=3, apply=True)
    assert reply["options"] == {"width": 3}
    topology = pieces(engine)["<b>Panel</b>"][0]["topology"]
    assert list(topology.values()) == ["matrix", 3, 2, True, "bottom_left"]


def test_a_file_past_the_limit_is_refused_before_it_is_sent(engine):
    upload_id = engine.call("upload_chunk", size=32 * 2**20 + 1, data="")["upload_id"]
    error = refusal(engine, "import_layout", filename="a.csv", upload_id=upload_id)
    assert "larger than 32 MiB" in error["message"]
