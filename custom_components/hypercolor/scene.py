"""A Home Assistant scene for each of the engine's named scenes."""

from typing import Any, override

from homeassistant.components.light.const import ATTR_TRANSITION
from homeassistant.components.scene import BaseScene
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import HypercolorEntity, async_add_as_they_appear
from .errors import translated_errors
from .hub import ACTIVATION, Hub, HypercolorConfigEntry
from .models import Topic
from .roles import Role

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add scenes as the engine reports them."""
    hub = entry.runtime_data
    async_add_as_they_appear(
        hub,
        async_add_entities,
        lambda topic: [HypercolorScene(hub, topic)] if topic[0] == "scenes" else [],
    )


class HypercolorScene(HypercolorEntity, BaseScene):
    """A scene whose state is its last activation, through whichever interface."""

    def __init__(self, hub: Hub, topic: Topic) -> None:
        super().__init__(hub, topic)
        self._activations: int | None = hub.output["activation"]["count"]

    @override
    def _read(self) -> None:
        self._attr_name = self._hub.scenes[self._topic[1]]["name"]

    @override
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(self._hub.async_on_topic(ACTIVATION, self._follow_activation))
        self._follow_activation()

    @callback
    def _follow_activation(self) -> None:
        activation = self._hub.output["activation"]
        before = self._activations
        # Each engine process counts from zero, and its start is no activation.
        self._activations = activation["count"] if self._hub.connected else None
        if (
            before is not None
            and activation["count"] > before
            and activation["scene_id"] == self._topic[1]
        ):
            self._async_record_activation()
            self.async_write_ha_state()

    @override
    async def _async_activate(self, **kwargs: Any) -> None:
        arguments: dict[str, Any] = {"name": self._topic[1]}
        if ATTR_TRANSITION in kwargs:
            arguments["transition_s"] = kwargs[ATTR_TRANSITION]
        with translated_errors(self._context):
            await self._hub.call("turn_on_scene", arguments, Role.CONTROL)
