"""Makes other integrations' pictures small enough to send to the engine, in base64."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")


def shrunk(picture: bytes, edge: int, max_pixels: int) -> str:
    """Return a JPEG to show, of at most `edge` pixels on a side."""
    with _opened(picture, edge, max_pixels) as image:
        (shown := image.convert("RGB")).thumbnail((edge, edge))
        return _encoded(shown, "JPEG", quality=90)


def sampled(picture: bytes, edge: int, max_pixels: int) -> str:
    """Return a square of a picture's own pixels. Averaging would make colours that it lacks."""
    with _opened(picture, edge, max_pixels) as image:
        return _encoded(image.resize((edge, edge), Image.Resampling.NEAREST).convert("RGBA"), "PNG")


@contextmanager
def _opened(picture: bytes, edge: int, max_pixels: int) -> Iterator[Image.Image]:
    with Image.open(io.BytesIO(picture), formats=_FORMATS) as image:
        if image.width * image.height > max_pixels:
            raise ValueError("the picture is too large")
        image.draft("RGB", (edge, edge))
        yield image


def _encoded(image: Image.Image, kind: str, **options: int) -> str:
    image.save(file := io.BytesIO(), kind, **options)
    return base64.b64encode(file.getvalue()).decode()
