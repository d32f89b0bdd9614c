"""Each device's health, and meters of the engine that are off by default and read once a minute."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import override

from homeassistant.components.sensor import SensorEntity, SensorEntityDescription
from homeassistant.components.sensor.const import SensorDeviceClass, SensorStateClass
from homeassistant.const import PERCENTAGE, EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .client import Payload
from .entity import DeviceDetailEntity, HypercolorEntity, async_add_as_they_appear
from .errors import EngineUnavailableError, RefusedError
from .hub import MASTER, Hub, HypercolorConfigEntry
from .models import Topic

PARALLEL_UPDATES = 0
# Music changes on every beat, and each new state is a row in the recorder's database.
SCAN_INTERVAL = timedelta(minutes=1)


@dataclass(frozen=True, kw_only=True)
class MeterDescription(SensorEntityDescription):
    """Reads a value from get_status, or from get_audio_state."""

    value_fn: Callable[[Payload], float | None]
    is_audio: bool = False


METERS = (
    MeterDescription(
        key="frame_rate",
        native_unit_of_measurement="fps",
        value_fn=lambda status: status["fps"]["delivered"],
    ),
    MeterDescription(
        key="audio_level",
        native_unit_of_measurement=PERCENTAGE,
        value_fn=lambda audio: audio["levels"]["overall"] * 100,
        is_audio=True,
    ),
    MeterDescription(
        key="tempo",
        native_unit_of_measurement="bpm",
        value_fn=lambda audio: audio["beat"]["bpm_estimate"],
        is_audio=True,
    ),
)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: HypercolorConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add sensors as the engine reports devices."""
    hub = entry.runtime_data

    def make(topic: Topic) -> list[HypercolorEntity]:
        if topic == MASTER:
            return [Meter(hub, description) for description in METERS]
        return [HealthSensor(hub, topic, "health")] if topic[0] == "devices" else []

    async_add_as_they_appear(hub, async_add_entities, make)


class HealthSensor(DeviceDetailEntity, SensorEntity):
    """Whether a device takes its frames, and what to do if not."""

    _detail = "health"
    _attr_device_class = SensorDeviceClass.ENUM
    _attr_entity_category = EntityCategory.DIAGNOSTIC

    @override
    def _read(self) -> None:
        health = self._hub.devices[self._topic[1]]["health"]
        self._attr_options = ["ok", "connecting", "unreachable", "contested", "released"]
        self._attr_native_value = health["state"]
        self._attr_extra_state_attributes = {key: health[key] for key in ("problem", "advice")}


class Meter(HypercolorEntity, SensorEntity):
    """A figure of the engine."""

    entity_description: MeterDescription
    _attr_should_poll = True
    _attr_entity_category = EntityCategory.DIAGNOSTIC
    _attr_entity_registry_enabled_default = False
    _attr_state_class = SensorStateClass.MEASUREMENT

    def __init__(self, hub: Hub, description: MeterDescription) -> None:
        super().__init__(hub, MASTER, description.key)
        self.entity_description = description

    @override
    def _read(self) -> None:
        """Nothing of it is pushed."""

    async def async_update(self) -> None:
        value = None
        with suppress(EngineUnavailableError, RefusedError):
            reply = await self._hub.call("get_status")
            if not self.entity_description.is_audio:
                value = self.entity_description.value_fn(reply)
            # A sensor is no reason to open a microphone.
            elif any(s["kind"] == "audio" and s["demanded"] for s in reply["inputs"]["sources"]):
                value = self.entity_description.value_fn(await self._hub.call("get_audio_state"))
        self._attr_native_value = None if value is None else round(value)
