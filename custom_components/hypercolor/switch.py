"""A switch for each device that hands it back to its firmware, or to another program."""

from typing import Any, override

from homeassistant.components.switch import SwitchEntity
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import DeviceDetailEntity, async_add_as_they_appear
from .errors import translated_errors
from .hub import HypercolorConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add switches as the engine reports devices."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: [ReleasedSwitch(hub, topic, "released")] if topic[0] == "devices" else [],
    )


class ReleasedSwitch(DeviceDetailEntity, SwitchEntity):
    """On while the engine sends the device nothing."""

    _detail = "released"
    # So that switching a whole area on or off does not hand its devices back.
    _attr_entity_category = EntityCategory.CONFIG

    @override
    def _read(self) -> None:
        self._attr_is_on = self._hub.devices[self._topic[1]]["released"]

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._release(True)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._release(False)

    async def _release(self, released: bool) -> None:
        with translated_errors(self._context):
            await self._hub.call("update_device", {"device": self._topic[1], "released": released})
