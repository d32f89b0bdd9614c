import numpy as np
import pytest

from hypercolor_engine.effects.catalog.game_of_life import evolve
from hypercolor_engine.effects.cells import cell_borders, pebbles
from hypercolor_engine.effects.definition import Effect, Frame, Points, to_colors
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.layout import Matrix

SCENERY = {
    each.id: each
    for each in built_in()
    if isinstance(each, Effect)
    and each.category in ("ambient", "generative", "scenic")
    and not each.is_timer
}


def film(name, points, times):
    shader = SCENERY[name].shader(points, {})
    return np.array([to_colors(shader(Frame(float(time)))).copy() for time in times])


def matrix(name, times, side=32):
    return film(name, Points(Matrix(side, side).points()), times).reshape(-1, side, side, 3)


@pytest.mark.parametrize("name", SCENERY)
def test_strips_and_bulbs_are_lit_wherever_they_stand(name):
    strips = [((led + 0.5) / 30, y) for y in (0.05, 0.27, 0.5, 0.73, 0.95) for led in range(30)]
    bulbs = [(0.5, 0.5), (0.28, 0.15), (0.06, 0.7), (0.73, 0.37), (0.9, 0.9)]
    index, count = np.r_[np.arange(150) % 30, [0] * 5], np.r_[[30] * 150, [1] * 5]
    frames = film(name, Points(np.array(strips + bulbs), index, count), np.arange(0, 60, 0.23))
    brightness = frames.max(axis=2).mean(axis=0)
    assert brightness[:150].reshape(5, 30).mean(axis=1).min() > 0.15
    assert brightness[150:].min() > 0.15


def test_a_glider_moves_one_cell_in_four_generations_and_crosses_the_edge():
    start = np.zeros((6, 6), np.float32)
    start[3:, 3:] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    later = evolve(evolve(evolve(evolve(start))))
    np.testing.assert_array_equal(later, np.roll(start, (1, 1), (0, 1)))


def test_pendulums_line_up_each_minute():
    heights = matrix("pendulum_wave", [20, 60, 120]).max(axis=3).argmax(axis=1)
    assert np.ptp(heights[0]) > 16
    assert np.ptp(heights[1:]) == 0


def test_noon_is_bright_and_blue_and_dusk_is_red_in_the_west():
    noon, dusk, midnight = matrix("day_and_night", [15, 30, 45])
    assert noon.mean() > 2.5 * midnight.mean()
    assert noon.mean(axis=(0, 1)).argmax() == 2
    assert dusk[-1, -1].argmax() == 0
    assert dusk[-1, -1].sum() > dusk[-1, 0].sum()


def test_moving_cells_match_the_exact_ones_and_repeat_without_a_seam():
    across, down = np.random.default_rng(1).uniform(-12, 12, (2, 2000)).astype(np.float32)
    sampled = cell_borders(lambda border: border)(across, down, 8e6 + 0.5, -0.25)
    np.testing.assert_allclose(sampled, pebbles(across + 0.5, down - 0.25).border, atol=0.035)
