"""City Night."""

import numpy as np

from .. import controls
from ..kit import (
    Frame,
    Palette,
    Picture,
    Points,
    Shader,
    Waves,
    bump,
    chance,
    dimmed,
    effect,
    fract,
    frequency,
    mixed,
    on_bulbs,
    smoothstep,
)

SKY = "#100870 #300890 #701080 #c02060"
WINDOWS = "#ff6808 #ff9018 #ffb030 #ffd070"
HEADLAMP, TAIL_LAMP = np.array([(1, 0.9, 0.7), (1, 0.03, 0)], np.float32)


@effect(
    "City Night",
    "scenic",
    "skyline windows traffic urban evening",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How many windows are lit"),
        controls.toggle("traffic", True, "Show cars along the bottom"),
    ],
    presets={
        "Small Hours": {"intensity": 0.15, "traffic": False},
        "Rush Hour": {"intensity": 0.85, "speed": 0.65},
    },
)
def city_night(at: Points, scale: float, intensity: float, traffic: bool) -> Shader:
    """Windows come on and go out across a skyline, above two streams of traffic."""
    floors = round(16 * frequency(scale) ** 0.6)
    column, row = (np.floor(side * floors).astype(np.intp) for side in (at.u, at.y))
    block = (column + (chance(column // 3, 4) * 2).astype(np.intp)) // 3
    built = (row / floors > 0.03 + 0.5 * chance(block, 7)) | (at.count == 1)
    # The glass is in the middle of each room, where a matrix with an LED for each would have it.
    aside, above = (np.abs(fract(side * floors) - 0.5) for side in (at.u, at.y))
    frame_shadow = np.maximum(
        0.7 * smoothstep(0.3, 0.42, aside), 0.3 * smoothstep(0.3, 0.42, above)
    )
    glass = on_bulbs(at, 1, 1 - frame_shadow)
    room = column * 997 + row
    lamps = dimmed(
        Palette(WINDOWS).ramp(chance(room, 2)), built * glass * (0.75 + 0.25 * chance(room, 3))
    )
    walls = dimmed(Palette(SKY).ramp(at.y * 1.5), np.where(built & (at.count > 1), 0.14, 1))
    # Whole numbers of cycles in ten minutes, so that time can wrap.
    cycles, start = (
        np.floor(20 + 40 * chance(room)).astype(np.float32),
        chance(room, 1).astype(np.float32),
    )
    road = np.flatnonzero((at.y > 0.875) & traffic)
    oncoming = at.y[road] > 0.9375
    course = at.u[road] * np.where(oncoming, 1, -1)
    cars = np.where(oncoming[:, None], HEADLAMP, TAIL_LAMP)
    glow = Waves(at, 0.7, seed=271, count=3, drift=0.2)

    def shade(frame: Frame) -> Picture:
        evening = np.abs(fract(cycles * (frame.time / 600 % 1) + start) - 0.5) * 2
        awake = smoothstep(0.1 + 0.6 * intensity, 0.6 * intensity + 0.02, evening)
        city = mixed(dimmed(walls, 0.65 + glow(frame.time * 0.5, 0.35)), lamps, awake * built)
        lane = course + frame.time * 0.25
        city[road] = dimmed(
            cars, 0.08 + 0.92 * bump(4 * fract(lane * 2.3 + 0.4 * np.sin(lane * 3)) - 1)
        )
        return city

    return shade
