"""One run of the engine as a child process."""

import asyncio
import logging
import os
import signal
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from homeassistant.util.json import json_loads_object

from .const import LOGGER
from .errors import EngineUnavailableError

READY_TIMEOUT = 120.0
STOP_TIMEOUT = 5.0

# Home Assistant's own environment holds secrets, such as the Supervisor's token.
_ALLOWED_NAMES = {"HOME", "LANG", "LD_LIBRARY_PATH", "PATH", "TMPDIR", "XDG_RUNTIME_DIR"}
_ALLOWED_PREFIXES = ("ALSA_", "FONTCONFIG_", "LC_", "PIPEWIRE_", "PULSE_")
_LONGEST_LINE = 1024 * 1024
_ENGINE_LOGGER = LOGGER.getChild("engine")


class EngineProcess:
    """Starts the engine, relays its log and ends it.

    The engine exits when its stdin closes, so even a killed Home Assistant leaves no orphan.
    """

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self.recent_problems: deque[str] = deque(maxlen=20)
        self._relay = asyncio.create_task(self._relay_log(), name="hypercolor engine log")

    @classmethod
    async def spawn(cls, python: Path, data_dir: Path, time_zone: str) -> Self:
        variables = {
            name: value
            for name, value in os.environ.items()
            if name in _ALLOWED_NAMES or name.startswith(_ALLOWED_PREFIXES)
        }
        process = await asyncio.create_subprocess_exec(
            *(python, "-I", "-m", "hypercolor_engine", "serve", "--managed"),
            *("--data-dir", data_dir),
            env=variables | {"TZ": time_zone},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
            # Its own group, so that its children can be ended with it.
            start_new_session=True,
        )
        return cls(process)

    @property
    def exit_status(self) -> int | None:
        return self._process.returncode

    async def wait_until_ready(self) -> str:
        """Return the address from the engine's ready line."""
        try:
            async with asyncio.timeout(READY_TIMEOUT):
                async for line in cast(asyncio.StreamReader, self._process.stdout):
                    if (message := _parse(line)).get("ready"):
                        return str(message["url"])
                await self._process.wait()
        except TimeoutError as error:
            raise EngineUnavailableError(f"it was not ready in {READY_TIMEOUT:g} s") from error
        raise EngineUnavailableError("it ended before it was ready")

    async def stop(self) -> None:
        """Ask the engine to end, kill it if it will not, and wait until it has."""
        if self._relay.done() and self.exit_status is not None:
            return
        cast(asyncio.StreamWriter, self._process.stdin).close()
        if self.exit_status is None:
            # Not `terminate`, whose poll can take the exit status away from asyncio.
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGTERM)
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_TIMEOUT):
                await self._process.wait()
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        await self._process.wait()
        await asyncio.wait([self._relay], timeout=STOP_TIMEOUT)
        self._relay.cancel()

    async def _relay_log(self) -> None:
        stderr = cast(asyncio.StreamReader, self._process.stderr)
        while not stderr.at_eof():
            # An overlong line is dropped. Not reading on would block the engine.
            with suppress(ValueError):
                if line := (await stderr.readline()).rstrip():
                    self._log(line)

    def _log(self, line: bytes) -> None:
        record = _parse(line)
        level = logging.getLevelNamesMapping().get(str(record.get("level")), logging.WARNING)
        message = str(record.get("message", line.decode(errors="replace")))
        name = str(record.get("logger", "stderr")).removeprefix("hypercolor_engine.")
        _ENGINE_LOGGER.getChild(name).log(level, "%s", message)
        if level >= logging.WARNING:
            self.recent_problems.append(message)


def _parse(line: bytes) -> dict[str, Any]:
    """Return a line's JSON object. Plain text, as from a crashing interpreter, has none."""
    try:
        return json_loads_object(line)
    except ValueError:
        return {}
