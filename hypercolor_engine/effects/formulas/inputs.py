"""The names that a formula can read."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from ...model.senses import Trigger
from ..definition import Frame

_LONG_AGO = Trigger(0.5, 0.5, age=1000.0, strength=0.0)


def _last_trigger(frame: Frame) -> Trigger:
    return min(frame.triggers, key=lambda each: each.age, default=_LONG_AGO)


class Input(NamedTuple):
    """How to read a name: from the points if it is a place, and otherwise from the frame."""

    kind: Literal["place", "time", "sound", "trigger"]
    read: Callable[[Any], Any]
    help: str = ""


CONSTANTS = {"pi": math.pi, "tau": math.tau}

# An input without help shares that of the next.
INPUTS = {
    "x": Input("place", lambda at: at.x),
    "y": Input("place", lambda at: at.y, "0 to 1 across the canvas, rightward and downward"),
    "u": Input("place", lambda at: at.u),
    "v": Input("place", lambda at: at.v, "the same from the centre, in heights: circles are round"),
    "radius": Input("place", lambda at: np.hypot(at.u, at.v), "0 to 0.83 from the centre"),
    "angle": Input(
        "place",
        lambda at: np.arctan2(at.v, at.u) / math.tau % 1,
        "0 to 1 clockwise round the centre, in turns",
    ),
    "fraction": Input("place", lambda at: at.fraction, "0 to 1 along each device"),
    "index": Input("place", lambda at: at.index, "the LED's number on its device"),
    "led": Input("place", lambda at: at.led, "its number among all LEDs"),
    "t": Input("time", lambda now: now.time, "seconds, already scaled by the speed control"),
    "volume": Input("sound", lambda now: now.sound.overall),
    "bass": Input("sound", lambda now: now.sound.bass),
    "mid": Input("sound", lambda now: now.sound.mid),
    "treble": Input("sound", lambda now: now.sound.treble, "0 to 1, and 0 in silence"),
    "beat": Input("sound", lambda now: now.sound.beat_pulse, "1 on a beat, then fading"),
    "presence": Input("sound", lambda now: now.sound.presence, "eases to 1 while music plays"),
    "trigger_x": Input("trigger", lambda now: _last_trigger(now).x),
    "trigger_y": Input("trigger", lambda now: _last_trigger(now).y, "where the last trigger was"),
    "trigger_age": Input(
        "trigger", lambda now: _last_trigger(now).age, "seconds since then, or 1000"
    ),
}
