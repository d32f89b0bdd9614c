"""The palette of the effect that the master light shows, and each display's face."""

from typing import override

from homeassistant.components.select import SelectEntity
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .display_entity import DisplayEntity, async_add_for_displays
from .entity import EffectControlEntity, async_add_as_they_appear
from .errors import translated_errors
from .hub import CONTROLS, FACES, PALETTES, HypercolorConfigEntry
from .models import Device
from .roles import Role

PARALLEL_UPDATES = 0
NO_FACE = "No face"


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the choices once the engine answers."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: [PaletteSelect(hub, "palette")] if topic == CONTROLS else [],
    )
    async_add_for_displays(hass, hub, async_add_entities, lambda at: FaceSelect(hub, at, "face"))


class PaletteSelect(EffectControlEntity, SelectEntity):
    """The built-in palettes and the user's, or a page's own."""

    _also_follows = (PALETTES,)

    @override
    def _read(self) -> None:
        super()._read()
        self._attr_options = self._own_range or self._hub.output["palettes"]
        self._attr_current_option = self._value if isinstance(self._value, str) else None

    @override
    async def async_select_option(self, option: str) -> None:
        await self._tune(option)


class FaceSelect(DisplayEntity, SelectEntity):
    """The face in force. One that is chosen becomes the default, with its last controls."""

    _also_follows = (FACES,)

    @override
    def _facts(self, device: Device) -> object:
        return device["face"], self._hub.output["faces"]

    @override
    def _show(self, device: Device) -> None:
        face = device["face"]
        self._attr_options = [NO_FACE, *self._hub.output["faces"]]
        self._attr_current_option = (face and face["name"]) or NO_FACE
        self._attr_extra_state_attributes = {"scope": face and face["scope"]}

    @override
    async def async_select_option(self, option: str) -> None:
        # Restoring a snapshot chooses what already shows, which must not leave the scene.
        if option != self.current_option or option == NO_FACE:
            face = {} if option == NO_FACE else {"face": option}
            with translated_errors(self._context):
                await self._hub.call("pick_face", {"device": self._topic[1]} | face, Role.CONTROL)
