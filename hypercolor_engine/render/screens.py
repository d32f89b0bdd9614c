"""Draws one display: its face, blended over the lighting."""

from datetime import datetime
from functools import lru_cache

from PIL import Image, ImageDraw, ImageEnhance

from ..color.spaces import Floats
from ..model.devices import Screen
from ..model.errors import ConflictError
from ..model.senses import Senses
from .compositor import Shaders
from .output import SCREEN, encode
from .painter import Painter, grid_points
from .plan import Output

# Lighting is soft, so a small grid enlarged looks the same for a hundredth of the work.
_LIGHTING_GRID = 64


def to_image(colors: Floats, width: int, height: int) -> Image.Image:
    """Return rows of colours as a picture. Screens apply gamma themselves."""
    return Image.fromarray(encode(colors, SCREEN).reshape(height, width, 3))


def draw_screen(
    output: Output, screen: Screen, now: float, senses: Senses, shaders: Shaders | None = None
) -> Image.Image:
    """Return what the display shows at this moment. `shaders` keeps its effects prepared."""
    size = (screen.width, screen.height)
    grid = grid_points(_LIGHTING_GRID, _LIGHTING_GRID)
    colors = Painter(output.runs[0][2].showing, grid, shaders).colors(now, senses)
    image = to_image(colors, _LIGHTING_GRID, _LIGHTING_GRID).resize(size, Image.Resampling.BICUBIC)
    if output.face and output.level:
        face, controls = output.face
        drawn = _draw_page(face.page(controls, datetime.now().astimezone()), *size)
        if output.level < 1:
            drawn = ImageEnhance.Brightness(drawn).enhance(output.level)
        image.paste(drawn, mask=drawn)
    if screen.circular:
        image.paste(0, mask=_outside_circle(*size))
    return image


@lru_cache(maxsize=4)
def _draw_page(page: str, width: int, height: int) -> Image.Image:
    import blitz_py

    try:
        # Nothing is ever fetched, but a relative address without a base makes the library panic.
        *_, pixels = blitz_py.render_rgba(
            page, width=width, height=height, background=None, base_url="https://face.invalid/"
        )
    except BaseException as error:  # A panic is not an Exception, and would end the thread.
        raise ConflictError(f"the face cannot be drawn: {error}") from error
    return Image.frombytes("RGBa", (width, height), pixels).convert("RGBA")  # Premultiplied.


@lru_cache(maxsize=4)
def _outside_circle(width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    ImageDraw.Draw(mask).circle(((width - 1) / 2, (height - 1) / 2), min(width, height) / 2, 0)
    return mask
