"""Draws the pictures in the docs with the engine's own renderer."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hypercolor_engine.effects.definition import CATEGORIES, Effect, Points, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.layout import Strip
from hypercolor_engine.model.selectors import by_name
from hypercolor_engine.render.painter import grid_points
from hypercolor_engine.render.screens import to_image
from hypercolor_engine.render.thumbnails import sample_frame
from scripts.lib.face_sheet import face_sheet
from scripts.lib.reference import ROOT

IMAGES = ROOT / "docs" / "images"
COLUMNS = 4
TILE = (280, 150)
MATRIX = (160, 120)
STRIP_LEDS, STRIP_FRAMES, STRIP_S = 50, 120, 10


def _tile(effect: Effect) -> Image.Image:
    tile = Image.new("RGB", TILE, "#18181c")
    ImageDraw.Draw(tile).text((8, 5), effect.name, "white", ImageFont.load_default(14))
    matrix = to_colors(effect.shader(grid_points(40, 30), {})(sample_frame(effect, {}, 4.7)))
    tile.paste(to_image(matrix, 40, 30).resize(MATRIX, Image.Resampling.NEAREST), (8, 26))
    shader = effect.shader(Points(Strip(STRIP_LEDS).points()), {})
    times = np.linspace(0, STRIP_S, STRIP_FRAMES).tolist()
    rows = np.concatenate(
        [to_colors(shader(sample_frame(effect, {}, time))).copy() for time in times]
    )
    strip = to_image(rows, STRIP_LEDS, STRIP_FRAMES)
    tile.paste(strip.resize((2 * STRIP_LEDS, STRIP_FRAMES), Image.Resampling.NEAREST), (172, 26))
    return tile


def _gallery(effects: list[Effect]) -> Image.Image:
    size = (COLUMNS * TILE[0], math.ceil(len(effects) / COLUMNS) * TILE[1])
    sheet = Image.new("RGB", size, "#18181c")
    for index, effect in enumerate(sorted(effects, key=by_name)):
        sheet.paste(_tile(effect), (index % COLUMNS * TILE[0], index // COLUMNS * TILE[1]))
    return sheet


if __name__ == "__main__":
    for category in CATEGORIES:
        if effects := [e for e in built_in() if isinstance(e, Effect) and e.category == category]:
            _gallery(effects).save(IMAGES / f"effects-{category}.jpg", quality=88, subsampling=0)
    face_sheet().reduce(2).save(IMAGES / "faces.jpg", quality=90, subsampling=0)
