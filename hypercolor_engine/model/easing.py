"""How a scene's crossfade moves."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field

DEFAULT_TRANSITION_MS = 1000
LONGEST_FADE_S = 6553

type _Unit = Annotated[float, Meta(ge=0, le=1)]


class Bezier(Struct, frozen=True, forbid_unknown_fields=True):
    """The two inner control points of a curve from (0, 0) to (1, 1)."""

    x1: _Unit
    y1: Annotated[float, Meta(ge=-10, le=10)]
    x2: _Unit
    y2: Annotated[float, Meta(ge=-10, le=10)]


class CubicBezier(Struct, frozen=True, forbid_unknown_fields=True):
    """A curve of the user's own."""

    curve: Bezier = field(name="CubicBezier")


# As in CSS.
_CURVES = {
    "EaseIn": Bezier(0.42, 0, 1, 1),
    "EaseOut": Bezier(0, 0, 0.58, 1),
    "EaseInOut": Bezier(0.42, 0, 0.58, 1),
}
_T = np.linspace(0, 1, 129)
_BASIS = np.column_stack([3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


class Transition(Struct, frozen=True, forbid_unknown_fields=True):
    """A crossfade's length, pace and colour space."""

    duration_ms: Annotated[int, Meta(ge=0, le=LONGEST_FADE_S * 1000)] = DEFAULT_TRANSITION_MS
    easing: Literal["Linear", "EaseIn", "EaseOut", "EaseInOut"] | CubicBezier = "Linear"
    color_interpolation: Literal["Oklab", "Srgb"] = "Oklab"

    def eased(self, progress: float) -> float:
        if self.easing == "Linear":
            return progress
        curve = _CURVES[self.easing] if isinstance(self.easing, str) else self.easing.curve
        x, y = _BASIS @ (curve.x1, curve.x2, 1), _BASIS @ (curve.y1, curve.y2, 1)
        return min(max(float(np.interp(progress, x, y)), 0), 1)
