"""Reads and writes the state as versioned JSON, with a second copy to recover from."""

import codecs
import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..model.state import State
from .changes import changes_since, with_changes
from .folder import DataFolder, StartError, write_atomically

# Format 2 only adds to format 1, so a store of either is read as it is.
FORMAT_VERSION = 2
_SMALL_BYTES = 64 * 1024

_LOGGER = logging.getLogger(__name__)


class _Envelope(msgspec.Struct):
    version: int
    state: msgspec.Raw = msgspec.Raw()


class _Base(NamedTuple):
    """The state that `state.json` holds, named by its content."""

    state: State
    name: str
    size: int


class StateFile:
    """`state.json`, its copy `state.backup.json`, and what a large one has gained since."""

    def __init__(self, folder: DataFolder) -> None:
        self._main = folder.path / "state.json"
        self._backup = folder.path / "state.backup.json"
        self._changes = folder.path / "state.changes.json"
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
                with self._reading(self._changes):
                    content = self._changes.read_bytes()
                    state = with_changes(stored, _name_of(stored), content) or state
                self._report(f"{path.name} was loaded instead")
                return state
        self._report("the engine started empty")
        return State()

    def save(self, state: State, *, whole: bool) -> None:
        """Write the state. Unless `whole`, a large store gets only what has changed."""
        self._set_aside()
        if not whole and (base := self._base) and base.size > _SMALL_BYTES:
            changes = changes_since(base.state, base.name, state)
            if len(changes) < base.size / 2:
                write_atomically(self._changes, changes)
                return
        stored = msgspec.Raw(msgspec.json.encode(state))
        content = msgspec.json.encode(_Envelope(FORMAT_VERSION, stored))
        write_atomically(self._main, content)
        self._base = _Base(state, _name_of(stored), len(content))
        try:
            write_atomically(self._backup, content)
            self._changes.unlink(missing_ok=True)
        except OSError as error:
            _LOGGER.warning("Could not write %s: %s", self._backup.name, error)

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
