"""Files that arrive in pieces, and wait in the data folder for a command to take them."""

import asyncio
import secrets
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from ..model.errors import BadArgumentError, ConflictError
from .folder import remove_leftover

MAX_UPLOAD_BYTES = 512 * 2**20
MAX_UPLOADS = 16
EXPIRY_S = 600.0
# The state and Home Assistant's database must still fit on the disk afterwards.
_SPARE_BYTES = 64 * 2**20


@dataclass
class Upload:
    """One file, of which `received` bytes have come."""

    id: str
    path: Path
    size: int
    received: int = 0
    expiry: asyncio.TimerHandle | None = None
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Uploads:
    """A command reads `finished(upload_id)`, and calls `discard` once it has succeeded."""

    def __init__(self, folder: Path, expiry_s: float = EXPIRY_S) -> None:
        self._folder, self._expiry_s = folder, expiry_s
        self._uploads: dict[str, Upload] = {}
        self.clear()

    def begin(self, size: int) -> Upload:
        if len(self._uploads) >= MAX_UPLOADS:
            raise ConflictError(f"{MAX_UPLOADS} uploads are under way; try again in ten minutes")
        promised = sum(each.size - each.received for each in self._uploads.values())
        free = shutil.disk_usage(self._folder.parent).free - promised - _SPARE_BYTES
        if size > free:
            raise ConflictError(f"the engine's disk has room for only {max(free, 0) >> 20} MiB")
        key = secrets.token_hex(16)
        self._uploads[key] = Upload(key, self._folder / key, size)
        return self.find(key)

    def find(self, upload_id: str, parameter: str = "upload_id") -> Upload:
        """Return an upload, and give it more time."""
        if (upload := self._uploads.get(upload_id)) is None:
            raise BadArgumentError(parameter, "it is used up, expired or unknown; upload it again")
        if upload.expiry:
            upload.expiry.cancel()
        loop = asyncio.get_running_loop()
        upload.expiry = loop.call_later(self._expiry_s, self.discard, upload_id)
        return upload

    async def write(self, upload: Upload, offset: int, data: bytes) -> None:
        """Store a piece. Sending one twice does no harm."""
        async with upload.writing:
            if offset > upload.received:
                raise BadArgumentError("offset", f"only {upload.received} bytes have come so far")
            if offset + len(data) > upload.size:
                raise BadArgumentError("data", f"it goes past the file's {upload.size} bytes")
            try:
                await asyncio.to_thread(_write, upload.path, offset, data)
            except OSError as error:
                self.discard(upload.id)
                raise ConflictError(f"the upload cannot be stored: {error.strerror}") from None
            upload.received = max(upload.received, offset + len(data))

    def finished(
        self, upload_id: str, most_bytes: int = MAX_UPLOAD_BYTES, parameter: str = "upload_id"
    ) -> Path:
        """Return the file of a whole upload. It may be read, or moved away."""
        upload = self.find(upload_id, parameter)
        if upload.size > most_bytes:
            self.discard(upload_id)
            raise BadArgumentError(parameter, f"the file is larger than {most_bytes / 2**20:g} MiB")
        if upload.received < upload.size:
            reason = f"only {upload.received} of its {upload.size} bytes have come"
            raise BadArgumentError(parameter, reason)
        return upload.path

    def discard(self, upload_id: str) -> None:
        if upload := self._uploads.pop(upload_id, None):
            remove_leftover(upload.path)

    def clear(self) -> None:
        self._uploads.clear()
        shutil.rmtree(self._folder, ignore_errors=True)


def _write(path: Path, offset: int, data: bytes) -> None:
    path.parent.mkdir(0o700, exist_ok=True)
    if not offset:
        path.touch(0o600)
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
