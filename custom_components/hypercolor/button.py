"""An Identify button for each device."""

from typing import override

from homeassistant.components.button import ButtonEntity
from homeassistant.components.button.const import ButtonDeviceClass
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
    """Add buttons as the engine reports devices."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: [IdentifyButton(hub, topic, "identify")] if topic[0] == "devices" else [],
    )


class IdentifyButton(DeviceDetailEntity, ButtonEntity):
    """Makes a device show which one it is."""

    _detail = "available"
    _attr_device_class = ButtonDeviceClass.IDENTIFY
    _attr_entity_category = EntityCategory.DIAGNOSTIC

    @override
    def _read(self) -> None:
        self._attr_available = self._hub.devices[self._topic[1]]["available"]

    @override
    async def async_press(self) -> None:
        with translated_errors(self._context):
            await self._hub.call("identify_device", {"device": self._topic[1]})
