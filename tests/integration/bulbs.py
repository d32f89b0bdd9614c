"""Slow bulbs on one mesh, as real light entities."""

import asyncio
import time

from homeassistant.components.light import ColorMode, LightEntity, LightEntityFeature
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import setup_test_component_platform


class Mesh:
    def __init__(self, delay):
        self.delay = delay
        self.commands = []
        self.in_flight = self.most_in_flight = 0

    async def carry(self, bulb, action, data):
        self.commands.append((time.monotonic(), bulb.entity_id, action, data))
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            await asyncio.sleep(self.delay)
        finally:
            self.in_flight -= 1
        if bulb.is_broken:
            raise OSError("no route")


class SlowBulb(LightEntity):
    _attr_should_poll = False
    _attr_supported_features = LightEntityFeature.TRANSITION
    _attr_min_color_temp_kelvin, _attr_max_color_temp_kelvin = 2000, 6500

    def __init__(self, mesh, name):
        self.mesh, self.is_broken = mesh, False
        self._attr_name = self._attr_unique_id = name
        self._attr_supported_color_modes = {ColorMode.COLOR_TEMP, ColorMode.RGB}
        self._attr_is_on, self._attr_brightness = True, 77
        self._attr_color_mode, self._attr_color_temp_kelvin = ColorMode.COLOR_TEMP, 2700

    async def async_turn_on(self, **data):
        await self.mesh.carry(self, "on", data)
        self._attr_brightness = data.get("brightness", self.brightness)
        if "rgb_color" in data:
            self._attr_color_mode, self._attr_rgb_color = ColorMode.RGB, data["rgb_color"]
        if "color_temp_kelvin" in data:
            self._attr_color_mode = ColorMode.COLOR_TEMP
            self._attr_color_temp_kelvin = data["color_temp_kelvin"]
        self.switch(True)

    async def async_turn_off(self, **data):
        await self.mesh.carry(self, "off", data)
        self.switch(False)

    def switch(self, on, *, available=True):
        """As a person does at the lamp."""
        self._attr_is_on, self._attr_available = on, available
        self.async_write_ha_state()


async def add_bulbs(hass, count, delay=0.05):
    mesh = Mesh(delay)
    bulbs = [SlowBulb(mesh, f"Lamp {number}") for number in range(count)]
    setup_test_component_platform(hass, "light", bulbs)
    assert await async_setup_component(hass, "light", {"light": {"platform": "test"}})
    await hass.async_block_till_done()
    return mesh, bulbs
