"""Hypercolor: runs the lighting engine and presents it as lights, scenes and actions."""

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE, EVENT_HOMEASSISTANT_STOP, Platform
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.typing import ConfigType

from .blueprint_files import async_offer_blueprints
from .bulbs import BulbDriver
from .cameras import CameraFeeds
from .const import DOMAIN, MANAGED
from .cover_art import CoverFeed
from .discovery import async_keep_cards
from .entity_feed import EntityFeed
from .environment import async_discard_environments
from .errors import translated_errors
from .hub import Hub, HypercolorConfigEntry, loaded_hub
from .mcp_proxy import async_register_mcp_proxy
from .pairing import async_watch_keys
from .registry import RegistryMirror, engine_device_id
from .remote import RemoteLink
from .services import async_setup_services
from .studio import async_add_panel, async_remove_panel_if_last, async_setup_studio
from .supervisor import Supervisor
from .values import ValueFeed
from .voice import async_add_sentences
from .websocket_api import async_register_websocket_api

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.BUTTON,
    Platform.IMAGE,
    Platform.LIGHT,
    Platform.NUMBER,
    Platform.SCENE,
    Platform.SELECT,
    Platform.SENSOR,
    Platform.SWITCH,
]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register what outlives an entry: the actions, the APIs, the card and the blueprints."""
    await async_offer_blueprints(hass)
    async_setup_services(hass)
    async_register_mcp_proxy(hass)
    async_register_websocket_api(hass)
    await async_setup_studio(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: HypercolorConfigEntry) -> bool:
    """Start the engine. The entry loads without it, and entities come once it answers."""
    hub = entry.runtime_data = Hub(hass, entry)
    # First, so that a device is in the registry before its entities look for it.
    hub.async_on_update(RegistryMirror(hass, hub).async_apply)
    if hub.is_managed:
        async_keep_cards(hass, hub)
    async_add_sentences(hass, entry)
    async_watch_keys(hass, hub)
    ValueFeed(hass, hub)
    CoverFeed(hass, hub)
    CameraFeeds(hass, hub)
    EntityFeed(hass, hub)
    await hub.missed_clears.async_load()
    await async_add_panel(hass)
    await BulbDriver(hass, hub).async_start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    if not hub.is_managed:
        await RemoteLink(hass, hub).async_start()
        return True

    supervisor = Supervisor(hass, hub)
    time_zone = hass.config.time_zone

    async def stop(_: Event) -> None:
        await supervisor.async_stop()

    @callback
    def follow_time_zone(_: Event) -> None:
        if hass.config.time_zone != time_zone:
            hass.config_entries.async_schedule_reload(entry.entry_id)

    entry.async_on_unload(supervisor.async_stop)
    # Home Assistant stops without unloading its entries.
    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, stop))
    entry.async_on_unload(hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, follow_time_zone))
    await supervisor.async_start()
    return True


async def async_unload_entry(hass: HomeAssistant, entry: HypercolorConfigEntry) -> bool:
    """Remove the entities. The unload callbacks then stop the engine."""
    if entry.disabled_by:
        async_remove_panel_if_last(hass, entry.entry_id)
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: HypercolorConfigEntry) -> None:
    """Free the space of the installed engine. Its data stays."""
    async_remove_panel_if_last(hass, entry.entry_id)
    if entry.unique_id == MANAGED:
        await async_discard_environments(hass)


async def async_remove_config_entry_device(
    hass: HomeAssistant, entry: HypercolorConfigEntry, device: dr.DeviceEntry
) -> bool:
    """Delete a device from the engine, which is the only store of devices."""
    hub = loaded_hub(hass, entry.entry_id)
    if (device_id := engine_device_id(hub, device)) is None:
        return False
    with translated_errors():
        await hub.call("remove_device", {"device": device_id})
    return True
