"""Footsteps."""

import numpy as np

from .. import controls
from ..kit import Frame, Palette, Picture, Points, Shader, effect
from ..reactions import RESTING, place_of, swell
from ..sprites import Sprites, fade

STEPS = 9
STRIDE = 0.17


@effect(
    "Footsteps",
    "interactive",
    "trigger motion walk hallway stairs night-light",
    [
        controls.speed(),
        controls.slider("pace", 2.2, "Steps a second", 1.5, 5, 0.1),
        RESTING,
        controls.palette("Gold"),
    ],
    presets={"Ghost in the Hall": {"pace": 1.5, "palette": "Lagoon", "resting": 0.08}},
)
def footsteps(at: Points, pace: float, resting: float, palette: str) -> Shader:
    """Glowing footprints walk away from each trigger to the far side, in a pool of light."""
    colors, calm, sprites = Palette(palette), swell(at, resting * 0.55), Sprites(at)
    step = np.arange(STEPS, dtype=np.float32)
    foot = (step % 2 - 0.5) * 0.15
    # Each print is a sole, a heel, and the light that it throws from wall to wall.
    ahead, wide, tall, strength = np.array(
        [(0.03, -0.055, 0), (0.08, 0.045, 0.19), (0.062, 0.048, 2.2), (1.2, 1, 0.2)], np.float32
    )[:, :, None]

    def shade(frame: Frame) -> Picture:
        light, room = calm(frame.time), 0.0
        for trigger in frame.triggers:
            level = fade((trigger.age * pace - step) / 4.5, 0.08, 0.8) * trigger.strength
            if level.any():
                u, v = place_of(trigger)
                way = -1 if u > 0 else 1
                path = u + way * (step * STRIDE + ahead), v * (1 - step / STEPS) + foot
                across, down, radius, height, glow = (
                    each.ravel()
                    for each in np.broadcast_arrays(*path, wide, tall, level * strength)
                )
                light += sprites.light(across, down, radius, glow, height)
                # The rest of the room lifts a little as the walk begins.
                walked = trigger.age * pace / 4
                room = max(room, min(walked * 4, (1 - walked) * 1.5, 1) * 0.24 * trigger.strength)
        return colors.glow(np.maximum(light, room))

    return shade
