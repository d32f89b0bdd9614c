"""Game of Life."""

from functools import lru_cache

import numpy as np

from .. import controls
from ..kit import (
    Floats,
    Frame,
    Palette,
    Paletted,
    Picture,
    Points,
    Shader,
    chance,
    dimmed,
    effect,
    frequency,
)

GENERATION_S = 0.9
GENERATIONS = 64
FADE_GENERATIONS = 3


def evolve(alive: Floats) -> Floats:
    """Return the next generation by Conway's rules, on a board whose edges join."""
    columns = alive + np.roll(alive, 1, 0) + np.roll(alive, -1, 0)
    block = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1)
    survivors: Floats = ((block == 3) | (block * alive == 4)).astype(np.float32)
    return survivors


@effect(
    "Game of Life",
    "generative",
    "conway cells automaton pixel retro",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How long the dead glow"),
        controls.palette("Aurora"),
    ],
    presets={
        "Petri Dish": {"palette": "Citrus", "scale": 0.3},
        "Coral Colony": {"palette": "Coral", "intensity": 0.9, "speed": 0.35},
    },
)
def game_of_life(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """Conway's cells are born, change colour as they age, and leave a glow when they die."""
    colors, rows = Palette(palette), round(16 * frequency(scale) ** 0.6)
    column, row = (np.floor(side * rows).astype(np.intp) % rows for side in (at.u, at.v))
    # One cell may lie dead for minutes, so a bulb shows an extra one that sums up a row.
    cell = np.where(at.count == 1, rows * rows, row * rows + column)

    @lru_cache(maxsize=GENERATIONS + FADE_GENERATIONS)
    def board(epoch: int, generation: int) -> tuple[Floats, Floats, Floats]:
        """Return which cells live, their age, and their glow."""
        if generation == 0:
            alive = (chance(range(rows * rows), epoch) < 0.33).astype(np.float32).reshape(rows, -1)
            # Most of a random start dies at once, which is not worth watching.
            alive = evolve(evolve(evolve(alive)))
            return alive, alive * 0, alive
        before, age, glow = board(epoch, generation - 1)
        alive = evolve(before)
        # A few spores keep a small board from settling.
        if generation % 2 == 0:
            spores = (
                chance(range(rows // 3), epoch * GENERATIONS + generation) * alive.size
            ).astype(int)
            alive.flat[spores] = 1
        age = np.minimum(age + 0.13, 0.75) * (1 - alive * (1 - before))
        return alive, age, np.maximum(alive, glow * (0.15 + 0.6 * intensity))

    @lru_cache(maxsize=2)
    def picture(step: int) -> Floats:
        epoch, generation = divmod(step, GENERATIONS)
        _, age, glow = board(epoch, generation)
        dawn = min(generation + 1, GENERATIONS - generation, FADE_GENERATIONS) / FADE_GENERATIONS
        age, glow = np.append(age, age[0].mean()), np.append(glow, glow[0].mean() ** 0.3)
        return dimmed(colors.ramp(age), 0.14 + 0.86 * glow * dawn)

    def shade(frame: Frame) -> Picture:
        step, part = divmod(frame.time / GENERATION_S, 1)
        blend = picture(int(step)) * (1 - part) + picture(int(step) + 1) * part
        return Paletted(blend, cell)

    return shade
