"""What the entities of a display share. A matrix can become a display, and cease to be one."""

from collections.abc import Callable
from typing import override

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import HypercolorEntity
from .hub import Hub, Update
from .models import Device, Topic


class DisplayEntity(HypercolorEntity):
    """Sits out the many changes to the device's light."""

    _shown: object = None

    def _facts(self, device: Device) -> object:
        """Return what the entity's state depends on."""
        raise NotImplementedError

    def _show(self, device: Device) -> None:
        raise NotImplementedError

    @override
    def _read(self) -> None:
        device = self._hub.devices[self._topic[1]]
        if (facts := self._facts(device)) != self._shown:
            self._shown = facts
            self._show(device)


@callback
def async_add_for_displays(
    hass: HomeAssistant,
    hub: Hub,
    add_entities: AddConfigEntryEntitiesCallback,
    make: Callable[[Topic], DisplayEntity],
) -> None:
    """Keep one entity for each device that is a display."""
    entities: dict[Topic, DisplayEntity] = {}
    registry = er.async_get(hass)

    @callback
    def follow(update: Update) -> None:
        for topic in update.removed:
            entities.pop(topic, None)
        for topic in (each for each in update.changed if each[0] == "devices"):
            is_display = hub.devices[topic[1]]["face"] is not None
            if is_display and topic not in entities:
                entities[topic] = make(topic)
                add_entities([entities[topic]])
            gone = None if is_display else entities.pop(topic, None)
            if gone and gone.entity_id and registry.async_is_registered(gone.entity_id):
                registry.async_remove(gone.entity_id)

    hub.async_on_update(follow)
