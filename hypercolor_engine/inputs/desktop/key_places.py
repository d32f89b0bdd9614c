"""Where on the canvas each key's trigger goes."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ...model.devices import Device
from ...model.keys import FULL_SIZE, Places
from ...model.layout import Grid, Placement, led_positions

_BOARD: Grid = np.array(list(FULL_SIZE.values()))
_ENOUGH_NAMES = 20
# By the most keys that it has, a board's top left and bottom right keys on the full-size one.
_SIZES = (
    (64, "`", (14.5, 5.25)),
    (72, "`", (15.5, 5.25)),
    (85, "esc", (15.5, 5.25)),
    (95, "esc", FULL_SIZE["right"]),
)
_SMALLEST_BOARD = 40


def key_places(devices: Iterable[Device]) -> Places:
    """Put the keys on the first keyboard among the devices, or else spread them over the canvas."""
    for device in devices:
        keys, placement = device.hardware.keys, device.placement
        is_keyboard = sum(map(bool, keys)) >= _SMALLEST_BOARD and len(keys) == device.led_count
        if is_keyboard and placement and not device.released:
            return _on_keyboard(placement, keys[:: -1 if device.tuning.reversed else 1])
    return _spread()


@lru_cache(maxsize=1)
def _spread() -> Places:
    # The typing keys reach across the canvas, and those to their right share its edge.
    return {key: (min(x / 15, 1), (y + 0.5) / 6.25) for key, (x, y) in FULL_SIZE.items()}


@lru_cache(maxsize=1)
def _on_keyboard(placement: Placement, keys: tuple[str, ...]) -> Places:
    """A key that the device does not name goes to the LED nearest to where it should be."""
    leds = np.flatnonzero([bool(key) for key in keys])
    local: Grid = placement.topology.points()[leds]
    named = {keys[led]: row for row, led in enumerate(leds) if keys[led] in FULL_SIZE}
    if len(named) >= _ENOUGH_NAMES:
        board = np.array([FULL_SIZE[key] for key in named])
        fit = np.linalg.lstsq(np.insert(local[list(named.values())], 2, 1, axis=1), board)[0]
        in_keys: Grid = np.insert(local, 2, 1, axis=1) @ fit
    else:
        in_keys = _by_size(local)
    gaps: Grid = np.linalg.norm(_BOARD[:, None] - in_keys, axis=2)
    rows = dict(zip(FULL_SIZE, gaps.argmin(axis=1).tolist(), strict=True)) | named
    canvas = led_positions(placement)[leds].tolist()
    return {key: (canvas[row][0], canvas[row][1]) for key, row in rows.items()}


def _by_size(local: Grid) -> Grid:
    """Return the LEDs' places on the full-size board, judging the model by its number of keys."""
    fitting = (size[1:] for size in _SIZES if len(local) <= size[0])
    first, last = next(fitting, ("esc", (22, 5.25)))
    corner = np.array(FULL_SIZE[first])
    unit: Grid = (local - local.min(axis=0)) / np.maximum(np.ptp(local, axis=0), 1e-6)
    places: Grid = corner + unit * (np.array(last) - corner)
    return places
