"""Reads and writes the state as versioned JSON, with a second copy to recover from."""

import codecs
import logging
import time
from pathlib import Path

import msgspec

from ..model.state import State
from .folder import DataFolder, StartError, write_atomically

FORMAT_VERSION = 1

_LOGGER = logging.getLogger(__name__)


class _Envelope(msgspec.Struct):
    version: int
    state: msgspec.Raw = msgspec.Raw()


class StateFile:
    """`state.json`, and its copy `state.backup.json`."""

    def __init__(self, folder: DataFolder) -> None:
        self._main = folder.path / "state.json"
        self._backup = folder.path / "state.backup.json"
        self.recovery: str | None = None

    def load(self) -> State:
        """Return the stored state. A damaged file is set aside, never overwritten."""
        damage = []
        for path in (self._main, self._backup):
            try:
                state = _read(path)
            except FileNotFoundError:
                continue
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                aside = path.rename(path.with_suffix(f".damaged-{time.time_ns()}.json"))
                damage.append(f"{path.name} was damaged ({error}) and is kept as {aside.name}")
            else:
                self._report(damage, f"{path.name} was loaded instead")
                return state
        self._report(damage, "the engine started empty")
        return State()

    def save(self, state: State) -> None:
        content = msgspec.json.encode({"version": FORMAT_VERSION, "state": state})
        write_atomically(self._main, content)
        try:
            write_atomically(self._backup, content)
        except OSError as error:
            _LOGGER.warning("Could not write %s: %s", self._backup.name, error)

    def _report(self, damage: list[str], outcome: str) -> None:
        if damage:
            self.recovery = "; ".join([*damage, outcome])
            _LOGGER.warning("%s", self.recovery)


def _read(path: Path) -> State:
    content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    envelope = msgspec.json.decode(content, type=_Envelope)
    if envelope.version > FORMAT_VERSION:
        raise StartError(
            f"{path} has format {envelope.version}, from a newer Hypercolor than this one "
            f"(format {FORMAT_VERSION}). It was left untouched; update Hypercolor to open it."
        )
    return msgspec.json.decode(envelope.state, type=State)
