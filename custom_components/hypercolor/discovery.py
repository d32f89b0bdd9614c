"""Devices that could be added, and their "Discovered" cards. Nothing here talks to a device."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    SOURCE_INTEGRATION_DISCOVERY,
    SOURCE_ZEROCONF,
    ConfigEntry,
    ConfigEntryChange,
)
from homeassistant.const import CONF_HOST, CONF_ID, CONF_MAC
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import discovery_flow
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from homeassistant.util.hass_dict import HassKey

from .address import BadAddressError, parse_address
from .const import DOMAIN
from .flow_steps import PAIRING_STEPS
from .hub import Hub, Update, other_hubs
from .identity import REMOTE_PREFIX
from .models import Find

# Home Assistant's integrations that are named like a driver, and identify a device as it does.
_FAMILIES = {"wled": "WLED", "hue": "Philips Hue", "nanoleaf": "Nanoleaf", "lifx": "LIFX"}
_CARD_SOURCES = (SOURCE_INTEGRATION_DISCOVERY, SOURCE_ZEROCONF)
_ANNOUNCED: HassKey[dict[str, Find]] = HassKey(f"{DOMAIN}_announced")


def _find(driver: str, identity: str, name: str, config: dict[str, Any]) -> tuple[str, Find]:
    """Return a device with the key under which the engine would find it."""
    hardware_id = re.sub(r"[\W_]", "", identity.lower())
    return f"{driver}:{hardware_id}", Find(
        driver=driver,
        family=_FAMILIES[driver],
        name=name,
        hardware_id=hardware_id,
        config=config,
        needs=[],
        warning=None,
    )


@callback
def async_remember(hass: HomeAssistant, info: ZeroconfServiceInfo) -> str | None:
    """Keep a WLED's announcement, which may come before our entry does, and return its key."""
    if not (mac := info.properties.get(CONF_MAC)):
        return None
    config = {"host": info.host} | ({"port": info.port} if info.port else {})
    key, find = _find("wled", mac, info.name.removesuffix(f".{info.type}"), config)
    hass.data.setdefault(_ANNOUNCED, {})[key] = find
    return key


def _known_to_home_assistant(hass: HomeAssistant) -> dict[str, Find]:
    known = {}
    for driver in _FAMILIES:
        for entry in hass.config_entries.async_entries(
            driver, include_ignore=False, include_disabled=False
        ):
            if entry.unique_id:
                with suppress(BadAddressError):
                    config = parse_address(entry.data.get(CONF_HOST, ""))
                    key, find = _find(driver, entry.unique_id, entry.title, config)
                    known[key] = find
    return known


def _is_same(find: Find, other: Mapping[str, Any]) -> bool:
    """Compare with one of the engine's devices. One that never answered has only an address."""
    if other["driver"] != find["driver"]:
        return False
    if other["hardware_id"]:
        return bool(other["hardware_id"] == find["hardware_id"])
    return bool(find["config"].items() <= other["config"].items())


@callback
def async_offers(hass: HomeAssistant, hub: Hub) -> dict[str, Find]:
    """Return all that the engine or Home Assistant knows of and that is not added, each once."""
    known = _known_to_home_assistant(hass)
    offers = {
        key: find
        for key, find in (known | hass.data.get(_ANNOUNCED, {})).items()
        if not any(_is_same(find, device) for device in hub.devices.values())
    } | dict(hub.found)
    # An announcement has the fresher address, and an entry the better name.
    for key in offers.keys() & known.keys():
        offers[key] = offers[key] | {"name": known[key]["name"]}
    # Two engines would fight over one light. Only an address says that it is the same one.
    taken = [device for other in other_hubs(hass, hub) for device in other.devices.values()]
    return {
        key: find
        for key, find in offers.items()
        if not any(
            _is_same(find, device)
            and find["config"].get(CONF_HOST, "") == device["config"].get(CONF_HOST)
            for device in taken
        )
    }


@callback
def async_keep_cards(hass: HomeAssistant, hub: Hub) -> None:
    """Keep a "Discovered" card up for each offer, and for nothing else."""

    @callback
    def on_update(update: Update) -> None:
        if any(section != "output" for section, _ in (*update.changed, *update.removed)):
            _withdraw_stale(hass, hub)
        if update.whole or update.removed or any(part == "found" for part, _ in update.added):
            _offer_missing(hass, hub)

    @callback
    def on_entry(change: ConfigEntryChange, entry: ConfigEntry) -> None:
        # An entry of ours that goes away is a card that is no longer ignored.
        is_unignored = (entry.domain, change) == (DOMAIN, ConfigEntryChange.REMOVED)
        is_new = entry.domain in _FAMILIES and change is ConfigEntryChange.ADDED
        if hub.connected and (is_unignored or is_new):
            _offer_missing(hass, hub)

    hub.async_on_update(on_update)
    hub.entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry))


def _offer_missing(hass: HomeAssistant, hub: Hub) -> None:
    for key in async_offers(hass, hub):
        discovery_flow.async_create_flow(
            hass, DOMAIN, {"source": SOURCE_INTEGRATION_DISCOVERY}, {CONF_ID: key}
        )


def _withdraw_stale(hass: HomeAssistant, hub: Hub) -> None:
    cards = [
        flow
        for flow in hass.config_entries.flow.async_progress_by_handler(DOMAIN)
        if flow["context"]["source"] in _CARD_SOURCES
        and flow["step_id"] not in PAIRING_STEPS
        and not str(flow["context"].get("unique_id")).startswith(REMOTE_PREFIX)
    ]
    offers = async_offers(hass, hub) if cards else {}
    for card in cards:
        if card["context"].get("unique_id") not in offers:
            hass.config_entries.flow.async_abort(card["flow_id"])
