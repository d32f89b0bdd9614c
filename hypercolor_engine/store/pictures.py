"""Reads pictures as people save them, and gives them back upright, in sRGB, with straight alpha.

A file that cannot be used raises MediaError.
"""

import io
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from ..color.spaces import from_linear, to_linear
from ..model.media import PIXEL_ART_SIZE
from .assets import MediaError

# A JPEG is decoded at a fraction of its size, and the others whole.
MAX_JPEG_PIXELS, MAX_PIXELS = 64_000_000, 25_000_000
MAX_FRAMES, MAX_ANIMATION_PIXELS = 3000, 400_000_000

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
# The further frames of the others are depth maps or pages.
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF")
_LIGHT = to_linear(np.linspace(0, 1, 256, dtype=np.float32))
# Browsers slow the shortest frames down like this, and animations are made for browsers.
_TOO_SHORT_MS, _USUAL_MS = 10, 100

Image.MAX_IMAGE_PIXELS = MAX_JPEG_PIXELS

type Size = tuple[int, int]


class NotAPictureError(MediaError):
    """The file is of another type."""


class Facts(NamedTuple):
    """What a picture file holds."""

    mime_type: str
    size: Size
    frames: int
    duration_s: float


@contextmanager
def _opened(file: Path | bytes) -> Iterator[Image.Image]:
    try:
        source = io.BytesIO(file) if isinstance(file, bytes) else file
        with Image.open(source, formats=_FORMATS) as image:
            _check_size(image)
            yield image
    except MediaError:
        raise
    except UnidentifiedImageError:
        raise NotAPictureError("it is not a picture") from None
    except FileNotFoundError:
        raise MediaError("its file is missing") from None
    except Image.DecompressionBombError:
        raise MediaError("it has too many pixels; shrink it") from None
    except Exception as error:  # noqa: BLE001 - Decoders raise errors of every kind.
        raise MediaError(f"the picture is damaged or cut short ({error})") from None


def _is_jpeg(image: Image.Image) -> bool:
    return image.format in ("JPEG", "MPO")


def _check_size(image: Image.Image) -> None:
    most = MAX_JPEG_PIXELS if _is_jpeg(image) else MAX_PIXELS
    if image.width * image.height > most:
        size = f"{image.width} by {image.height}"
        raise MediaError(f"at {size} it has more than {most // 10**6} million pixels; shrink it")


def _frames(image: Image.Image) -> Iterator[float]:
    """Load each frame in turn, and yield its seconds."""
    count = getattr(image, "n_frames", 1) if image.format in _ANIMATED else 1
    for number in range(count):
        image.seek(number)
        _check_size(image)
        if count > MAX_FRAMES or count * image.width * image.height > MAX_ANIMATION_PIXELS:
            raise MediaError(f"{count} frames of this size are too many; save it as a video")
        image.load()
        milliseconds = image.info.get("duration") or 0
        yield (milliseconds if milliseconds > _TOO_SHORT_MS else _USUAL_MS) / 1000


def examine(file: Path) -> Facts:
    """Decode a whole file, to learn what it is and that it is sound."""
    with _opened(file) as image:
        is_turned = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        is_turned &= image.format != "TIFF"  # Pillow turns these itself.
        size = (image.height, image.width) if is_turned else image.size
        mime_type = "image/jpeg" if _is_jpeg(image) else Image.MIME[image.format or ""]
        image.draft(None, (1, 1))
        seconds = list(_frames(image))
    return Facts(mime_type, size, len(seconds), sum(seconds) if len(seconds) > 1 else 0)


def read_picture(file: Path | bytes, longest: int, *, enlarges: bool = False) -> Image.Image:
    """Return a picture, or the first of an animation, with at most so many pixels on a side."""
    with _opened(file) as image:
        shrink = 2 * longest / max(image.size)
        image.draft(None, (int(image.width * shrink) or 1, int(image.height * shrink) or 1))
        return resized(_as_seen(image), longest, enlarges=enlarges)


def read_frames(
    file: Path, longest: int, *, enlarges: bool = False
) -> Generator[tuple[Image.Image, float]]:
    """Yield each frame of an animation, with its seconds."""
    with _opened(file) as image:
        for seconds in _frames(image):
            yield resized(_as_seen(image), longest, enlarges=enlarges), seconds


def _as_seen(image: Image.Image) -> Image.Image:
    profile, image = image.info.get("icc_profile"), ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Converting 16 bits of grey would clip them.
        values = np.asarray(image)
        grey = (values >> 8).clip(0, 255).astype(np.uint8)
        alpha = (values != image.info.get("transparency", -1)) * np.uint8(255)
        image = Image.fromarray(np.dstack([grey, alpha]))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in ("CMYK", mode):
        image = image.convert(mode)
    if profile:
        # A profile that is damaged, or for other channels, is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    seen = image if image.mode == mode else image.convert(mode)
    seen.info = {}
    return seen


def resized(image: Image.Image, longest: int, *, enlarges: bool = False) -> Image.Image:
    """Fit an RGB or RGBA picture into a square. Shrinking averages in linear light."""
    zoom = longest / max(image.size)
    size = (round(image.width * zoom) or 1, round(image.height * zoom) or 1)
    if zoom >= 1:
        return image.resize(size, Image.Resampling.BICUBIC) if enlarges else image

    def shrunk(plane: np.ndarray) -> np.ndarray:
        return np.asarray(Image.fromarray(plane).resize(size, Image.Resampling.HAMMING))

    pixels = np.asarray(image)
    alpha = pixels[..., 3] / np.float32(255) if image.mode == "RGBA" else None
    light = (_LIGHT[pixels[..., channel]] for channel in range(3))
    if alpha is None:
        planes = [from_linear(shrunk(each)) for each in light]
    else:
        cover = shrunk(alpha).clip(1e-6, 1)
        planes = [*(from_linear(shrunk(each * alpha) / cover) for each in light), cover]
    return Image.fromarray((np.dstack(planes) * 255).round().astype(np.uint8))


def to_webp(image: Image.Image) -> bytes:
    """Encode a picture for a page to show."""
    file = io.BytesIO()
    image.save(file, "WEBP", quality=88, method=2, lossless=max(image.size) <= PIXEL_ART_SIZE)
    return file.getvalue()
