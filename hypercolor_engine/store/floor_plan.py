"""Turns an uploaded floor plan or photo into the small, clean picture that is kept."""

import io
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

MAX_PIXELS = 64_000_000
LONGEST_SIDE = 1600

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_PAPER_LEVEL, _PAPER_SHARE = 215, 0.55


class Prepared(NamedTuple):
    """A picture as WebP."""

    content: bytes
    width: int
    height: int
    is_on_paper: bool


def prepared(path: Path) -> Prepared:
    """Return the picture upright, scaled down and without metadata, or raise ValueError."""
    too_large = f"it has more than {MAX_PIXELS // 10**6} million pixels; shrink it"
    try:
        with Image.open(path, formats=_FORMATS) as image:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(too_large)
            picture = _in_color(image)
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (OSError, SyntaxError):
        raise ValueError("it is not a whole JPEG, PNG, WebP, GIF or BMP picture") from None
    # A new image has none of the old one's metadata, such as where a photo was taken.
    clean = Image.new("RGB", picture.size, _ground(picture))
    clean.paste(picture, mask=picture)
    file = io.BytesIO()
    clean.save(file, "WEBP", quality=82, method=2)
    light = sum(clean.convert("L").histogram()[_PAPER_LEVEL:])
    return Prepared(file.getvalue(), *clean.size, light > clean.width * clean.height * _PAPER_SHARE)


def _in_color(image: Image.Image) -> Image.Image:
    """Scaling loses the thin lines of a picture that has a palette or one bit."""
    if image.mode == "I;16":
        return image.point(lambda level: level / 257).convert("L")
    return image if image.mode in ("RGB", "L") else image.convert("RGBA")


def _ground(picture: Image.Image) -> str:
    """Return a colour against which what is drawn on a clear ground can be seen."""
    levels = picture.convert("L").histogram(picture.getchannel("A"))
    return "black" if sum(levels[:_PAPER_LEVEL]) * 50 < sum(levels) else "white"
