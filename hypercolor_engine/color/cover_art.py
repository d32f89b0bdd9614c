"""Picks the colours of a picture, and makes them vivid enough for LEDs.

Hues are in turns. A colour that covers much of the picture wins, but so does a small bright accent
on a grey or black ground, since only the colourful pixels have a say.
"""

import colorsys
import io
from itertools import pairwise

import numpy as np
from PIL import Image

from .spaces import Floats
from .text import to_hex

MAX_PIXELS = 2048 * 2048

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_SAMPLE = (64, 64)
_BINS = 72
_MOST_HUES = 3
_NEAREST_HUES, _FARTHEST_BLEND = 0.085, 0.27
# A hue with less than this share of the strongest one's votes is left out.
_WEAKEST_HUE = 0.06
# A pixel whose channels differ by less than this is grey, give or take compression.
_NOISE = 0.03
_GREEN = 1 / 3
_DARK_GREY, _LIGHT_GREY = "#1428ff #0078ff #50d8ff", "#ff6a00 #ffa018 #ffd060"


def cover_palette(picture: bytes) -> str:
    """Return a palette of two to five colours, or raise ValueError with the reason."""
    hue, saturation, value, alpha = _pixels(picture)
    votes = np.maximum(saturation * value - _NOISE, 0) * (0.3 + saturation) * alpha
    if (votes > 0).mean() < 0.005:
        return _LIGHT_GREY if (value * alpha).mean() > 0.5 else _DARK_GREY
    hues = _in_order(_strongest(hue, votes))
    if len(hues) == 1:
        return " ".join(_vivid(hues[0] + step) for step in (-0.045, 0, 0.035))
    stops = [hues[0]] * 2
    for last, following in pairwise(hues):
        # Far hues would blend through grey, so a narrow band of the hue between them joins them.
        stops += [(last + following) / 2] * (following - last > _FARTHEST_BLEND) + [following] * 2
    return " ".join(map(_vivid, stops))


def _pixels(picture: bytes) -> Floats:
    """Return rows of hue, saturation, value and opacity for a sample of the pixels."""
    too_large = f"it has more than {MAX_PIXELS} pixels; shrink it"
    try:
        with Image.open(io.BytesIO(picture), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(too_large)
            image.draft("RGB", _SAMPLE)
            # Averaging neighbours would make up colours that are not there.
            sample = image.resize(_SAMPLE, Image.Resampling.NEAREST).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (OSError, SyntaxError):
        raise ValueError("it is not a whole JPEG, PNG, WebP or GIF picture") from None
    channels = [*sample.convert("RGB").convert("HSV").split(), sample.getchannel("A")]
    return np.array(channels, np.float32).reshape(4, -1) / 255


def _strongest(hue: Floats, votes: Floats) -> list[float]:
    """Return the hues at the highest peaks of the vote."""
    centres = np.arange(_BINS) / _BINS
    offsets = (hue - centres[:, None] + 0.5) % 1 - 0.5
    shares = np.maximum(1 - np.abs(offsets) / 0.04, 0) * votes
    tally = shares.sum(axis=1)
    is_peak = (tally >= np.roll(tally, 1)) & (tally >= np.roll(tally, -1))
    found: list[float] = []
    for peak in np.argsort(-tally * is_peak)[: is_peak.sum()]:
        if tally[peak] >= _WEAKEST_HUE * tally.max():
            exact = float(centres[peak] + shares[peak] @ offsets[peak] / tally[peak]) % 1
            if all(abs((exact - other + 0.5) % 1 - 0.5) > _NEAREST_HUES for other in found):
                found.append(exact)
    return found[:_MOST_HUES]


def _in_order(hues: list[float]) -> list[float]:
    """Return rising hues that take the short way round, or in doubt the one that avoids green."""
    hues = sorted(hues)
    gaps = [
        (high - low) * (1.4 if low + 0.08 < _GREEN + (low > _GREEN) < high - 0.08 else 1)
        for low, high in pairwise([*hues, hues[0] + 1])
    ]
    start = gaps.index(max(gaps)) + 1
    return hues[start:] + [hue + 1 for hue in hues[:start]]


def _vivid(hue: float) -> str:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, 0.96, 1)
    # Full yellow looks green on LEDs.
    return to_hex((red, green * (1 - 0.18 * red), blue))
