"""The media folder. Files are named by asset ID, so no name that a user gives reaches the disk."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from ..model.media import Asset
from .folder import remove_leftover, write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

THUMBNAIL_SIZE = 320


class MediaError(Exception):
    """Why a picture, video or stream cannot be shown, in words that are safe to pass on."""


@dataclass(frozen=True)
class AssetFiles:
    """Its methods block, and any thread may call them."""

    folder: Path

    def file(self, asset: Asset) -> Path:
        return self.folder / str(UUID(asset.id))

    def thumbnail(self, asset: Asset) -> Path:
        return self.file(asset).with_suffix(".thumbnail.webp")

    def light_copy(self, asset: Asset) -> Path:
        return self.file(asset).with_suffix(".light.mkv")

    @property
    def draft(self) -> Path:
        return self.folder / "draft"

    def is_missing(self, asset: Asset) -> bool:
        return not asset.is_live and not self.file(asset).exists()

    def picture(self, asset: Asset, longest: int) -> "Image":
        """Return an asset in RGB or RGBA, at most so many pixels on a side, or raise MediaError.

        A video or a stream gives its thumbnail.
        """
        from .pictures import read_picture

        if asset.kind == "camera":
            raise MediaError("no picture of a camera is stored")
        is_picture = asset.kind in ("image", "animation")
        return read_picture(self.file(asset) if is_picture else self.thumbnail(asset), longest)

    def keep(self, asset: Asset, thumbnail: "Image", upload: Path | None = None) -> None:
        from .pictures import to_webp

        self.folder.mkdir(0o700, exist_ok=True)
        write_atomically(self.thumbnail(asset), to_webp(thumbnail))
        if upload:
            self.adopt(upload, self.file(asset))

    def adopt(self, finished: Path, place: Path) -> None:
        with finished.open("r+b") as file:
            os.fsync(file.fileno())
        finished.chmod(0o600)
        finished.replace(place)

    def delete(self, asset: Asset) -> None:
        for path in (self.file(asset), self.thumbnail(asset), self.light_copy(asset)):
            remove_leftover(path)
