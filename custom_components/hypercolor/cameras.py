"""Gives the engine the stream or the pictures of each camera that it is showing."""

import asyncio
from time import monotonic
from types import ModuleType

from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.importlib import async_import_module

from .client import Payload
from .const import LOGGER
from .errors import EngineUnavailableError, RefusedError
from .hub import CAMERAS, Hub, Update
from .pictures import shrunk

PICTURE_INTERVAL_S, STREAM_CHECK_S, RETRY_S = 0.5, 2.0, 5.0
# Some cameras' stream addresses expire.
_ADDRESS_LIFE_S = 30.0
_TIMEOUT_S = 10
_MAX_PIXELS = 8000 * 6000
_LONGEST_SIDE = 800


class CameraFeeds:
    """Runs one task for each camera, for as long as the engine shows it."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub = hass, hub
        self._tasks: dict[str, asyncio.Task[None]] = {}
        hub.async_on_update(self._on_update)

    @callback
    def _on_update(self, update: Update) -> None:
        if CAMERAS not in update.changed:
            return
        wanted = self._hub.output["cameras"]
        for entity_id in self._tasks.keys() - wanted:
            self._tasks.pop(entity_id).cancel()
        for entity_id in wanted - self._tasks.keys():
            feed = _Feed(self._hass, self._hub, entity_id)
            self._tasks[entity_id] = self._hub.entry.async_create_background_task(
                self._hass, feed.run(), f"hypercolor {entity_id}"
            )


class _Feed:
    def __init__(self, hass: HomeAssistant, hub: Hub, entity_id: str) -> None:
        self._hass, self._hub, self._entity_id = hass, hub, entity_id
        self._stream: Payload = {}
        self._stream_due = 0.0

    async def run(self) -> None:
        has_complained = False
        # Home Assistant swallows a cancellation that comes while it fetches a picture.
        while not ((task := asyncio.current_task()) and task.cancelling()):
            try:
                pause_s, has_complained = await self._step(), False
            except EngineUnavailableError:
                pause_s = RETRY_S
            except Exception as error:  # noqa: BLE001 - The camera is another integration's code.
                if not has_complained:
                    # The error's text may hold the camera's address, and a password in it.
                    cause = type(error).__name__
                    LOGGER.warning("The camera %s cannot be read: %s", self._entity_id, cause)
                pause_s, has_complained = RETRY_S, True
            await asyncio.sleep(pause_s)

    async def _step(self) -> float:
        """Return how long to wait before the next."""
        hass, entity_id = self._hass, self._entity_id
        if hass.states.get(entity_id) is None:
            return PICTURE_INTERVAL_S
        # Its requirements are installed only where a camera is set up.
        cameras = await async_import_module(hass, "homeassistant.components.camera")
        try:
            cameras.get_camera_from_entity_id(hass, entity_id)
        except HomeAssistantError:  # It is off, and its stream must stop too.
            self._stream, self._stream_due = {}, 0
            await self._send()
            return STREAM_CHECK_S
        if (reply := await self._send())["streaming"]:
            return STREAM_CHECK_S
        await self._find_stream(cameras)
        image = await cameras.async_get_image(hass, entity_id, _TIMEOUT_S)
        size = min(reply["size"] or _LONGEST_SIDE, _LONGEST_SIDE)
        picture = await hass.async_add_executor_job(shrunk, image.content, size, _MAX_PIXELS)
        await self._send(picture=picture)
        return PICTURE_INTERVAL_S

    async def _find_stream(self, cameras: ModuleType) -> None:
        # A stream's address holds the camera's password, which stays on this machine.
        if not self._hub.is_managed or monotonic() < self._stream_due:
            return
        self._stream_due = monotonic() + _ADDRESS_LIFE_S
        async with asyncio.timeout(_TIMEOUT_S):
            url = await cameras.async_get_stream_source(self._hass, self._entity_id)
        self._stream = {"url": url} if url else {}
        try:
            await self._send()
        except RefusedError:  # The engine does not play this kind, so pictures will have to do.
            self._stream = {}

    async def _send(self, **more: str) -> Payload:
        arguments = {"entity_id": self._entity_id, **self._stream, **more}
        return await self._hub.call("feed_camera", arguments)
