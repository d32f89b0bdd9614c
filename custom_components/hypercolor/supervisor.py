"""Keeps the managed engine installed, running and answering."""

import asyncio
from contextlib import suppress
from pathlib import Path

from homeassistant.core import HomeAssistant

from .client import Endpoint
from .connection import async_follow
from .const import DOMAIN, LOGGER
from .environment import BuildError
from .errors import EngineUnavailableError, RefusedError
from .hub import Hub
from .issues import Issue, async_clear_issues, async_install, async_raise_issue
from .process import EngineProcess

# Long enough for start-up automations to find the lights, and short of the slow set-up warning.
SETUP_WAIT = 8.0
INSTALL_RETRY = 600.0
RESTART_DELAYS = (0.0, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0)
CRASH_LOOP_FAILURES = 4
STABLE_AFTER = 30.0


class Supervisor:
    """Runs the engine again and again, and attaches each run to the hub."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass = hass
        self._hub = hub
        self._data_dir = Path(hass.config.path(DOMAIN))
        self._python: Path | None = None
        self._process: EngineProcess | None = None
        self._task: asyncio.Task[None] | None = None
        self._failures = 0
        # Set once waiting longer is pointless: the engine is up, has failed or must be built.
        self._settled = asyncio.Event()

    async def async_start(self) -> None:
        """Begin supervising, and wait a little for an engine that is already installed."""
        self._task = self._hass.async_create_background_task(
            self._supervise(), "hypercolor supervisor"
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(SETUP_WAIT):
                await self._settled.wait()

    async def async_stop(self) -> None:
        """Stop supervising, and return once the engine has ended."""
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self._process:
            await self._process.stop()
        async_clear_issues(self._hass, *Issue)

    async def _supervise(self) -> None:
        while True:
            python = await self._installed_python()
            self._process = None
            try:
                await self._run(python)
            except* (EngineUnavailableError, RefusedError, OSError) as failures:
                reason = str(failures.exceptions[0])
            except* Exception as failures:  # noqa: BLE001
                # A fault of ours must not leave the lights without an engine.
                LOGGER.exception("Unexpected error while following the engine")
                reason = repr(failures.exceptions[0])
            self._settled.set()
            await self._recover(reason)

    async def _installed_python(self) -> Path:
        # An update replaces the bundle before the restart that loads the matching integration,
        # so keep to the environment in use for as long as it exists.
        if self._python and not await self._hass.async_add_executor_job(Path.exists, self._python):
            self._python = None
        while self._python is None:
            try:
                self._python = await async_install(self._hass, self._settled.set)
            except BuildError:
                self._settled.set()
                await asyncio.sleep(INSTALL_RETRY)
        return self._python

    async def _run(self, python: Path) -> None:
        """Start the engine and follow it. This only ends by raising."""
        hass = self._hass
        self._process = await EngineProcess.spawn(python, self._data_dir, hass.config.time_zone)
        url = await self._process.wait_until_ready()
        token = await hass.async_add_executor_job((self._data_dir / "token").read_text)

        def on_attached() -> None:
            LOGGER.info("The engine is running at %s", url)
            self._settled.set()

        stable = hass.loop.call_later(STABLE_AFTER, self._forget_failures)
        try:
            await async_follow(hass, self._hub, Endpoint(url, token.strip()), on_attached)
        finally:
            stable.cancel()

    def _forget_failures(self) -> None:
        self._failures = 0
        async_clear_issues(self._hass, Issue.CRASH_LOOP)

    async def _recover(self, reason: str) -> None:
        """End the failed run, report it and wait for the next."""
        problems: list[str] = []
        if process := self._process:
            await process.stop()
            reason += f" (exit status {process.exit_status})"
            problems += process.recent_problems
        delay = RESTART_DELAYS[min(self._failures, len(RESTART_DELAYS) - 1)]
        self._failures += 1
        LOGGER.warning("The engine failed: %s. Restarting it in %g s", reason, delay)
        if self._failures >= CRASH_LOOP_FAILURES:
            cause = "\n".join([*problems, f"The engine failed: {reason}"])
            async_raise_issue(self._hass, Issue.CRASH_LOOP, cause)
        await asyncio.sleep(delay)
