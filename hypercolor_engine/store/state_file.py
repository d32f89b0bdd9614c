"""Reads and writes the state as versioned JSON, with a second copy to recover from."""

import codecs
import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from ..model.state import State
from .changes import Encodings, changes_since, with_changes
from .folder import DataFolder, StartError, write_atomically

# Format 2 only adds to format 1, so a store of either is read as it is.
FORMAT_VERSION = 2
_SMALL_BYTES = 64 * 1024
# Up to this size, `state.json` alone always holds the whole set-up.
_HUGE_BYTES = 1024 * 1024

_LOGGER = logging.getLogger(__name__)


class _Envelope(msgspec.Struct):
    version: int
    state: msgspec.Raw = msgspec.Raw()


@dataclass
class _Base:
    """The state that `state.json` holds, named by its content."""

    state: State
    name: str
    size: int
    is_copied: bool = False
    # The bytes that large files of changes have cost since.
    spent: int = 0


class StateFile:
    """`state.json`, its copy `state.backup.json`, and what a large one has gained since."""

    def __init__(self, folder: DataFolder) -> None:
        self._main = folder.path / "state.json"
        self._backup = folder.path / "state.backup.json"
        self._changes = folder.path / "state.changes.json"
        self._changes_backup = folder.path / "state.changes.backup.json"
        self._base: _Base | None = None
        self._damage: list[str] = []
        self._asides: dict[Path, Path] = {}
        self.recovery: str | None = None

    @property
    def is_whole(self) -> bool:
        """Whether `state.json` alone holds what was saved."""
        return not self._changes.exists()

    def load(self) -> State:
        """Return the stored state. A damaged file is set aside, never overwritten."""
        for path in (self._main, self._backup):
            with self._reading(path):
                stored = _stored_state(path)
                state = msgspec.json.decode(stored, type=State)
                state = self._with_changes(stored) or state
                self._report(f"{path.name} was loaded instead")
                return state
        self._report("the engine started empty")
        return State()

    def save(self, state: State, *, whole: bool = False, is_set_up: bool = False) -> None:
        """Write the state. Unless `whole`, a large store gets only what has changed."""
        self._set_aside()
        encodings = Encodings()
        if whole or not self._save_changes(state, encodings, is_set_up=is_set_up):
            self._save_whole(state, encodings)

    def _save_changes(self, state: State, encodings: Encodings, *, is_set_up: bool) -> bool:
        """Write what differs from `state.json`, if that is worth it."""
        base = self._base
        if base is None or base.size <= (_HUGE_BYTES if is_set_up else _SMALL_BYTES):
            return False
        if is_set_up and not base.is_copied:
            return False
        changes = changes_since(base.state, base.name, state, encodings)
        # The same changes are written each time, so they must not stay large for long.
        base.spent += max(len(changes) - _SMALL_BYTES, 0)
        if len(changes) >= base.size / 2 or base.spent > base.size:
            return False
        write_atomically(self._changes, changes)
        if is_set_up:
            _write_copy(self._changes_backup, changes)
        return True

    def _save_whole(self, state: State, encodings: Encodings) -> None:
        scenes = {key: encodings.of(scene) for key, scene in state.scenes.items()}
        stored = msgspec.Raw(msgspec.json.encode(asdict(state) | {"scenes": scenes}))
        content = msgspec.json.encode(_Envelope(FORMAT_VERSION, stored))
        write_atomically(self._main, content)
        base = self._base = _Base(state, _name_of(stored), len(content))
        base.is_copied = _write_copy(self._backup, content)
        for path in (self._changes_backup, self._changes) if base.is_copied else ():
            with suppress(OSError):
                path.unlink()

    def _with_changes(self, stored: msgspec.Raw) -> State | None:
        name = _name_of(stored)
        for path in (self._changes, self._changes_backup):
            with self._reading(path):
                if state := with_changes(stored, name, path.read_bytes()):
                    return state
        return None

    @contextmanager
    def _reading(self, path: Path) -> Iterator[None]:
        """Go on after the block if the file is missing or damaged."""
        try:
            yield
        except FileNotFoundError:
            pass
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            aside = self._asides[path] = path.with_suffix(f".damaged-{time.time_ns()}.json")
            self._damage.append(f"{path.name} was damaged ({error}) and is kept as {aside.name}")

    def _set_aside(self) -> None:
        for path, aside in list(self._asides.items()):
            with suppress(FileNotFoundError):
                path.rename(aside)
            del self._asides[path]

    def _report(self, outcome: str) -> None:
        with suppress(OSError):  # In a read-only folder, that waits for the first save.
            self._set_aside()
        if self._damage:
            self.recovery = "; ".join([*self._damage, outcome])
            _LOGGER.warning("%s", self.recovery)


def _write_copy(path: Path, content: bytes) -> bool:
    try:
        write_atomically(path, content)
    except OSError as error:
        _LOGGER.warning("Could not write %s: %s", path.name, error)
        return False
    return True


def _name_of(stored: msgspec.Raw) -> str:
    return hashlib.sha256(stored).hexdigest()


def _stored_state(path: Path) -> msgspec.Raw:
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    envelope = msgspec.json.decode(content, type=_Envelope)
    if envelope.version > FORMAT_VERSION:
        raise StartError(
            f"{path} has format {envelope.version}, from a newer Hypercolor than this one "
            f"(format {FORMAT_VERSION}). It was left untouched; update Hypercolor to open it."
        )
    return envelope.state
