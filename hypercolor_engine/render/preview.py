"""Pictures of the lighting, for people and agents."""

import io
import math
from collections import defaultdict

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from ..color.spaces import Floats
from ..model.layout import ASPECT, Matrix, Placement, led_positions
from ..model.senses import Senses
from .looks import Showing
from .output import SCREEN, encode
from .painter import Painter, Stretch, grid_points, points_of, stretch_of
from .plan import Output, Plan
from .screens import to_image

_CANVAS_GRID = (160, 120)
_BACKDROP_LEVEL = 0.22
_UNLIT = (34, 34, 38)
_SUPERSAMPLING = 2
_STRIP_HEIGHT = 32
_TINY_PIXELS, _JPEG_BLOCK = 128 * 64, 8


def to_png(image: Image.Image) -> bytes:
    """Encode a picture, quickly rather than small."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def to_jpeg(image: Image.Image, longest: int) -> tuple[bytes, tuple[int, int]]:
    """Encode a picture that is no larger than a square, and return its size too."""
    zoom, file = longest / max(image.size), io.BytesIO()
    # A matrix has so few pixels that JPEG would smear them, unless each becomes a block.
    if is_tiny := image.width * image.height <= _TINY_PIXELS and zoom >= 2:
        zoom = min(int(zoom), _JPEG_BLOCK)
    if zoom < 1 or is_tiny:
        size = (round(image.width * zoom) or 1, round(image.height * zoom) or 1)
        image = image.resize(
            size, Image.Resampling.NEAREST if is_tiny else Image.Resampling.BICUBIC
        )
    image.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue(), image.size


def draw_canvas(showing: Showing, width: int, now: float, senses: Senses) -> Image.Image:
    """Draw a look over the whole canvas."""
    image = to_image(
        Painter(showing, grid_points(*_CANVAS_GRID)).colors(now, senses), *_CANVAS_GRID
    )
    return image.resize((width, round(width / ASPECT)), Image.Resampling.BICUBIC)


def draw_room(plan: Plan, width: int, now: float, senses: Senses) -> Image.Image:
    """Draw every LED glowing in its place, over a faint picture of the scene."""
    canvas = draw_canvas(Showing(plan.canvas), width, now, senses)
    placed = [(out, out.device.placement) for out in plan.outputs.values() if out.device.placement]
    if not placed:
        return canvas
    size = (canvas.width * _SUPERSAMPLING, canvas.height * _SUPERSAMPLING)
    lamps = Image.new("RGB", size)
    # The largest first, so that a matrix does not hide a strip that crosses it.
    placed.sort(key=lambda item: -item[1].size.x * item[1].size.y)
    colors = _led_colors([output for output, _ in placed], now, senses)
    for (_, placement), each in zip(placed, colors, strict=True):
        _draw_leds(lamps, placement, each)
    lamps = lamps.reduce(_SUPERSAMPLING)
    glow = lamps.filter(ImageFilter.GaussianBlur(width / 80)).point(lambda value: value * 0.7)
    backdrop = canvas.point(lambda value: value * _BACKDROP_LEVEL)
    return ImageChops.lighter(ImageChops.screen(backdrop, glow), lamps)


def draw_device(output: Output, width: int, now: float, senses: Senses) -> Image.Image:
    """Draw a matrix as it hangs, or other LEDs in wire order."""
    placement = output.device.placement
    assert placement
    if isinstance(shape := placement.topology, Matrix):
        image = draw_matrix(output, shape, now, senses)
        zoom = width / max(shape.width, shape.height)
        size = (math.ceil(shape.width * zoom), math.ceil(shape.height * zoom))
    else:
        [colors] = _led_colors([output], now, senses)
        image, size = to_image(colors, len(colors), 1), (width, _STRIP_HEIGHT)
    return image.resize(size, Image.Resampling.NEAREST)


def draw_matrix(output: Output, shape: Matrix, now: float, senses: Senses) -> Image.Image:
    """Draw a matrix with one pixel for each LED."""
    x, y = shape.points().T
    [colors] = _led_colors([output], now, senses)
    return to_image(colors[np.lexsort((x.round(9), y))], shape.width, shape.height)


def _led_colors(outputs: list[Output], now: float, senses: Senses) -> list[Floats]:
    """Return each output's colours in the order of its placement's points."""
    colors = [np.empty((output.device.led_count, 3), np.float32) for output in outputs]
    batches: dict[Showing, list[tuple[Stretch, Floats]]] = defaultdict(list)
    for output, each in zip(outputs, colors, strict=True):
        wired = each[:: -1 if output.device.tuning.reversed else 1]
        for start, stop, part in output.runs:
            stretch = stretch_of(output, start, stop, part.extent)
            batches[part.showing].append((stretch, wired[start:stop]))
    for showing, runs in batches.items():
        points = points_of(tuple(stretch for stretch, _ in runs))
        drawn, first = Painter(showing, points).colors(now, senses), 0
        for _, into in runs:
            into[:] = drawn[first : (first := first + len(into))]
    return colors


def _draw_leds(image: Image.Image, placement: Placement, colors: Floats) -> None:
    centres = led_positions(placement) * image.size
    gaps = np.hypot(*np.diff(centres, axis=0).T)
    spacing = float(np.median(gaps)) if len(gaps) else math.inf
    radius = min(max(spacing * 0.38, image.width / 300), image.width / 70)
    # LEDs that share a spot in the picture are drawn once.
    _, distinct = np.unique((centres // radius) @ (1, image.width * 4), return_index=True)
    coded = encode(colors[distinct], SCREEN)
    coded[coded.max(axis=1) == 0] = _UNLIT
    draw = ImageDraw.Draw(image)
    for centre, color in zip(centres[distinct].tolist(), coded.tolist(), strict=True):
        draw.circle(centre, radius, tuple(color))
