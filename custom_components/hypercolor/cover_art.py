"""Gives the engine the chosen media player's picture, while a light uses the palette Cover Art."""

import asyncio
from collections.abc import Callable

from homeassistant.components.media_player import MediaPlayerEntity
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_component import DATA_INSTANCES
from homeassistant.helpers.event import async_track_state_change_event

from .const import CONF_COVER_PLAYER, LOGGER
from .errors import EngineUnavailableError
from .hub import USES_COVER_ART, Hub, Update
from .pictures import sampled, shrunk

# Players drop their picture for a moment between songs, and people skip several in a row.
SETTLE_S = 0.5
_FETCH_TIMEOUT_S = 15
_SAMPLE_EDGE = 64
_MAX_PIXELS = 5000 * 5000


def find_player(hass: HomeAssistant, entity_id: str) -> MediaPlayerEntity | None:
    """Return the media player behind an entity ID, if it is one."""
    players = hass.data.get(DATA_INSTANCES, {}).get(Platform.MEDIA_PLAYER)
    player = players.get_entity(entity_id) if players else None
    return player if isinstance(player, MediaPlayerEntity) else None


async def async_fetch_cover(
    player: MediaPlayerEntity, edge: int, reduce: Callable[[bytes, int, int], str] = shrunk
) -> str | None:
    """Return a player's picture in base64. This may raise anything."""
    async with asyncio.timeout(_FETCH_TIMEOUT_S):
        picture, _ = await player.async_get_media_image()
    if not picture:
        return None
    return await player.hass.async_add_executor_job(reduce, picture, edge, _MAX_PIXELS)


class CoverFeed:
    """Follows one player for one engine. While there is no picture, the last colours stay."""

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hass, self._hub = hass, hub
        self._player_id: str | None = None
        # The player and the hash of the picture that was last tried.
        self._tried: tuple[str, str] | None = None
        self._has_complained = False
        self._changed = asyncio.Event()
        self._untrack = async_track_state_change_event(hass, [], self._wake)
        self._follow()
        hub.async_on_update(self._on_update)
        hub.entry.async_on_unload(hub.entry.add_update_listener(self._on_options))
        hub.entry.async_on_unload(lambda: self._untrack())
        hub.entry.async_create_background_task(hass, self._push(), "hypercolor cover art")

    def _follow(self) -> None:
        self._player_id = self._hub.entry.options.get(CONF_COVER_PLAYER)
        self._untrack()
        self._untrack = async_track_state_change_event(
            self._hass, self._player_id or [], self._wake
        )

    async def _on_options(self, _hass: HomeAssistant, _entry: ConfigEntry) -> None:
        self._follow()
        self._wake()

    @callback
    def _on_update(self, update: Update) -> None:
        if update.whole and self._player_id:
            self._tried = None
        if USES_COVER_ART in update.changed:
            self._wake()

    @callback
    def _wake(self, _event: object = None) -> None:
        self._changed.set()

    async def _push(self) -> None:
        while await self._changed.wait():
            await asyncio.sleep(SETTLE_S)
            self._changed.clear()
            try:
                await self._catch_up()
            except EngineUnavailableError:
                continue
            except Exception as error:  # noqa: BLE001 - The player is another integration's code.
                if not self._has_complained:
                    # The error's text may hold the picture's address, and a token in it.
                    cause = type(error).__name__
                    LOGGER.warning("The cover art of %s cannot be read: %s", self._player_id, cause)
                self._has_complained = True

    async def _catch_up(self) -> None:
        if self._player_id is None:
            if self._tried:
                await self._hub.call("set_cover_art", {"picture": None})
                self._tried = None
            return
        if not self._hub.connected or not self._hub.output["uses_cover_art"]:
            return
        player = find_player(self._hass, self._player_id)
        if player is None or not player.media_image_hash:
            return
        if (key := (self._player_id, player.media_image_hash)) != self._tried:
            self._tried = key
            await self._send(player)

    async def _send(self, player: MediaPlayerEntity) -> None:
        if sample := await async_fetch_cover(player, _SAMPLE_EDGE, sampled):
            await self._hub.call("set_cover_art", {"picture": sample})
            self._has_complained = False
