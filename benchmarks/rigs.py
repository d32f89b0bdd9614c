"""The set-ups that both programs are asked to light."""

from dataclasses import dataclass
from typing import Literal

type Protocol = Literal["ddp", "e131", "artnet"]


@dataclass(frozen=True)
class Rig:
    """Equal devices under one look. `leds` and `rows` are for each device."""

    name: str
    devices: int
    leds: int
    look: str
    rows: int = 1
    protocol: Protocol = "ddp"


# For each of our looks, LedFx's effect of the same kind and its settings. Those of LedFx's effects
# that have their own clock draw ten new frames a second for each unit of speed.
STRIP_KINDS: dict[str, tuple[str, dict[str, object]]] = {
    "rainbow": ("rainbow", {"speed": 6}),
    "gradient": ("gradient", {"speed": 6, "gradient_roll": 1}),
    "color_cycle": ("fade", {"speed": 6}),
    "breathe": ("singleColor", {"speed": 6, "modulate": True, "modulation_effect": "breath"}),
    "fireplace": ("fire", {}),
    "lava_lamp": ("lava_lamp", {}),
    "ocean_waves": ("water", {}),
    "theater_chase": ("marching", {}),
    "scanner": ("scan", {}),
    "spotlights": ("spotlight", {}),
    "rain": ("rain", {}),
}
MATRIX_KINDS: dict[str, tuple[str, dict[str, object]]] = {
    "plasma": ("plasma2d", {}),
    "digital_rain": ("digitalrain2d", {}),
    "game_of_life": ("game_of_life", {}),
    "clouds": ("noise2d", {}),
    "marble": ("soap2d", {}),
    "nebula": ("smoke2d", {}),
    "tunnel": ("concentric", {}),
}
LEDFX_EFFECTS = STRIP_KINDS | MATRIX_KINDS | {"still": ("singleColor", {"color": "#ff0000"})}

RIGS = {
    rig.name: rig
    for rig in (
        Rig("desk", 4, 103, "rainbow"),
        Rig("home", 20, 300, "rainbow"),
        Rig("home-e131", 20, 300, "rainbow", protocol="e131"),
        Rig("home-artnet", 20, 300, "rainbow", protocol="artnet"),
        Rig("venue", 100, 600, "rainbow"),
        Rig("matrix", 1, 128 * 128, "plasma", rows=128),
        Rig("still", 20, 300, "still"),
    )
}


def parse_rig(text: str) -> Rig:
    """Read a rig's name, DEVICESxLEDS (strips) or DEVICESxCOLUMNSxROWS (matrices)."""
    if text in RIGS:
        return RIGS[text]
    match [int(number) for number in text.split("x")]:
        case [devices, leds] if min(devices, leds) > 0:
            return Rig(text, devices, leds, "rainbow")
        case [devices, columns, rows] if min(devices, columns, rows) > 0:
            return Rig(text, devices, columns * rows, "plasma", rows)
    raise ValueError(text)
