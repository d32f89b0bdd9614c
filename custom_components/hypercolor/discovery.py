"""WLEDs that Home Assistant knows of, and offering them. Nothing here talks to a device."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    SOURCE_INTEGRATION_DISCOVERY,
    ConfigEntry,
    ConfigEntryChange,
)
from homeassistant.const import CONF_HOST, CONF_MAC
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import discovery_flow
from homeassistant.helpers.device_registry import format_mac
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from homeassistant.util.hass_dict import HassKey

from .address import BadAddressError, format_address, parse_address
from .const import DOMAIN
from .hub import Hub, Update

WLED = "wled"

_ANNOUNCED: HassKey[dict[str, FoundWled]] = HassKey(f"{DOMAIN}_announced_wleds")


@dataclass(frozen=True)
class FoundWled:
    """A WLED on the network. `mac` is written as the engine's hardware IDs are."""

    mac: str
    name: str
    config: dict[str, Any]

    @property
    def address(self) -> str:
        return format_address(self.config)

    def is_in(self, hub: Hub) -> bool:
        """Say whether the engine has it. One that never answered is known by address alone."""
        return any(
            device["hardware_id"] == self.mac
            if device["hardware_id"]
            else format_address(device["config"]) == self.address
            for device in hub.devices.values()
            if device["driver"] == WLED
        )


def _hardware_id(mac: str) -> str:
    return format_mac(mac).replace(":", "")


@callback
def async_remember(hass: HomeAssistant, info: ZeroconfServiceInfo) -> str | None:
    """Keep an announcement, which may come before our entry does, and return its MAC."""
    if not (announced := info.properties.get(CONF_MAC)):
        return None
    mac = _hardware_id(announced)
    config = {"host": info.host} | ({"port": info.port} if info.port else {})
    name = info.name.removesuffix(f".{info.type}")
    hass.data.setdefault(_ANNOUNCED, {})[mac] = FoundWled(mac, name, config)
    return mac


@callback
def async_found_wleds(hass: HomeAssistant) -> dict[str, FoundWled]:
    """Return the announced WLEDs and those of the WLED integration, by MAC."""
    found = dict(hass.data.get(_ANNOUNCED, {}))
    for entry in hass.config_entries.async_entries(
        WLED, include_ignore=False, include_disabled=False
    ):
        if entry.unique_id:
            mac = _hardware_id(entry.unique_id)
            with suppress(BadAddressError):
                # An announcement has the fresher address, and the entry the better name.
                config = found[mac].config if mac in found else parse_address(entry.data[CONF_HOST])
                found[mac] = FoundWled(mac, entry.title, config)
    return found


@callback
def async_offer_wleds(hass: HomeAssistant, hub: Hub) -> None:
    """Keep a "Discovered" card up for each known WLED that the engine lacks."""

    @callback
    def on_update(update: Update) -> None:
        if any(section == "devices" for section, _ in update.changed):
            _withdraw_added(hass, hub)
        if update.whole:
            _offer_missing(hass, hub)

    @callback
    def on_entry(change: ConfigEntryChange, entry: ConfigEntry) -> None:
        # An entry of ours that goes away is a card that is no longer ignored.
        news = ((WLED, ConfigEntryChange.ADDED), (DOMAIN, ConfigEntryChange.REMOVED))
        if hub.connected and (entry.domain, change) in news:
            _offer_missing(hass, hub)

    hub.async_on_update(on_update)
    hub.entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry))


def _offer_missing(hass: HomeAssistant, hub: Hub) -> None:
    for mac, wled in async_found_wleds(hass).items():
        if not wled.is_in(hub):
            discovery_flow.async_create_flow(
                hass, DOMAIN, {"source": SOURCE_INTEGRATION_DISCOVERY}, {CONF_MAC: mac}
            )


def _withdraw_added(hass: HomeAssistant, hub: Hub) -> None:
    found = async_found_wleds(hass)
    for flow in hass.config_entries.flow.async_progress_by_handler(DOMAIN):
        wled = found.get(flow["context"].get("unique_id") or "")
        if wled and wled.is_in(hub):
            hass.config_entries.flow.async_abort(flow["flow_id"])
