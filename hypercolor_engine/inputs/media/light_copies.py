"""Makes a small copy of each large video, since a decoder cannot skip the pixels it will drop."""

import logging
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress

from ...model.media import Asset
from ...store.assets import AssetFiles, MediaError
from ...waiting import Flag
from . import video

_POLL_S = 0.2

_LOGGER = logging.getLogger(__name__)


class LightCopies:
    """Copies one video at a time, on time that nothing else wants."""

    def __init__(self, files: AssetFiles) -> None:
        self._files = files
        self._worker = ThreadPoolExecutor(1, "light copies")
        self._jobs: dict[str, Future[None]] = {}
        self._stopping = Flag()

    def ensure(self, asset: Asset) -> None:
        is_large = max(asset.width, asset.height) > 1.5 * video.LIGHT_SIZE
        is_due = asset.kind == "video" and is_large and not asset.has_alpha
        if is_due and asset.id not in self._jobs and not self._files.light_copy(asset).exists():
            self._jobs[asset.id] = self._worker.submit(self._copy, asset)

    def is_pending(self, asset: Asset) -> bool:
        return asset.id in self._jobs and not self._jobs[asset.id].done()

    def close(self) -> None:
        self._stopping.set()
        self._worker.shutdown(cancel_futures=True)

    def _copy(self, asset: Asset) -> None:
        file, copy = self._files.file(asset), self._files.light_copy(asset)
        draft = self._files.draft
        try:
            if shutil.disk_usage(file.parent).free < 2 * video.MAX_COPY_BYTES:
                raise MediaError("the disk is nearly full")
            with closing(video.copy_lightly(file, asset, draft)) as child, suppress(EOFError):
                while file.exists() and not self._stopping.is_set():
                    child.read(_POLL_S)
                return
            if child.has_failed:
                raise MediaError("ffmpeg failed")
            if draft.stat().st_size >= video.MAX_COPY_BYTES:
                raise MediaError("it is too long")
            self._files.adopt(draft, copy)
        except (MediaError, OSError) as error:
            _LOGGER.warning("%s plays from its full size, with no copy: %s", asset.name, error)
        finally:
            draft.unlink(missing_ok=True)
