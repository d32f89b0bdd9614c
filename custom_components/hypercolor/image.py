"""A picture of what each display shows.

It is drawn only when asked for. Its state, which the recorder keeps, changes with the face and the
power, and otherwise only while someone is looking.
"""

import base64
from datetime import datetime
from typing import override

from homeassistant.components.image import ImageEntity
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.helpers.event import async_call_later
from homeassistant.util import dt as dt_util

from .display_entity import DisplayEntity, async_add_for_displays
from .errors import translated_errors
from .hub import Hub, HypercolorConfigEntry
from .models import Device, Topic
from .roles import Role

PARALLEL_UPDATES = 0
WATCHED_REFRESH_S = 30


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add a picture for each display."""
    hub = entry.runtime_data
    async_add_for_displays(hass, hub, async_add_entities, lambda at: DisplayImage(hass, hub, at))


class DisplayImage(DisplayEntity, ImageEntity):
    """Home Assistant serves it, behind its login."""

    _attr_content_type = "image/jpeg"
    _cancel_refresh: CALLBACK_TYPE | None = None

    def __init__(self, hass: HomeAssistant, hub: Hub, topic: Topic) -> None:
        ImageEntity.__init__(self, hass)
        DisplayEntity.__init__(self, hub, topic, "picture")

    @override
    def _facts(self, device: Device) -> object:
        return device["face"], device["released"], device["light"]["on"]

    @override
    def _show(self, device: Device) -> None:
        self._attr_available = device["face"] is not None and not device["released"]
        self._attr_image_last_updated = dt_util.utcnow()

    @override
    async def async_image(self) -> bytes:
        with translated_errors():
            arguments = {"device": self._topic[1]}
            reply = await self._hub.call("get_display_picture", arguments, Role.READ)
        if self._cancel_refresh is None:
            self._cancel_refresh = async_call_later(self.hass, WATCHED_REFRESH_S, self._renew)
        return base64.b64decode(reply["data"])

    @override
    async def async_will_remove_from_hass(self) -> None:
        if self._cancel_refresh:
            self._cancel_refresh()

    @callback
    def _renew(self, now: datetime) -> None:
        """Make a page that still shows the picture fetch it again, which sets the next turn."""
        self._cancel_refresh, self._attr_image_last_updated = None, now
        self.async_write_ha_state()
