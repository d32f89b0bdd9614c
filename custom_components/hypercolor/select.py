"""The palette of the effect that the master light shows."""

from typing import override

from homeassistant.components.select import SelectEntity
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import EffectControlEntity, async_add_as_they_appear
from .hub import CONTROLS, PALETTES, HypercolorConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the choice once the engine answers."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: [PaletteSelect(hub, "palette")] if topic == CONTROLS else [],
    )


class PaletteSelect(EffectControlEntity, SelectEntity):
    """The built-in palettes and the user's."""

    _also_follows = (PALETTES,)

    @override
    def _read(self) -> None:
        super()._read()
        self._attr_options = self._hub.output["palettes"]
        self._attr_current_option = self._value if isinstance(self._value, str) else None

    @override
    async def async_select_option(self, option: str) -> None:
        await self._tune(option)
