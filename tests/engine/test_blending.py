"""Blend modes against W3C Compositing and Blending Level 1, written out one number at a time."""

import colorsys
import math
from itertools import product
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from hypercolor_engine.effects.definition import effect
from hypercolor_engine.effects.registry import Catalog
from hypercolor_engine.model.layout import Xy
from hypercolor_engine.model.mixing import Adjust, Blend, Transform
from hypercolor_engine.model.scenes import ColorFill, EffectSource, Layer
from hypercolor_engine.render.blending import adjusted
from tests.engine.plans import CATALOG, planned, rig, shown, solid


def screen(b, s):
    return b + s - b * s


def hard_light(b, s):
    return b * 2 * s if s <= 0.5 else screen(b, 2 * s - 1)


def soft_light(b, s):
    if s <= 0.5:
        return b - (1 - 2 * s) * b * (1 - b)
    d = ((16 * b - 12) * b + 4) * b if b <= 0.25 else math.sqrt(b)
    return b + (2 * s - 1) * (d - b)


def color_dodge(b, s):
    return 0 if b == 0 else 1 if s == 1 else min(1, b / (1 - s))


def lum(c):
    return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]


def set_lum(c, wanted):
    c = [each + wanted - lum(c) for each in c]
    lowest, highest = min(c), max(c)
    if lowest < -1e-9:
        c = [wanted + (each - wanted) * wanted / (wanted - lowest) for each in c]
    if highest > 1 + 1e-9:
        c = [wanted + (each - wanted) * (1 - wanted) / (highest - wanted) for each in c]
    return c


def each_channel(formula):
    return lambda below, layer: list(map(formula, below, layer))


FORMULAS = {
    "alpha": each_channel(lambda b, s: s),
    "add": each_channel(lambda b, s: min(1, b + s)),
    "screen": each_channel(screen),
    "multiply": each_channel(lambda b, s: b * s),
    "overlay": each_channel(lambda b, s: hard_light(s, b)),
    "soft_light": each_channel(soft_light),
    "color_dodge": each_channel(color_dodge),
    "difference": each_channel(lambda b, s: abs(b - s)),
    "tint": lambda below, layer: set_lum(layer, lum(below)),
    "luma_reveal": lambda below, layer: [b * lum(layer) for b in below],
}
COLORS = [(0, 0, 0), (1, 1, 1), (1, 0, 0.5), (0.25, 0.1, 0.9), (0.2, 0.7, 0.51), (0, 0, 1)]


def test_every_mode_has_a_formula():
    assert {"replace", *FORMULAS} == set(get_args(Blend))


@pytest.mark.parametrize("mode", FORMULAS)
def test_blend_modes_follow_their_formulas(mode):
    for below, layer, opacity in product(COLORS, COLORS, [1, 0.4]):
        mixed = FORMULAS[mode](below, layer)
        expected = [b + (m - b) * opacity for b, m in zip(below, mixed, strict=True)]
        state = rig(solid(*below), solid(*layer, blend=mode, opacity=opacity))
        np.testing.assert_allclose(shown(planned(state))[0], expected, atol=1e-5)


def test_replace_lets_nothing_through_and_a_fill_s_alpha_does():
    red = solid(1, 0, 0)
    np.testing.assert_allclose(
        shown(planned(rig(red, solid(0, 0, 1, opacity=0.5))))[0], [0, 0, 0.5]
    )
    veil = Layer(ColorFill((0, 0, 1, 0.5)), blend="alpha", opacity=0.5)
    np.testing.assert_allclose(shown(planned(rig(red, veil)))[0], [0.75, 0, 0.25])
    np.testing.assert_allclose(shown(planned(rig(red, replace(veil, enabled=False))))[0], [1, 0, 0])


@pytest.mark.parametrize(
    ("adjust", "before", "after"),
    [
        ({"brightness": 0.5}, (1, 0.5, 0), (0.5, 0.25, 0)),
        ({"brightness": 4}, (0.5, 0.25, 0), (1, 0.5, 0)),
        ({"saturation": 0}, (1, 0, 0), (0.3, 0.3, 0.3)),
        ({"hue_shift": 120}, (1, 0.5, 0), (0, 1, 0.5)),
        ({"tint": (1, 0, 0, 1), "tint_strength": 0.5}, (1, 1, 1), (1, 0.5, 0.5)),
        ({"contrast": 1}, (0.9, 0.4, 0.1), (1, 0.3, 0)),
        ({"contrast": -1}, (1, 0, 0), (0.5, 0.5, 0.5)),
    ],
)
def test_adjustments(adjust, before, after):
    picture = shown(planned(rig(solid(*before, adjust=Adjust(**adjust)))))
    np.testing.assert_allclose(picture[0], after, atol=1e-5)


@pytest.mark.parametrize("degrees", [30, 60, 180, 300])
def test_a_shifted_hue_stays_vivid(degrees):
    hue, saturation, value = colorsys.rgb_to_hsv(
        *shown(planned(rig(solid(1, 0, 0, adjust=Adjust(hue_shift=degrees)))))[0]
    )
    assert hue * 360 == pytest.approx(degrees, abs=0.01)
    assert min(saturation, value) > 0.99


def test_hues_turn_as_in_hsv():
    colors = np.random.default_rng(3).random((500, 3), np.float32)
    hsv = [colorsys.rgb_to_hsv(*color) for color in colors.tolist()]
    expected = [colorsys.hsv_to_rgb((h - 100 / 360) % 1, s, v) for h, s, v in hsv]
    np.testing.assert_allclose(adjusted(colors, Adjust(hue_shift=-100)), expected, atol=1e-5)


@effect("Place", "utility", "", [])
def place(at):
    return lambda _frame: np.column_stack([at.x, at.y, np.zeros_like(at.x)])


def moved(**transform):
    """Return an 8 by 8 picture whose red and green are the layer's x and y, over blue."""
    layer = Layer(EffectSource("place"), transform=Transform(**transform))
    catalog = Catalog(CATALOG.listings | {"place": place}, {})
    return shown(planned(rig(solid(0, 0, 1), layer), catalog=catalog), 0, 8, 8).reshape(8, 8, 3)


def test_a_small_layer_lies_at_its_anchor_and_leaves_the_rest_alone():
    picture = moved(anchor=Xy(0.25, 0.75), scale=(0.5, 0.5))
    np.testing.assert_allclose(picture[4, :4, 0], [0.125, 0.375, 0.625, 0.875], atol=1e-6)
    assert not picture[4:, :4, 2].any()
    assert picture[:4, :, 2].all()
    assert picture[:, 4:, 2].all()


def test_fits():
    quarters = [0.125, 0.375, 0.625, 0.875]
    corner = {"anchor": Xy(0.25, 0.25), "scale": (0.5, 0.5)}
    np.testing.assert_allclose(moved(fit="tile", **corner)[0, :, 0], quarters * 2, atol=1e-6)
    mirrored = moved(fit="mirror", **corner)[0, :, 0]
    np.testing.assert_allclose(mirrored, quarters + quarters[::-1], atol=1e-6)
    # Turned clockwise, the layer's left edge is at the top.
    stretched = moved(fit="stretch", rotation=math.pi / 2)
    np.testing.assert_allclose(stretched[:, 0, 0], moved()[0, :, 0], atol=1e-6)
    for rotation in (0.5, math.pi / 2, 2.4):
        assert not moved(fit="cover", rotation=rotation)[..., 2].any()
        assert moved(fit="contain", rotation=rotation)[..., 2].any()
