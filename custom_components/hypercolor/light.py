"""The master light, and a light for each zone and each device."""

from collections.abc import Sequence
from typing import Any, override

from homeassistant.components.light import LightEntity
from homeassistant.components.light.const import (
    ATTR_BRIGHTNESS,
    ATTR_COLOR_TEMP_KELVIN,
    ATTR_EFFECT,
    ATTR_FLASH,
    ATTR_RGB_COLOR,
    ATTR_RGBW_COLOR,
    ATTR_TRANSITION,
    EFFECT_OFF,
    FLASH_LONG,
    FLASH_SHORT,
    ColorMode,
    LightEntityFeature,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util.color import color_rgb_to_hex, color_rgbw_to_rgb, color_temperature_to_rgb

from .client import Payload
from .entity import HypercolorEntity, async_add_as_they_appear
from .errors import translated_errors
from .hub import EFFECTS, MASTER, SAVED_LOOKS, Hub, HypercolorConfigEntry
from .light_batch import LightBatcher
from .models import Light, Topic
from .registry import target_of
from .roles import Role

# Calls must run side by side to share a batch.
PARALLEL_UPDATES = 0

FOLLOW_SCENE = "Follow scene"
_ENGINE_NAMES = {
    ATTR_COLOR_TEMP_KELVIN: "kelvin",
    ATTR_EFFECT: "effect",
    ATTR_RGBW_COLOR: "rgbw",
    ATTR_TRANSITION: "transition_s",
}
# Two blinks, and fifteen.
_FLASH_S = {FLASH_SHORT: 1.0, FLASH_LONG: 9.7}


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add lights as the engine reports them."""
    hub = entry.runtime_data
    batcher = LightBatcher(hass, hub)

    def make(topic: Topic) -> list[HypercolorLight]:
        kind = MasterLight if topic == MASTER else _KINDS.get(topic[0])
        return [kind(hub, topic, batcher)] if kind else []

    async_add_as_they_appear(hub, async_add_entities, make)


class HypercolorLight(HypercolorEntity, LightEntity):
    """Converts units between Home Assistant and the engine, which has all the rules."""

    _attr_name = None
    _attr_min_color_temp_kelvin = 1500
    _attr_max_color_temp_kelvin = 10000
    _attr_supported_features = (
        LightEntityFeature.EFFECT | LightEntityFeature.FLASH | LightEntityFeature.TRANSITION
    )
    _also_follows: tuple[Topic, ...] = (EFFECTS,)

    def __init__(self, hub: Hub, topic: Topic, batcher: LightBatcher) -> None:
        self._attr_supported_color_modes = {ColorMode.COLOR_TEMP, ColorMode.RGB}
        self._batcher = batcher
        self._target = target_of(topic)
        super().__init__(hub, topic)

    def _show(self, light: Light) -> None:
        red, green, blue = light["rgb"]
        self._attr_is_on = light["on"]
        self._attr_brightness = round(light["brightness"] * 255 / 100)
        self._attr_effect = light["effect"] or EFFECT_OFF
        # Reported during effects too: the engine knows a restored snapshot by having both.
        self._attr_color_mode = ColorMode.COLOR_TEMP if light["kelvin"] else ColorMode.RGB
        self._attr_color_temp_kelvin = light["kelvin"]
        self._attr_rgb_color = (red, green, blue)
        if (rgbw := light["rgbw"]) and ColorMode.RGBW in (self.supported_color_modes or ()):
            self._attr_color_mode = ColorMode.RGBW
            self._attr_rgbw_color = (rgbw[0], rgbw[1], rgbw[2], rgbw[3])

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._set(kwargs, on=True)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._set(kwargs, on=False)

    async def _set(self, kwargs: dict[str, Any], *, on: bool) -> None:
        with translated_errors(self._context):
            if ATTR_FLASH in kwargs:
                await self._hub.call("show_alert", self._flash(kwargs), Role.CONTROL)
                if on:
                    return
            arguments = self._target | {"on": on} | _engine_arguments(kwargs)
            await self._batcher.async_set(self._context, arguments)

    def _flash(self, kwargs: dict[str, Any]) -> Payload:
        """A flash is an alert, so the light is afterwards as it was, even if that is off."""
        alert = {f"{kind}s": [key] for kind, key in self._target.items()}
        return alert | {
            "id": f"flash {self._topic[1]}",
            "color": _hex(_asked_rgb(kwargs)),
            "brightness": max(kwargs.get(ATTR_BRIGHTNESS, 255) * 100 / 255, 1),
            "style": "blink",
            "duration_s": _FLASH_S[kwargs[ATTR_FLASH]],
            "wake": True,
        }


class MasterLight(HypercolorLight):
    """The whole rig. On and off are the engine's output power."""

    _also_follows = (EFFECTS, SAVED_LOOKS)

    @override
    def _read(self) -> None:
        output = self._hub.output
        self._show(output["light"])
        self._attr_effect_list = [*output["saved_looks"], *output["effects"]]


class ZoneLight(HypercolorLight):
    """One zone. It is unavailable while the active scene does not have it."""

    @override
    def _read(self) -> None:
        if light := self._hub.zones[self._topic[1]]["light"]:
            self._show(light)
        self._attr_available = light is not None
        self._attr_effect_list = self._hub.output["effects"]


class DeviceLight(HypercolorLight):
    """One device, which follows the scene until it is given a look of its own."""

    @override
    def _read(self) -> None:
        device = self._hub.devices[self._topic[1]]
        white = {ColorMode.RGBW} if device["rgbw"] else set()
        self._attr_supported_color_modes = {ColorMode.COLOR_TEMP, ColorMode.RGB, *white}
        self._show(device["light"])
        self._attr_available = device["available"]
        self._attr_effect_list = [FOLLOW_SCENE, *self._hub.output["effects"]]


_KINDS: dict[str, type[HypercolorLight]] = {"devices": DeviceLight, "zones": ZoneLight}


def _hex(rgb: Sequence[float]) -> str:
    return f"#{color_rgb_to_hex(*map(round, rgb))}"


def _asked_rgb(kwargs: dict[str, Any]) -> Sequence[float]:
    if ATTR_RGBW_COLOR in kwargs:
        return color_rgbw_to_rgb(*kwargs[ATTR_RGBW_COLOR])
    if ATTR_COLOR_TEMP_KELVIN in kwargs:
        return color_temperature_to_rgb(kwargs[ATTR_COLOR_TEMP_KELVIN])
    rgb: Sequence[float] = kwargs.get(ATTR_RGB_COLOR, (255, 255, 255))
    return rgb


def _engine_arguments(kwargs: dict[str, Any]) -> Payload:
    arguments = {ours: kwargs[theirs] for theirs, ours in _ENGINE_NAMES.items() if theirs in kwargs}
    if ATTR_BRIGHTNESS in kwargs:
        arguments["brightness"] = kwargs[ATTR_BRIGHTNESS] * 100 / 255
    if ATTR_RGB_COLOR in kwargs:
        arguments["color"] = _hex(kwargs[ATTR_RGB_COLOR])
    return arguments
