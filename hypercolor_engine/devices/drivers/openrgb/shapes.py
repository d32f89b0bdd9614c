"""Gives a controller a shape: its zones one below another, each a row or its own matrix."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from ....model.devices import Hardware, Segment
from ....model.keys import FULL_SIZE, UNNAMED
from ....model.layout import Grid, Matrix, grid_topology
from ...positions import fitted_shape
from .controller import Controller, Zone


def controller_hardware(controller: Controller) -> Hardware:
    """Return the shape and the segments."""
    leds = controller.led_count
    zones = [piece for zone in controller.zones for piece in _pieces(zone) if piece.led_count]
    if sum(zone.led_count for zone in zones) != leds or not zones:
        return Hardware(grid_topology(leds))
    starts = accumulate((zone.led_count for zone in zones), initial=0)
    segments = tuple(
        Segment(zone.name or f"Zone {number}", start, zone.led_count)
        for number, (zone, start) in enumerate(zip(zones, starts, strict=False), 1)
    )
    first = zones[0]
    if len(zones) == 1 and not first.cells:
        return Hardware(grid_topology(leds), segments=segments)
    if len(zones) == 1 and first.cells == tuple(range(leds)):
        return Hardware(Matrix(first.width, leds // first.width), segments=segments)
    width = max((zone.width for zone in zones if zone.cells), default=2 * len(zones))
    blocks, top = [], 0.0
    for zone in zones:
        blocks.append(_places(zone, width) - np.array([0, top]))
        top = 1 - float(blocks[-1][:, 1].min())
    shape, proportion = fitted_shape(np.concatenate(blocks), margin=0.5)
    return Hardware(shape, proportion=proportion, segments=segments)


def key_names(controller: Controller) -> tuple[str, ...]:
    """Return the key over each LED of a keyboard. OpenRGB calls them such as `Key: A`."""
    keys = [name.partition("Key: ")[2].lower() for name in controller.led_names]
    names = tuple(key if not key or key in FULL_SIZE else UNNAMED for key in keys)
    return names if any(names) else ()


def _pieces(zone: Zone) -> Iterator[Zone]:
    """Yield the parts into which the user has divided a zone, if they make up the whole."""
    edges = list(accumulate((count for _, _, count in zone.parts), initial=0))
    if zone.cells or edges != [*(first for _, first, _ in zone.parts), zone.led_count]:
        yield zone
    else:
        yield from (Zone(name, count, 0, (), ()) for name, _, count in zone.parts)


def _places(zone: Zone, width: int) -> Grid:
    """Return a place for each LED, with y up. Those in no cell share a row below the rest."""
    cells = np.array(zone.cells, np.int64)
    (lit,) = np.nonzero(cells < zone.led_count)
    rows, columns = np.divmod(lit, max(zone.width, 1))
    # A wide key may fill several cells.
    shares = np.bincount(cells[lit], minlength=zone.led_count)
    sums = [np.bincount(cells[lit], along, zone.led_count) for along in (columns + 0.5, -rows)]
    places: Grid = np.column_stack(sums) / np.maximum(shares, 1)[:, None]
    (loose,) = np.nonzero(shares == 0)
    places[loose, 0] = (np.arange(len(loose)) + 0.5) * width / max(len(loose), 1)
    places[loose, 1] = -1 - rows.max(initial=-1)
    return places
