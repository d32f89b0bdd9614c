"""Named palettes, blended in Oklab and baked into tables for the frame path."""

from functools import cache

import numpy as np

from .spaces import Floats, from_oklab, to_oklab
from .text import parse_color

TABLE_SIZE = 1024

# Stops are saturated, and neighbours are near in hue, so that no blend passes through grey.
PALETTES = {
    "Aurora": "#00ff55 #00e8b0 #0090ff #6a20ff #e010d0",
    "Ember": "#b00000 #ff1e00 #ff5a00 #ff9400 #ffc83c",
    "Forest": "#007a30 #00c020 #60ff00 #c8f000 #ffbe00",
    "Ice": "#1020ff #0070ff #00c0ff #70f0ff #e0ffff",
    "Neon": "#00f0ff #0050ff #7a00ff #ff00c8 #ff2050",
    "Ocean": "#0010b0 #0040ff #0090ff #00d8e0 #20ffb0",
    "Rainbow": "#ff0000 #ff7800 #ffd200 #00ff00 #00e0ff #0028ff #9600ff #ff00a0",
    "Sunset": "#4800d0 #b000b0 #ff1060 #ff5010 #ffb000",
}
# The others loop by turning back, since their two ends do not meet.
_CIRCULAR = frozenset({"Rainbow"})


@cache
def palette_table(name: str, *, looped: bool) -> Floats:
    """Return a palette as TABLE_SIZE colours; a looped table ends where it starts."""
    stops = PALETTES[name].split()
    if looped:
        stops += stops[:1] if name in _CIRCULAR else stops[-2::-1]
    lab = to_oklab(np.array([parse_color(stop) for stop in stops], np.float32))
    places = np.linspace(0, len(stops) - 1, TABLE_SIZE, endpoint=not looped)
    blended = [np.interp(places, range(len(stops)), axis) for axis in lab.T]
    table = from_oklab(np.stack(blended, axis=1).astype(np.float32))
    table.flags.writeable = False
    return table
