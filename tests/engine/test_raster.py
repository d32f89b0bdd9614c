import numpy as np
import pytest

from hypercolor_engine.effects.raster import AreaSampler, Raster
from hypercolor_engine.model.layout import Matrix, Placement, Point, Ring, Strip, Xy
from hypercolor_engine.render.painter import Stretch, points_of


def sampler(*shapes):
    return AreaSampler(points_of(tuple(Stretch(Placement(s, size=Xy(1, 1))) for s in shapes)))


@pytest.mark.parametrize("side", [240, 600])
def test_a_moving_checkerboard_is_a_steady_half_of_the_light(side):
    sample, (y, x) = sampler(Strip(10), Ring(12), Point(), Matrix(8, 4)), np.indices((side, side))
    for step in range(4):
        board = ((x + step) // 2 + y // 2) % 2 * 255
        colors = sample(Raster(np.dstack([board] * 3).astype(np.uint8))).colors
        assert colors == pytest.approx(np.full((55, 3), 0.5 ** (1 / 2.2)), abs=0.01)


@pytest.mark.parametrize("zoom", [1, 3])
def test_pixel_art_lands_exactly_on_a_matrix(zoom):
    art = np.random.default_rng(1).integers(40, 256, (8, 32, 3), np.uint8)
    colors, alpha = sampler(Matrix(32, 8))(Raster(art.repeat(zoom, 0).repeat(zoom, 1)))
    assert alpha is None
    assert ((colors * 255).round() == art.reshape(-1, 3)).all()


def test_the_colour_of_transparent_pixels_does_not_leak():
    pixels = np.tile(np.array([(255, 0, 0, 255), (0, 255, 0, 0)], np.uint8), (40, 40, 1))
    colors, alpha = sampler(Strip(10))(Raster(pixels))
    assert colors == pytest.approx(np.tile((1, 0, 0), (10, 1)), abs=1e-3)
    assert alpha == pytest.approx(np.full((10, 1), 0.5), abs=1e-3)
