"""The set-ups that both programs are asked to light."""

from dataclasses import dataclass
from typing import Literal

type Look = Literal["rainbow", "plasma", "still"]
type Protocol = Literal["ddp", "e131", "artnet"]


@dataclass(frozen=True)
class Rig:
    """Equal devices under one look. `leds` and `rows` are for each device."""

    name: str
    devices: int
    leds: int
    look: Look
    rows: int = 1
    protocol: Protocol = "ddp"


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
