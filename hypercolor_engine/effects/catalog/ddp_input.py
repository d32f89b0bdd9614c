"""DDP Input."""

from functools import lru_cache

import numpy as np

from ...color.spaces import from_linear
from .. import controls
from ..definition import Indexes
from ..kit import Frame, Picture, Points, Shader, effect, fill

_BYTES = np.linspace(0, 1, 256, dtype=np.float32)


@effect(
    "DDP Input",
    "source",
    "network receiver external remote ledfx xlights",
    [
        controls.choice(
            "mapping",
            "Picture",
            ("Picture", "LED by LED"),
            "Stretch the pixels over the canvas, or give each LED of each device one in turn",
        ),
        controls.slider("rows", 1, "How many rows the sender's picture has", 1, 1024, 1),
        controls.toggle("linear", True, "Whether the sender has applied gamma, as for bare LEDs"),
    ],
)
def ddp_input(at: Points, mapping: str, rows: float, linear: bool) -> Shader:
    """Shows what another engine or program sends to the DDP receiver."""
    black, decoded = fill(at, (0, 0, 0)), from_linear(_BYTES) if linear else _BYTES

    @lru_cache(maxsize=1)
    def sampled(count: int) -> Indexes:
        height = min(int(rows), count)
        width = count // height
        row = (at.y * height).astype(np.intp).clip(0, height - 1)
        return row * width + (at.x * width).astype(np.intp).clip(0, width - 1)

    def shade(frame: Frame) -> Picture:
        if (pixels := frame.received) is None:
            return black
        if mapping == "Picture":
            return decoded.take(pixels.take(sampled(len(pixels)), axis=0))
        colors = decoded.take(pixels.take(at.led, axis=0, mode="clip"))
        colors[at.led >= len(pixels)] = 0
        return colors

    return shade
