"""A face on an LED matrix: two layers over its look, which the display thread keeps current.

As layers, they pass through the output stage, the power cap and the flash limit like any effect.
"""

from typing import TYPE_CHECKING

import numpy as np

from ..color.spaces import Floats
from ..effects.definition import Effect, Points, Shader
from ..model.layout import Matrix
from ..model.mixing import Blend
from ..model.scenes import EffectSource, Layer
from .sources import Source, running

if TYPE_CHECKING:
    from PIL.Image import Image


class Overlay:
    """The first layer darkens what the face covers, and the second adds its light."""

    def __init__(self, matrix: Matrix, first_led: int) -> None:
        self.place = (matrix, first_led)
        columns, rows = (matrix.points() * (matrix.width, matrix.height)).astype(np.intp).T
        self._pixels = rows * matrix.width + columns
        self.show(None)
        self.stack = (self._layer(0, "multiply"), self._layer(1, "add"))

    def show(self, face: "Image | None") -> None:
        rgba = np.zeros((len(self._pixels), 4), np.float32)
        if face:
            pixels = np.frombuffer(face.convert("RGBa").tobytes(), np.uint8).reshape(-1, 4)
            rgba = pixels[self._pixels] / np.float32(255)
        self._colors: tuple[Floats, Floats] = ((1 - rgba[:, 3:]).repeat(3, 1), rgba[:, :3].copy())

    def _layer(self, part: int, blend: Blend) -> Source:
        def prepare(at: Points) -> Shader:
            leds = at.led - self.place[1]
            return lambda _frame: self._colors[part].take(leds, axis=0, mode="clip")

        effect = Effect(
            id="face",
            name="Face",
            description="",
            category="source",
            tags=(),
            controls=(),
            prepare=prepare,
        )
        return running(Layer(EffectSource(effect.id), blend=blend), effect, None, 0, {})
