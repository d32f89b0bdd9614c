"""A few seconds of an effect as a looping picture, with made-up sound and triggers."""

import io
from time import monotonic

import numpy as np
from PIL import Image

from ..effects.definition import Effect, Frame, to_colors
from ..effects.samples import sample_senses
from ..model.controls import Values
from .output import SCREEN, encode
from .painter import grid_points

_FPS = 15
_FRAMES, _BLENDED = 54, 8
# Far enough in that it has left its starting pose. A timer's minutes pass in seconds.
_START_S, _TIMER_PACE = 4.3, 60
# An effect too slow for this gets a still, or it would hold up the rest of a gallery.
_LIMIT_S = 3.0


def sample_frame(effect: Effect, controls: Values, seconds: float) -> Frame:
    """Return a moment for a picture of an effect."""
    time = seconds * (_TIMER_PACE if effect.is_timer else effect.rate(controls))
    return Frame(time, *sample_senses(seconds))


def thumbnail(effect: Effect, controls: Values, width: int, quality: int, *, moving: bool) -> bytes:
    """Return a WebP. Its end fades into its beginning, so that the loop has no jump."""
    height = width * 3 // 4
    shader = effect.shader(grid_points(width, height), controls)

    def picture(number: int) -> Image.Image:
        colors = to_colors(shader(sample_frame(effect, controls, _START_S + number / _FPS)))
        return Image.fromarray(encode(np.asarray(colors), SCREEN).reshape(height, width, 3))

    frames = [picture(-_BLENDED if moving else 0)]
    deadline = monotonic() + _LIMIT_S
    while moving and len(frames) < _BLENDED + _FRAMES:
        frames.append(picture(len(frames) - _BLENDED))
        if monotonic() > deadline:
            frames, moving = frames[-1:], False
    if moving:
        lead_in, frames = frames[:_BLENDED], frames[_BLENDED:]
        for index, early in enumerate(lead_in):
            share = (index + 1) / (_BLENDED + 1)
            frames[index - _BLENDED] = Image.blend(frames[index - _BLENDED], early, share)
    file = io.BytesIO()
    # With every frame a key frame, the encoder tries each only one way.
    frames[0].save(
        file,
        "WEBP",
        save_all=moving,
        append_images=frames[1:],
        duration=round(1000 / _FPS),
        quality=quality,
        method=2,
        kmin=0,
        kmax=1,
    )
    return file.getvalue()
