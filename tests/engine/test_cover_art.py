import base64
import colorsys
import io

import numpy as np
import pytest
from PIL import Image

from hypercolor_engine.color.cover_art import cover_palette
from hypercolor_engine.color.palettes import COVER_ART, PALETTES, palette_table
from hypercolor_engine.color.text import parse_color
from hypercolor_engine.effects.registry import scan
from hypercolor_engine.model.controls import ControlValue
from hypercolor_engine.model.scenes import EffectSource, Layer
from tests.engine.helpers import refusal

COVER = {"palette": COVER_ART}


def cover(ground, *patches, kind="JPEG", mode="RGB"):
    image = Image.new("RGBA", (300, 300), ground)
    for place, color in enumerate(patches):
        image.paste(color, (place * 60, 100, place * 60 + 60, 160))
    image.convert(mode).save(file := io.BytesIO(), kind)
    return file.getvalue()


def coded(picture):
    return base64.b64encode(picture).decode()


def hues(palette):
    return {360 * colorsys.rgb_to_hsv(*parse_color(stop))[0] for stop in palette.split()}


@pytest.mark.parametrize(
    ("picture", "wanted"),
    [
        (cover("#c01010"), [0]),
        (cover("#04101c"), [210]),
        (cover("#f8e4ee"), [330]),
        (cover("#707070", "#10c020"), [125]),
        (cover("black", "#ff7000", "#0090c0"), [26, 195]),
        (cover("white", "red", "lime", "blue", "cyan", "magenta"), []),
        (cover("#ff000000", "blue", kind="PNG", mode="RGBA"), [240]),
        (cover("#2030c0", "red", kind="GIF", mode="P"), [234, 0]),
        (cover("#2030c0", mode="CMYK"), [234]),
        (cover("#2030c0", kind="WEBP"), [234]),
        (cover("black"), []),
        (cover("white", "gray", mode="L"), []),
    ],
    ids=range(12),
)
def test_any_cover_gives_a_few_vivid_colours_of_its_own(picture, wanted):
    palette = cover_palette(picture)
    assert 2 <= len(hues(palette)) <= 5
    for hue in wanted:
        assert min(abs((hue - each + 180) % 360 - 180) for each in hues(palette)) < 10
    table = palette_table(palette, looped=True)
    assert table.max(axis=1).min() > 0.55
    assert np.median(table.min(axis=1) / table.max(axis=1)) < 0.3


def test_only_effects_that_use_the_cover_change_with_it(tmp_path):
    using = Layer(EffectSource("plasma", {"palette": ControlValue("enum", COVER_ART)}))
    other, before = Layer(EffectSource("plasma", {})), scan(tmp_path)
    after = before.with_cover("#ff0000 #ff8000")
    assert after.effect(other) is before.effect(other)
    assert after.effect(using).palettes[COVER_ART] == "#ff0000 #ff8000"
    assert after.with_cover("#ff0000 #ff8000").effect(using) is after.effect(using)


def test_the_lights_fade_to_each_cover_and_nothing_is_written(engine, desk):
    def is_wanted():
        return engine.call("get_lights")["output"]["uses_cover_art"]

    def shows(channel):
        return lambda pixels: all(p[channel] > 200 and sum(p) < 330 for p in pixels)

    assert not is_wanted()
    engine.call("set_cover_art", picture=coded(cover("red")))
    engine.call("set_effect", query="gradient", controls=COVER | {"speed": 0})
    engine.call("save_palette", name="Mine", colors=["red", "blue"])
    desk.wait_for(shows(0))
    assert is_wanted()
    written = (engine.data_dir / "state.json").stat().st_mtime_ns

    reply = engine.call("set_cover_art", picture=coded(cover("blue")))
    desk.wait_for(lambda pixels: min(pixels[6][0], pixels[6][2]) > 30)
    desk.wait_for(shows(2))
    listed = {each["name"]: each["colors"] for each in engine.call("list_palettes")["palettes"]}
    assert listed[COVER_ART] == reply["colors"]
    assert engine.call("set_cover_art", picture=None)["colors"] == PALETTES[COVER_ART].split()
    assert (engine.data_dir / "state.json").stat().st_mtime_ns == written
    engine.call("set_light", on=False)
    assert not is_wanted()


def test_bad_pictures_are_refused_with_the_cause(demo):
    def blank(side):
        Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
        return coded(file.getvalue())

    for picture, cause in [
        (7, "base64"),
        ("\u00e9!", "base64"),
        ("", "not a whole"),
        (coded(b"<svg/>"), "not a whole"),
        (coded(cover("red", "blue", kind="PNG")[:200]), "not a whole"),
        (coded(bytes(600_000)), "512 KiB"),
        (blank(2049), "pixels"),
        (blank(14000), "pixels"),
    ]:
        assert cause in refusal(demo, "set_cover_art", picture=picture)["message"]
