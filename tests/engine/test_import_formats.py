"""Each reader gives the right LED the right place, however its file was saved."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.imports.bundle import Hints, UnreadableError
from hypercolor_engine.imports.ledfx_effects import COUNTERPARTS
from hypercolor_engine.imports.reading import read
from tests.support.import_files import F_POINTS, GAPS, PALETTE, SHAPES, SHOW, ledfx


def points(text, **hints):
    content = text if isinstance(text, bytes) else text.encode()
    (outline,) = read(content, Hints("File", **hints)).outlines
    return outline.points


def outline_of(rows):
    rows = np.array(rows, float)
    rows -= rows.min(axis=0)
    return pytest.approx(rows / rows.max(), abs=1e-3)


def scaled(rows):
    return outline_of(rows).expected


def cause(content):
    with pytest.raises(UnreadableError) as caught:
        points(content)
    return str(caught.value)


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_every_format_gives_the_same_letter(name, encoding):
    content = SHAPES[name].replace("\n", "\r\n").encode(encoding)
    assert scaled(points(content)) == outline_of(F_POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n1.5,0\n1.5,2.25",
        "Tree 2024\n\nX;Y\n0;0\n;\n1,5;0\n1,5;2,25\n;\n",
        "sep=;\nName;Y (m);X (m);\na;0;0;\nb;0;1,5;\nc;2,25;1,5;\n",
        '"0","0"\n"1,5","0"\n"1,5","2,25"',
        "0\t0\n1.500,0\t0\n1.500,0\t2.250",
        "# scanned\n 0   0\n1,5  0\n# upstairs\n1,5 2,25",
        "```csv\n0,0\n1.5,0\n1.5,2.25\n```",
        "Tree 2024\n0 0\n150 0\n150 225",
        "[0, 7, 0]\n[1.5, 1, 0]\n[1.5, 3, 2.25]",
        "(\N{MINUS SIGN}1.5, 0),\n(0, 0),\n(0, 225e-2)",
        "LED,pos_x,pos_y\n3,1.5,2.25\n1,0,0\n2,1.5,0",
        "0,0,0\n1,1.5,0\n2,1.5,2.25",
        "0,0,5\n1.5,0,5\n1.5,2.25,5",
        "Höhe\nx,y\n0,0\n1.5,0\n1.5,2.25".encode("cp1252"),
    ],
)
def test_coordinates_as_people_save_them(text):
    assert scaled(points(text)) == outline_of([(0, 0), (1.5, 0), (1.5, -2.25)])


def test_a_view_is_chosen_for_three_dimensions():
    text = "5,2,3\n7,8,9"
    assert points(text).tolist() == [[5, -3], [7, -9]]
    assert points(text, view="side").tolist() == [[2, -3], [8, -9]]
    assert points(text, view="top", y_down=True).tolist() == [[5, 2], [7, 8]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("1,2\n3,\n5,6", "line 2: a coordinate is missing"),
        ("1,oops\n3,4\n5,6", "line 1: a coordinate is not a number"),
        ("x,y\n1,2\n#DIV/0!,4\n5,6", "line 3: a coordinate is not a number"),
        ("x,y\nNaN,NaN\n3,4", "line 2: a coordinate is not a number"),
        ("x,y\noops,2\n3,4", "line 2: a coordinate is not a number"),
        ("1;2\n1,250;30", "line 2: 1,250 may be a decimal or some thousands"),
        ("1,5;2\n2.5;3", "line 2: 2.5 is unlike"),
        ("4,2,3,4\n2,6,7,8", "header row"),
        ("1,2\n1e99,3", "beyond"),
        pytest.param("1,2\n" * 65537, "more than 65,536 LEDs", id="long"),
        pytest.param(f"[{'1,' * 2_500_001}1]", "2,500,000 values", id="values"),
        pytest.param("<a>" * 500_001, "500,000 tags", id="tags"),
        ('{"map": [1,\n2', "line 2"),
        ('{"map": [-1]}', "no LEDs"),
        ('{"map": [0, "a"]}', "map[1]"),
        ("[[NaN, 1], [2, NaN]]", "no LED a place"),
        ("[5, 6, 7]", "2d-gaps.json"),
        ('{"0": {}, "1": {"n": "Warm"}}', "stay on the device"),
        ('{"LedCoordinates": [[0, 0]], "LedMapping": [0, 1]}', "LedMapping has 2"),
        ('{"hypercolor": "9", "version": 99, "setup": {}}', "newer Hypercolor"),
        ('<!DOCTYPE m [<!ENTITY a "aa">]><custommodel name="&a;"/>', "DOCTYPE"),
        ("<custommodel", "damaged"),
        ('<starmodel DisplayAs="Star"/>', "'Star' cannot be imported"),
        ('<matrixmodel parm1="99999" parm2="99999"/>', "more than 65,536"),
        (b"PK\x03\x04...", "save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
)
def test_a_refusal_names_its_cause(content, words):
    assert words in cause(content)


def test_gaps_count_wired_leds_and_follow_the_wire():
    assert points(GAPS, width=3).tolist() == [[0, 0], [1, 0], [2, 0], [0, 1], [0, 2], [1, 2]]
    assert points("[1,1,1,1]", width=2, serpentine=True).tolist()[2:] == [[1, 1], [0, 1]]


def test_palettes_keep_their_positions():
    def colors(text):
        ((name, palette),) = read(text.encode(), Hints("palette0")).state.library.palettes.items()
        assert name == "WLED palette0"
        return palette.split()

    assert colors(PALETTE) == ["#ff0000", "#00ff00", "#0000ff"]
    late = colors(json.dumps({"palette": [0, 255, 0, 0, 200, 255, 0, 0, 255, 0, 0, 255]}))
    assert (late[len(late) * 3 // 4], late[-1]) == ("#ff0000", "#0000ff")


def test_a_show_names_what_it_cannot_place_and_counts_channels():
    bundle = read(SHOW.encode(), Hints("Show"))
    found = [(o.name, len(o.points), o.controller, o.first) for o in bundle.outlines]
    assert found == [("Eave", 10, "Roof", 0), ("Gable", 20, "Roof", 10), ("Tree", 48, "Yard", 0)]
    reasons = {each.name: each.reason for each in bundle.omissions}
    assert "'Star'" in reasons["Topper"]
    assert "Single Color White" in reasons["Net"]


@pytest.mark.parametrize(
    ("wiring", "first"),
    [("GRB Nodes", 20), ("WRGB Nodes", 15), ("RGBWW Nodes", 12), ("Node Single Color", 60)],
)
def test_a_start_channel_is_counted_in_the_models_own_leds(wiring, first):
    model = f'<model DisplayAs="Single Line" parm2="5" StringType="{wiring}" StartChannel="!A:61"/>'
    assert read(model.encode(), Hints("File")).outlines[0].first == first


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        (
            'DisplayAs="Horiz Matrix" parm1="1" parm2="4" parm3="2" StartSide="T" Dir="R"',
            [(1, 0), (0, 0), (0, 1), (1, 1)],
        ),
        (
            'DisplayAs="Matrix" Vertical="true" NumStrings="2" NodesPerString="2"',
            [(0, 1), (0, 0), (1, 1), (1, 0)],
        ),
        ('DisplayAs="Circle" parm2="4" StartSide="T"', [(1, 0), (2, 1), (1, 2), (0, 1)]),
        ('DisplayAs="Icicles" parm2="3" DropPattern="2,1"', [(0, 0), (0, 1), (2, 0)]),
        ('DisplayAs="Arches" parm2="3" Dir="R"', [(0.866, 0.5), (0, 0), (-0.866, 0.5)]),
        ('DisplayAs="Window Frame" parm1="1" parm2="1" parm3="0"', [(0, 1), (3, 0), (6, 1)]),
        ('DisplayAs="Custom" CustomModel="1,,1;,,|,,;2,,"', [(1, 0), (0, 1)]),
    ],
)
def test_models_follow_their_wiring(attributes, expected):
    assert scaled(points(f"<model {attributes}/>")) == outline_of(expected)


def test_a_ledfx_scene_takes_the_colours_of_the_preset_that_it_names():
    config = ledfx()
    named = {"action": "activate", "type": "equalizer"}
    config["scenes"] = {
        "own": {"virtuals": {"desk": named | {"preset": "warm"}}},
        "stale": {"virtuals": {"desk": named | {"preset": "warm", "config": {"gradient": "red"}}}},
        "built-in": {"virtuals": {"desk": named | {"preset": "cold"}}},
    }
    bundle = read(json.dumps(config).encode(), Hints("config"))
    _, own, stale, built_in = bundle.state.named_scenes
    for scene in (own, stale):
        assert scene.zones[1].look.effect.controls["palette"].value == "Evening Sky"
        assert "preset" not in bundle.remarks[scene.id]
    assert "presets are not in the file: cold." in bundle.remarks[built_in.id]


def test_a_ledfx_device_on_another_ddp_output_is_left_out():
    config = ledfx()
    config["devices"][1]["config"]["destination_id"] = 2
    bundle = read(json.dumps(config).encode(), Hints("config"))
    assert "Shelf" not in [device.name for device in bundle.state.devices.values()]
    assert "destination" in {each.name: each.reason for each in bundle.omissions}["Shelf"]


def test_every_counterpart_of_a_ledfx_effect_exists():
    assert set(COUNTERPARTS.values()) <= {each.id for each in built_in()}


_WORDS = st.sampled_from(["", "0", "-1", "1e308", "nan", "70000", "1,2;3", "\x00", "a", '"', "."])


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_damaged_text_is_read_or_refused(data):
    tokens = re.findall(r"\w+|.", data.draw(st.sampled_from([SHOW, *SHAPES.values()])), re.DOTALL)
    for _ in range(data.draw(st.integers(1, 3))):
        tokens[data.draw(st.integers(0, len(tokens) - 1))] = data.draw(_WORDS | st.text(max_size=3))
    content = data.draw(st.just("".join(tokens).encode()) | st.binary(max_size=40))
    try:
        outlines = read(content, Hints("File")).outlines
    except UnreadableError:
        return
    assert not any(np.isinf(each.points).any() for each in outlines)
