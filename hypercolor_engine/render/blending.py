"""Blend modes and colour adjustments, on gamma-encoded colours as in W3C Compositing Level 1."""

from collections.abc import Callable

import numpy as np

from ..color.spaces import Floats
from ..model.mixing import Adjust, Blend

_LUMA = np.array([0.3, 0.59, 0.11], np.float32)
_TINY = np.float32(1e-6)
# Where red, green and blue are at their weakest, in sixths of the hue circle.
_OPPOSITES = np.array([3, 5, 1], np.float32)


def _luma(colors: Floats) -> Floats:
    luma: Floats = colors @ _LUMA
    return luma[:, None]


def _strongest(colors: Floats) -> Floats:
    strongest: Floats = np.maximum(colors[:, 0], colors[:, 1])
    np.maximum(strongest, colors[:, 2], out=strongest)
    return strongest[:, None]


def _screen(below: Floats, layer: Floats) -> Floats:
    both: Floats = below * layer
    return below + layer - both


def _overlay(below: Floats, layer: Floats) -> Floats:
    doubled: Floats = below * 2
    return np.where(below <= 0.5, doubled * layer, _screen(doubled - 1, layer))


def _soft_light(below: Floats, layer: Floats) -> Floats:
    cubic: Floats = below * 16 - 12
    cubic = cubic * below + 4
    lifted: Floats = np.where(below <= 0.25, cubic * below, np.sqrt(below))
    room: Floats = np.where(layer <= 0.5, below - below * below, lifted - below)
    push: Floats = layer * 2 - 1
    return below + push * room


def _color_dodge(below: Floats, layer: Floats) -> Floats:
    divisor: Floats = np.maximum(1 - layer, _TINY)
    return (below / divisor).clip(0, 1)


def _tint(below: Floats, layer: Floats) -> Floats:
    """The mode "color": the layer's hue and saturation, at the luma of what is below."""
    luma = _luma(below)
    chroma: Floats = layer - _luma(layer)
    up: Floats = (1 - luma) / np.maximum(_strongest(chroma), _TINY)
    down: Floats = luma / np.maximum(_strongest(-chroma), _TINY)
    fitting: Floats = np.minimum(up, down).clip(0, 1)
    return (luma + chroma * fitting).clip(0, 1)


_MODES: dict[Blend, Callable[[Floats, Floats], Floats]] = {
    "alpha": lambda _below, layer: layer,
    "add": lambda below, layer: (below + layer).clip(0, 1),
    "screen": _screen,
    "multiply": lambda below, layer: below * layer,
    "overlay": _overlay,
    "soft_light": _soft_light,
    "color_dodge": _color_dodge,
    "difference": lambda below, layer: np.abs(below - layer),
    "tint": _tint,
    "luma_reveal": lambda below, layer: below * _luma(layer),
}


def blend(
    mode: Blend, below: Floats, layer: Floats, opacity: float, inside: Floats | None
) -> Floats:
    """Lay colours over others. `inside` is a column of 1 where the layer lies, and 0 elsewhere."""
    if mode == "replace":
        mixed, opacity = layer * np.float32(opacity), 1
    else:
        mixed = _MODES[mode](below, layer)
    if opacity == 1 and inside is None:
        return mixed
    step: Floats = mixed - below
    step *= opacity if inside is None else inside * opacity
    return below + step


def _hue_turned(colors: Floats, degrees: float) -> Floats:
    """Turn the HSV hue. A matrix would be cheaper, but leaves half of the hues dim and pale."""
    red, green, blue = colors.T
    value = _strongest(colors)
    chroma: Floats = value + _strongest(-colors)
    rising: Floats = np.where(green >= blue, blue - red, red - green)
    sixths: Floats = np.where(green >= blue, np.float32(2), np.float32(4))
    is_red = red == value[:, 0]
    np.copyto(rising, green - blue, where=is_red)
    sixths[is_red] = 0
    hue: Floats = rising[:, None] / np.maximum(chroma, _TINY)
    hue += sixths[:, None] + np.float32(degrees / 60 % 6)
    around: Floats = (hue - _OPPOSITES + 3) % 6
    weakness: Floats = (2 - np.abs(around - 3)).clip(0, 1)
    return value - chroma * weakness


def adjusted(colors: Floats, adjust: Adjust) -> Floats:
    """Turn the hue, then set saturation, tint, contrast and brightness."""
    matrix = np.eye(3)
    if adjust.hue_shift:
        colors = _hue_turned(colors, adjust.hue_shift)
    if adjust.saturation != 1:
        grey = np.outer(_LUMA, np.ones(3))
        matrix = matrix @ (grey + (np.eye(3) - grey) * adjust.saturation)
    strength = adjust.tint_strength * adjust.tint[3]
    matrix = matrix * [1 + (channel - 1) * strength for channel in adjust.tint[:3]]
    result: Floats = colors @ matrix.astype(np.float32)
    if adjust.contrast:
        result = (result - 0.5) * (1 + adjust.contrast) + 0.5
        result = result.clip(0, 1)
    result *= adjust.brightness
    np.maximum(result, 0, out=result)
    # Clipping a channel would shift the hue, so what overflows is scaled back whole.
    result /= np.maximum(_strongest(result), 1)
    return result
