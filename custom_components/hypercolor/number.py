"""Speed and intensity of the effect that the master light shows."""

from typing import override

from homeassistant.components.number import NumberEntity, NumberMode
from homeassistant.const import PERCENTAGE
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import EffectControlEntity, async_add_as_they_appear
from .hub import CONTROLS, HypercolorConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sliders once the engine answers."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: (
            EffectSlider(hub, key) for key in ("speed", "intensity") if topic == CONTROLS
        ),
    )


class EffectSlider(EffectControlEntity, NumberEntity):
    """A control, in percent of its range."""

    _attr_mode = NumberMode.SLIDER
    _attr_native_unit_of_measurement = PERCENTAGE
    _attr_native_step = 1

    @property
    @override
    def native_value(self) -> float | None:
        low, high = self._own_range or (0, 1)
        return None if self._value is None else round((self._value - low) / (high - low) * 100)

    @override
    async def async_set_native_value(self, value: float) -> None:
        low, high = self._own_range or (0, 1)
        await self._tune(round(low + (high - low) * value / 100, 6))
