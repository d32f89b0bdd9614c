"""The life cycle that all Hypercolor entities share."""

from collections.abc import Callable, Iterable
from typing import Literal, override

from homeassistant.core import callback
from homeassistant.helpers.device_registry import DeviceInfo
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .errors import translated_errors
from .hub import CONTROLS, Hub, Update
from .models import Topic
from .registry import identifier
from .roles import Role


class HypercolorEntity(Entity):
    """Shows one entry of the engine's view, and is written only when that changes."""

    _attr_has_entity_name = True
    _attr_should_poll = False
    # Further entries that the state depends on.
    _also_follows: tuple[Topic, ...] = ()

    def __init__(self, hub: Hub, topic: Topic, key: str | None = None) -> None:
        """`key` tells the entities of one entry apart, and names them."""
        self._hub = hub
        self._topic = topic
        self._attr_unique_id = hub.unique_id(topic) + (f"_{key}" if key else "")
        self._attr_translation_key = key
        self._attr_device_info = DeviceInfo(identifiers={identifier(hub, topic)})
        self._read()

    def _read(self) -> None:
        """Copy the entity's entry of the view into its attributes."""
        raise NotImplementedError

    @property
    @override
    def available(self) -> bool:
        return self._hub.connected and self._attr_available

    @override
    async def async_added_to_hass(self) -> None:
        for topic in (self._topic, *self._also_follows):
            self.async_on_remove(self._hub.async_on_topic(topic, self._refresh))
        if self._hub.has(self._topic):
            self._read()

    @callback
    def _refresh(self) -> None:
        # An entity whose entry is gone is on its way out.
        if self._hub.has(self._topic):
            self._read()
            self.async_write_ha_state()


class DeviceDetailEntity(HypercolorEntity):
    """Shows one field of a device, and sits out the many changes to that device's light."""

    _detail: Literal["available", "health", "released"]
    _written: object = None

    @callback
    @override
    def _refresh(self) -> None:
        device = self._hub.devices.get(self._topic[1])
        if device and (news := (self._hub.connected, device[self._detail])) != self._written:
            self._written = news
            super()._refresh()

    @override
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        if device := self._hub.devices.get(self._topic[1]):
            self._written = (self._hub.connected, device[self._detail])


class EffectControlEntity(HypercolorEntity):
    """A control of the master light's effect. It is unavailable while that effect lacks it."""

    def __init__(self, hub: Hub, control: str) -> None:
        self._control = control
        super().__init__(hub, CONTROLS, control)

    @override
    def _read(self) -> None:
        controls = self._hub.output["controls"]
        self._value = controls[self._control]
        self._own_range = controls.get("ranges", {}).get(self._control)
        self._attr_available = self._value is not None

    async def _tune(self, value: float | str) -> None:
        with translated_errors(self._context):
            await self._hub.call("set_light", {"controls": {self._control: value}}, Role.CONTROL)


@callback
def async_add_as_they_appear(
    hub: Hub,
    add_entities: AddConfigEntryEntitiesCallback,
    make: Callable[[Topic], Iterable[HypercolorEntity]],
) -> None:
    """Offer each new entry of the view to `make`, and add the entities that it returns."""

    @callback
    def add(update: Update) -> None:
        if entities := [entity for topic in update.added for entity in make(topic)]:
            add_entities(entities)

    hub.async_on_update(add)
