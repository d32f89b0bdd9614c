"""Siren."""

import math

from .. import controls
from ..kit import (
    Frame,
    Picture,
    Points,
    Shader,
    bump,
    effect,
    polar,
)
from ..shades import glow_of, graded

ROUND_S = 2.0


@effect(
    "Siren",
    "fun",
    "police emergency alarm warning beacon alert",
    [
        controls.speed(),
        controls.color("#ff0000", "left", "The colour of the left lamp"),
        controls.color("#0018ff", "right", "The colour of the right lamp"),
    ],
    presets={
        "Roadworks": {"left": "#ff7800", "right": "#ff9c00", "speed": 0.42},
        "Red Alert": {"right": "#ff0000", "speed": 0.4},
    },
)
def siren(at: Points, left: list[float], right: list[float]) -> Shader:
    """A red lamp and a blue one take turns to throw a sweeping beam across the room."""
    tables = [glow_of(color) for color in (left, right)]
    lamps = []
    for u in (-0.4, 0.4):
        distance, _ = polar(at, u)
        lamps.append(0.75 * bump(distance / 0.45) + 0.55 * bump(distance / 1.25))
    # A beam leaves the lamp's own wall, and leans as a turning mirror throws it.
    courses = at.x + at.v * 0.12, 1 - at.x - at.v * 0.12

    def shade(frame: Frame) -> Picture:
        turn, part = divmod(frame.time / ROUND_S * 2 + 0.3, 1)
        side = int(turn) % 2
        beam = bump((courses[side] - part * 1.5 + 0.25) / 0.36)
        return graded(tables[side], (lamps[side] + beam * 0.8) * math.sin(part * math.pi) ** 0.7)

    return shade
