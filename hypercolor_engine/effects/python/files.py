"""Finds out what each Python file declares, and remembers it so that a start runs none of them."""

import hashlib
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from ... import __version__
from ...store.folder import write_atomically
from ..own import OwnEffectError
from .host import PythonEffect, python_effect
from .messages import Declaration, Load
from .process import running

MAX_FILE_BYTES = 2**20
UNREAD = "it has not been read yet"
_AT_ONCE = 4

_LOGGER = logging.getLogger(__name__)


class PythonFiles:
    """The Python effects of one folder. A file that is unchanged and sound keeps its effect."""

    def __init__(self, memory_file: Path) -> None:
        self._memory_file = memory_file
        self._effects: dict[Load, PythonEffect] = {}
        try:
            self._known = msgspec.json.decode(memory_file.read_bytes(), type=dict[str, Declaration])
        except (OSError, ValueError, msgspec.DecodeError):
            self._known = {}

    def read(self, paths: Sequence[Path], *, may_run: bool) -> dict[Path, PythonEffect | str]:
        """Return each file's effect, or why it has none. Running a new file may take seconds."""
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            each_of = pool.map if may_run else map
            found = list(each_of(lambda path: self._read(path, may_run=may_run), paths))
        effects = [each for each in found if isinstance(each, PythonEffect)]
        self._effects = {effect.host.load: effect for effect in effects}
        known = {_key(effect.host.load): effect.declaration for effect in effects}
        if may_run and known != self._known:
            self._known = known
            try:
                write_atomically(self._memory_file, msgspec.json.encode(known))
            except OSError as error:
                _LOGGER.warning("Could not write %s: %s", self._memory_file.name, error)
        return dict(zip(paths, found, strict=True))

    def _read(self, path: Path, *, may_run: bool) -> PythonEffect | str:
        try:
            with path.open("rb") as file:
                load = Load(str(path.absolute()), file.read(MAX_FILE_BYTES + 1))
            if len(load.source) > MAX_FILE_BYTES:
                return "it is larger than 1 MiB"
            if (effect := self._effects.get(load)) and not effect.host.fault:
                return effect
            if declaration := self._known.get(_key(load)):
                return python_effect(load, declaration)
            if not may_run:
                return UNREAD
            with running(load) as (_, declaration):
                return python_effect(load, declaration)
        except (OSError, OwnEffectError) as error:
            return str(error)


def _key(load: Load) -> str:
    return hashlib.sha256(__version__.encode() + load.source).hexdigest()
