"""Conversions between encoded RGB, linear light, Oklab and colour temperature."""

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float32]
type Rgb = tuple[float, float, float]

GAMMA = 2.2
MIN_KELVIN = 1500
MAX_KELVIN = 10000
# Raising an exact zero to a power is several times slower, and vivid colours are full of them.
_NEAR_ZERO = 1e-15

# Björn Ottosson's published Oklab matrices, transposed to act on rows of colours.
_LINEAR_TO_LMS = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ],
    np.float32,
).T
_LMS_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ],
    np.float32,
).T
_OKLAB_TO_LMS = np.linalg.inv(_LMS_TO_OKLAB)
_LMS_TO_LINEAR = np.linalg.inv(_LINEAR_TO_LMS)
_XYZ_TO_LINEAR = np.array(
    [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]], np.float32
)


def to_linear(colors: Floats) -> Floats:
    """Decode colours to linear light, which is also an LED's duty cycle."""
    return np.clip(colors, 0, 1) ** np.float32(GAMMA)


def from_linear(light: Floats) -> Floats:
    """Encode linear light."""
    return np.clip(light, 0, 1) ** np.float32(1 / GAMMA)


def to_oklab(colors: Floats) -> Floats:
    """Convert rows of colours to Oklab."""
    lms: Floats = np.cbrt(colors.clip(_NEAR_ZERO, 1) ** np.float32(GAMMA) @ _LINEAR_TO_LMS)
    lab: Floats = lms @ _LMS_TO_OKLAB
    return lab


def from_oklab(lab: Floats) -> Floats:
    """Convert rows of Oklab to colours, clipped to the gamut."""
    lms = lab @ _OKLAB_TO_LMS
    light: Floats = (lms * lms * lms) @ _LMS_TO_LINEAR
    return light.clip(_NEAR_ZERO, 1, out=light) ** np.float32(1 / GAMMA)


def from_rgbw(red: int, green: int, blue: int, white: int) -> Rgb:
    """Return the colour of four channels, dimmed to fit if they are brighter than three."""
    light = to_linear(np.array([red, green, blue, white], np.float32) / 255)
    mixed: Floats = light[:3] + light[3]
    r, g, b = from_linear(mixed / max(float(mixed.max()), 1)).tolist()
    return round(r, 6), round(g, 6), round(b, 6)


def from_kelvin(kelvin: float) -> Rgb:
    """Return the colour of a black body at full brightness (Krystek's 1985 approximation)."""
    t = kelvin
    u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (
        1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t
    )
    v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (
        1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t
    )
    light = _XYZ_TO_LINEAR @ np.array([3 * u, 2 * v, 4 - u - 10 * v], np.float32)
    red, green, blue = (round(float(c) * 255) / 255 for c in from_linear(light / light.max()))
    return red, green, blue
