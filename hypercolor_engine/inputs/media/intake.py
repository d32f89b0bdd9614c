"""Finds out what a new file is, by its content alone."""

from pathlib import Path

from PIL.Image import Image

from ...model.media import Asset, AssetKind
from ...model.scenes import new_id
from ...store import pictures
from ...store.assets import THUMBNAIL_SIZE, MediaError

MAX_PICTURE_BYTES = 64 * 2**20


def examine_file(file: Path, name: str) -> tuple[Asset, Image]:
    """Return the asset that a file makes, and its thumbnail."""
    size_bytes = file.stat().st_size
    if size_bytes > MAX_PICTURE_BYTES:
        raise MediaError(f"only a video may be larger than {MAX_PICTURE_BYTES >> 20} MiB")
    try:
        mime_type, size, frames, duration_s = pictures.examine(file)
    except pictures.NotAPictureError:
        raise MediaError("it is not a JPEG, PNG, GIF, WebP, AVIF, BMP or TIFF picture") from None
    kind: AssetKind = "animation" if frames > 1 else "image"
    asset = Asset(new_id(), name, kind, mime_type, *size, size_bytes, duration_s, frames)
    return asset, pictures.read_picture(file, THUMBNAIL_SIZE)
