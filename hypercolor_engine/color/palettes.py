"""Named palettes, blended in Oklab and baked into tables for the frame path."""

from functools import lru_cache

import numpy as np

from .spaces import Floats, from_oklab, to_oklab
from .text import parse_color

TABLE_SIZE = 1024
# This palette takes the colours of a picture. Those below are for when there is none.
COVER_ART = "Cover Art"

# Stops are saturated, and neighbours are near in hue, so that no blend passes through grey.
# A palette that ends in its first colour is a circle. The others loop by turning back.
PALETTES = {
    "Amethyst": "#3000a0 #6a10ff #a030ff #e060ff",
    "Aurora": "#00ff55 #00e8b0 #0090ff #6a20ff #e010d0",
    "Autumn": "#a01000 #ff3c00 #ff8200 #e0b000 #709000",
    "Blossom": "#d00060 #ff2888 #ff64a8 #ffb4c8",
    "Candy": "#ff1890 #c030ff #3080ff #00e8d0 #b0ff30",
    "Christmas": "#ff0000 #ff0000 #ffb030 #00c818 #00c818",
    "Citrus": "#ff4600 #ff9000 #ffd200 #a0ff00 #20e000",
    "Copper": "#801800 #e04808 #ff8428 #ffc070",
    "Coral": "#ff1858 #ff5038 #ff9840 #40e0a0 #00a8d0",
    COVER_ART: "#0098ff #3020ff #b010e0 #ff1070 #ff5820",
    "Cyberpunk": "#ffe000 #ff4020 #ff00a0 #7010ff #00e8ff",
    "Desert": "#7a0848 #d82818 #ff6c14 #ffb440",
    "Dusk": "#0818a0 #4818d0 #a020b0 #ff4870",
    "Ember": "#b00000 #ff1e00 #ff5a00 #ff9400 #ffc83c",
    "Emerald": "#007040 #00a040 #00ff60 #80ffb0",
    "Forest": "#007a30 #00c020 #60ff00 #c8f000 #ffbe00",
    "Galaxy": "#100880 #4010e0 #b010d0 #ff4098 #ffc0a0",
    "Gold": "#b04800 #ff8800 #ffbe14 #ffe890",
    "Halloween": "#ff5a00 #ff2800 #8000e0 #4010ff #40ff00",
    "Ice": "#1020ff #0070ff #00c0ff #70f0ff #e0ffff",
    "Lagoon": "#0048c0 #00a0d0 #00ffc0 #90ff70",
    "Lava": "#700000 #c80000 #ff2000 #ff7800",
    "Meadow": "#00b030 #78f000 #ffdc00 #ff7060 #e040d0",
    "Moonlight": "#0c1070 #1c3cd0 #5080ff #c0d8ff",
    "Neon": "#00f0ff #0050ff #7a00ff #ff00c8 #ff2050",
    "Ocean": "#0010b0 #0040ff #0090ff #00d8e0 #20ffb0",
    "Peacock": "#4800d8 #0038ff #00b0c0 #00e050 #e8c000",
    "Rainbow": "#ff0000 #ff7800 #ffd200 #00ff00 #00e0ff #0028ff #9600ff #ff00a0 #ff0000",
    "Ruby": "#780014 #d00018 #ff0840 #ff5078",
    "Sunset": "#4800d0 #b000b0 #ff1060 #ff5010 #ffb000",
    "Synthwave": "#2000c0 #9000ff #ff00b0 #ff5830 #ffd020",
    "Thermal": "#1000c0 #9000c0 #ff0020 #ff8800 #fff060",
    "Toxic": "#5000c0 #0060e0 #00e050 #c8ff00",
    "Traffic": "#00ff10 #b0ff00 #ffbe00 #ff6000 #ff0000",
    "Tropical": "#00d8c0 #48f020 #ffd000 #ff5818 #ff1088",
    "Warm White": "#ff7c1c #ffa040 #ffc478 #ffe0b0",
}


@lru_cache(maxsize=64)
def palette_table(colors: str, *, looped: bool) -> Floats:
    """Return colours blended into TABLE_SIZE rows; a looped table ends where it starts."""
    stops = colors.split()
    if looped and stops[0] != stops[-1]:
        stops += stops[-2::-1]
    elif not looped and stops[0] == stops[-1] and len(stops) > 3:
        stops.pop()
    lab = to_oklab(np.array([parse_color(stop) for stop in stops], np.float32))
    places = np.linspace(0, len(stops) - 1, TABLE_SIZE, endpoint=not looped)
    blended = [np.interp(places, range(len(stops)), axis) for axis in lab.T]
    table = from_oklab(np.stack(blended, axis=1).astype(np.float32))
    table.flags.writeable = False
    return table
