"""The master light, and a light for each device."""

from typing import Any, override

from homeassistant.components.light import LightEntity
from homeassistant.components.light.const import (
    ATTR_BRIGHTNESS,
    ATTR_COLOR_TEMP_KELVIN,
    ATTR_EFFECT,
    ATTR_RGB_COLOR,
    ATTR_TRANSITION,
    EFFECT_OFF,
    ColorMode,
    LightEntityFeature,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.color import color_rgb_to_hex

from .client import Payload
from .entity import HypercolorEntity, async_add_as_they_appear
from .errors import translated_errors
from .hub import EFFECTS, MASTER, Hub, HypercolorConfigEntry
from .light_batch import LightBatcher
from .models import Light, Topic

# Calls must run side by side to share a batch.
PARALLEL_UPDATES = 0

FOLLOW_SCENE = "Follow scene"
_ENGINE_NAMES = {
    ATTR_COLOR_TEMP_KELVIN: "kelvin",
    ATTR_EFFECT: "effect",
    ATTR_TRANSITION: "transition_s",
}


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add lights as the engine reports them."""
    hub = entry.runtime_data
    batcher = LightBatcher(hass, hub)

    def make(topic: Topic) -> HypercolorLight | None:
        if topic == MASTER:
            return MasterLight(hub, topic, batcher)
        return DeviceLight(hub, topic, batcher) if topic[0] == "devices" else None

    async_add_as_they_appear(hub, async_add_entities, make)


class HypercolorLight(HypercolorEntity, LightEntity):
    """Converts units between Home Assistant and the engine, which has all the rules."""

    _attr_name = None
    _attr_min_color_temp_kelvin = 1500
    _attr_max_color_temp_kelvin = 10000
    _attr_supported_features = LightEntityFeature.EFFECT | LightEntityFeature.TRANSITION
    _also_follows = (EFFECTS,)

    def __init__(self, hub: Hub, topic: Topic, batcher: LightBatcher) -> None:
        super().__init__(hub, topic)
        self._batcher = batcher
        self._attr_supported_color_modes = {ColorMode.COLOR_TEMP, ColorMode.RGB}

    def _show(self, light: Light) -> None:
        red, green, blue = light["rgb"]
        self._attr_is_on = light["on"]
        self._attr_brightness = round(light["brightness"] * 255 / 100)
        self._attr_effect = light["effect"] or EFFECT_OFF
        # Reported during effects too: the engine knows a restored snapshot by having both.
        self._attr_color_mode = ColorMode.COLOR_TEMP if light["kelvin"] else ColorMode.RGB
        self._attr_color_temp_kelvin = light["kelvin"]
        self._attr_rgb_color = (red, green, blue)

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._set({"on": True} | _engine_arguments(kwargs))

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._set({"on": False} | _engine_arguments(kwargs))

    async def _set(self, arguments: Payload) -> None:
        with translated_errors(self._context):
            await self._batcher.async_set(self._context, arguments)


class MasterLight(HypercolorLight):
    """The whole rig. On and off are the engine's output power."""

    @override
    def _read(self) -> None:
        self._show(self._hub.output["light"])
        self._attr_effect_list = self._hub.output["effects"]


class DeviceLight(HypercolorLight):
    """One device, which follows the scene until it is given a look of its own."""

    @override
    def _read(self) -> None:
        device = self._hub.devices[self._topic[1]]
        self._show(device["light"])
        self._attr_available = device["available"]
        self._attr_effect_list = [FOLLOW_SCENE, *self._hub.output["effects"]]

    @override
    async def _set(self, arguments: Payload) -> None:
        await super()._set({"device": self._topic[1]} | arguments)


def _engine_arguments(kwargs: dict[str, Any]) -> Payload:
    arguments = {ours: kwargs[theirs] for theirs, ours in _ENGINE_NAMES.items() if theirs in kwargs}
    if ATTR_BRIGHTNESS in kwargs:
        arguments["brightness"] = kwargs[ATTR_BRIGHTNESS] * 100 / 255
    if ATTR_RGB_COLOR in kwargs:
        arguments["color"] = f"#{color_rgb_to_hex(*kwargs[ATTR_RGB_COLOR])}"
    return arguments
