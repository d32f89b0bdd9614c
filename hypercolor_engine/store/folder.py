"""The files in a data folder, and the one way to write them."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


class StartError(Exception):
    """The engine cannot start, for a reason that the user can act on."""


@dataclass(frozen=True)
class DataFolder:
    """Where one engine keeps everything."""

    path: Path

    @property
    def token_file(self) -> Path:
        return self.path / "token"

    @property
    def address_file(self) -> Path:
        """Holds the URL of the running engine, for the command line."""
        return self.path / "address"

    @property
    def player_key_file(self) -> Path:
        """Holds the engine's identity in a speaker group."""
        return self.path / "player.key"

    @property
    def effects(self) -> Path:
        return self.path / "effects"

    @property
    def fonts(self) -> Path:
        """Holds fonts for faces, for scripts that the built-in one lacks."""
        return self.path / "fonts"

    @property
    def effects_cache(self) -> Path:
        """Holds what each Python effect declares, so that a start need not run it."""
        return self.path / "effects.cache.json"

    @property
    def uploads(self) -> Path:
        return self.path / "uploads"

    @property
    def media(self) -> Path:
        return self.path / "media"

    def floor_plan(self, picture_id: str) -> Path:
        return self.path / f"floor-plan-{picture_id}.webp"

    def ensure_token(self) -> str:
        """Return the API token, making one on the first start."""
        if not self.token_file.exists() or not self.read_token():
            write_atomically(self.token_file, f"{secrets.token_urlsafe(32)}\n".encode())
        return self.read_token()

    def ensure_id(self) -> str:
        """Return the ID by which other machines know this engine, making one on the first start."""
        file = self.path / "id"
        if not file.exists() or not file.read_bytes().strip().isalnum():
            write_atomically(file, f"{secrets.token_hex(16)}\n".encode())
        return file.read_text().strip()

    def read_token(self) -> str:
        return self.token_file.read_text(encoding="utf-8-sig").strip()


def remove_leftover(path: Path) -> None:
    """Delete a file that nothing needs, if it is there and the disk allows."""
    with suppress(OSError):
        path.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file, readable by its owner only, so that a crash leaves the old or the new."""
    draft = path.with_name(f"{path.name}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        remove_leftover(draft)  # It would take the last of a full disk.
        raise
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
