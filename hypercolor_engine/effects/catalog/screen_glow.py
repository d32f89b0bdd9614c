"""Screen Glow."""

import numpy as np

from ...color.spaces import from_linear, to_linear
from .. import controls
from ..backlight import Sampler
from ..kit import Floats, Frame, Picture, Points, Shader, effect
from ..reactions import swell
from ..shades import glow_of, graded

_THIRDS: Floats = np.full((3, 3), 1 / 3, np.float32)


@effect(
    "Screen Glow",
    "source",
    "screen backlight ambient monitor television movie game mirror",
    [
        controls.choice(
            "mapping",
            "Each device",
            ("Each device", "Canvas"),
            "Fit the picture to each loop, ring and matrix, or lay it over the whole canvas",
        ),
        controls.slider("spread", 0.3, "How much of the picture around it each LED takes in"),
        controls.slider("vividness", 0.25, "How much stronger the colours are than the screen's"),
        controls.slider("resting", 0.25, "How bright it is while there is no picture", 0, 0.5),
        controls.color("#ffb070", tooltip="The colour while there is no picture"),
    ],
    presets={
        "Movie Night": {"spread": 0.6, "vividness": 0.1, "resting": 0.12},
        "Screen Mirror": {"spread": 0, "vividness": 0},
    },
)
def screen_glow(
    at: Points, mapping: str, spread: float, vividness: float, resting: float, color: list[float]
) -> Shader:
    """Carries the colours of the computer's screen onto the wall. A bulb takes the main colour."""
    sample = Sampler(at, spread, fits_devices=mapping == "Each device")
    vivid: Floats = np.eye(3, dtype=np.float32) * (1 + vividness) - _THIRDS * vividness
    calm, table = swell(at, resting), glow_of(color)
    drawn: tuple[Floats, Floats] | None = None

    def shade(frame: Frame) -> Picture:
        nonlocal drawn
        if (screen := frame.screen) is None:
            return graded(table, calm(frame.time))
        if drawn is None or drawn[0] is not screen:
            drawn = screen, from_linear(sample(to_linear(screen @ vivid)))
        return drawn[1]

    return shade
