"""Made-up inputs, so that an effect that waits for one can be previewed."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..model.senses import SCREEN_COLUMNS, SCREEN_ROWS, TRIGGER_LIFE_S, Senses, Trigger
from .sample_music import sample_sound as sample_sound

_TRIGGER_EVERY_S = 3.0
_FIRST_TRIGGER_S = 1.2
_PIXELS = 96
_STILLS = 36


def _color_wheel(time: float) -> NDArray[np.uint8]:
    turns = np.linspace(0, 1, _PIXELS)[:, None] + [0, 1 / 3, 2 / 3] - time / 8 % 1
    light: NDArray[np.float64] = np.cos(turns * np.pi) ** 8
    return (light * 255).astype(np.uint8)


@cache
def _still(number: int) -> NDArray[np.float32]:
    x, y = np.linspace(0, 1, SCREEN_COLUMNS), np.linspace(0, 1, SCREEN_ROWS)[:, None]
    hills = 0.65 + 0.12 * np.sin((x * 1.3 + number / _STILLS) * 2 * np.pi)
    land: NDArray[np.float64] = ((y - hills) * 12).clip(0, 1)[..., None]
    sky: NDArray[np.float64] = y[..., None] * [1.3, 0.4, -1.1] + [0.1, 0.15, 0.9]
    return (sky + (np.array([0, 0.45, 0.25]) - sky) * land).clip(0, 1).astype(np.float32)


def _sunset(time: float) -> NDArray[np.float32]:
    number, share = divmod(time * 4 % _STILLS, 1)
    return _still(int(number)) * (1 - share) + _still(int(number) + 1) * share


def sample_senses(time: float) -> Senses:
    """Return music, a trigger every few seconds, and pictures that drift."""
    latest, age = divmod(time - _FIRST_TRIGGER_S, _TRIGGER_EVERY_S)
    triggers = tuple(
        Trigger(0.2 + (0.3 + n * 0.37) % 0.6, 0.3 + (0.2 + n * 0.17) % 0.4, older, 1.0, n)
        for n in range(max(int(latest) - 3, 0), int(latest) + 1)
        if (older := age + (latest - n) * _TRIGGER_EVERY_S) < TRIGGER_LIFE_S
    )
    return Senses(
        sound=sample_sound(time),
        triggers=triggers,
        received=_color_wheel(time),
        screen=_sunset(time),
    )
