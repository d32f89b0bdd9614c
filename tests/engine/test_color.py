import numpy as np
import pytest
from coloraide import Color
from coloraide.css.color_names import name2val_map
from hypothesis import given
from hypothesis import strategies as st

from hypercolor_engine.color import spaces
from hypercolor_engine.color.palettes import PALETTES, palette_table
from hypercolor_engine.color.text import parse_color, to_hex


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#FF8800", "#ff8800"),
        ("  ff8800 ", "#ff8800"),
        ("#f80", "#ff8800"),
        ("RGB( 1,2 , 3)", "#010203"),
        ("hsl(120, 100%, 25%)", "#008000"),
        ("hsl(-120, 100%, 50%)", "#0000ff"),
        ("Dodger Blue", "#1e90ff"),
        ("light golden rod yellow", "#fafad2"),
        ("dark red", "#8b0000"),
        ("amber", "#ffbf00"),
        ("peach", "#ffdab9"),
        ("rose", "#ff007f"),
        ("ocean blue", "#006994"),
        ("warm white", "#fff4e5"),
        ("cool white", "#f0f8ff"),
        ("sunset orange", "#ff5349"),
        ("electricblue", "#7df9ff"),
        ("a warm sunset orange", "#ff5349"),
        ("purpel", "#800080"),
        ("turqoise", "#40e0d0"),
    ],
)
def test_color_forms(text, expected):
    assert to_hex(parse_color(text)) == expected


def test_all_css_names():
    names = {name: value for name, value in name2val_map.items() if name != "transparent"}
    assert len(names) == 148
    for name, value in names.items():
        assert to_hex(parse_color(name)) == "#" + bytes(map(int, value[:3])).hex()


def test_descriptions_keep_the_hue_family():
    red, green, blue = parse_color("deep ocean blue")
    assert blue > green > red
    assert blue < parse_color("ocean blue")[2]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "f80",
        "#ff88",
        "#gggggg",
        "rgb(256,0,0)",
        "rgb(1,2)",
        "rgb(-1,0,0) red",
        "rgb(1.5,0,0)",
        "hsl(0, 101%, 50%)",
        "xyzzy",
        "not a real one",
        "red " * 100,
    ],
)
def test_what_is_no_color(text):
    with pytest.raises(ValueError, match=r"colour|not valid"):
        parse_color(text)


@given(st.text(max_size=40) | st.from_regex(r"(rgb|hsl)\([-0-9.,% ]*\)", fullmatch=True))
def test_any_text_is_a_color_or_a_clear_error(text):
    try:
        color = parse_color(text)
    except ValueError:
        return
    assert all(0 <= channel <= 1 for channel in color)


def test_oklab_agrees_with_an_independent_library():
    colors = np.random.default_rng(1).random((50, 3), np.float32)
    expected = [
        Color("srgb-linear", list(c**2.2)).convert("oklab").coords() for c in colors.astype(float)
    ]
    np.testing.assert_allclose(spaces.to_oklab(colors), expected, atol=1e-3)
    np.testing.assert_allclose(spaces.from_oklab(spaces.to_oklab(colors)), colors, atol=5e-3)


@pytest.mark.parametrize("kelvin", [2000, 2700, 4000, 6500, 10000])
def test_kelvin_agrees_with_an_independent_library(kelvin):
    expected = np.array(Color.blackbody("srgb-linear", kelvin).coords())
    light = np.array(spaces.from_kelvin(kelvin)) ** 2.2
    np.testing.assert_allclose(light, expected / expected.max(), atol=0.02)


@pytest.mark.parametrize("name", PALETTES)
def test_looped_palettes_have_no_seam_and_no_grey(name):
    table = palette_table(PALETTES[name], looped=True)
    light = spaces.to_linear(table)
    assert np.abs(light - np.roll(light, 1, axis=0)).max() < 0.05
    assert (table.max(axis=1) > 0.4).all()
    assert np.median(1 - light.min(axis=1) / light.max(axis=1)) > 0.85
