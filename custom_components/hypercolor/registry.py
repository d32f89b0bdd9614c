"""Keeps Home Assistant's device and entity registries in step with the engine."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN, NAME
from .hub import MASTER, Hub, Update
from .models import Section, Topic

# The sections whose entries are devices in Home Assistant, and set_light's word for each.
_TARGETS: dict[Section, str] = {"devices": "device", "zones": "zone"}


def identifier(hub: Hub, topic: Topic) -> tuple[str, str]:
    """Return the identifier of a topic's device. A zone is one too, so that it can have an area."""
    return DOMAIN, hub.unique_id(topic if topic[0] in _TARGETS else MASTER)


def target_of(topic: Topic) -> dict[str, str]:
    """Return the arguments that name a light to set_light. The master needs none."""
    return {_TARGETS[topic[0]]: topic[1]} if topic[0] in _TARGETS else {}


def _topic(hub: Hub, unique_id: str) -> Topic:
    for section in _TARGETS:
        if unique_id.startswith(prefix := hub.unique_id((section, ""))):
            return section, unique_id.removeprefix(prefix)
    return MASTER


def _device_topic(hub: Hub, device: dr.DeviceEntry) -> Topic:
    return _topic(hub, dict(device.identifiers).get(DOMAIN, ""))


def light_target(hub: Hub, light: er.RegistryEntry) -> dict[str, str]:
    """Return the arguments that name one of the hub's light entities to set_light."""
    return target_of(_topic(hub, light.unique_id))


def engine_device_id(hub: Hub, device: dr.DeviceEntry) -> str | None:
    """Return the engine's ID for a device of the registry. The hub and the zones have none."""
    return target_of(_device_topic(hub, device)).get("device")


class RegistryMirror:
    """Adds, renames and removes registry entries, those of disabled entities too.

    Only the integration's own names are written, so a user's name always wins.
    """

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hub = hub
        self._entry_id = hub.entry.entry_id
        self._devices = dr.async_get(hass)
        self._entities = er.async_get(hass)
        self._written: dict[Topic, tuple[str | None, ...]] = {}
        self._hub_device = self._devices.async_get_or_create(
            config_entry_id=self._entry_id,
            identifiers={identifier(hub, MASTER)},
            name=NAME if hub.is_managed else hub.entry.title,
            manufacturer=NAME,
            model="Lighting engine",
        )

    @callback
    def async_apply(self, update: Update) -> None:
        if update.whole or update.removed:
            self._remove_stale()
        for section, key in update.changed:
            if section == "devices":
                self._write_device(key)
            elif section == "zones":
                self._write((section, key), self._hub.zones[key]["name"], NAME, "Zone", None)
            elif section == "scenes":
                self._rename_scene(key)

    def _write_device(self, device_id: str) -> None:
        device = self._hub.devices[device_id]
        details = (device["name"], device["vendor"], device["family"], device["firmware"])
        self._write(("devices", device_id), *details)

    def _write(
        self, topic: Topic, name: str, vendor: str, model: str, firmware: str | None
    ) -> None:
        # Most changes are to the light, and one of the master's reaches every device.
        if self._written.get(topic) == (name, vendor, model, firmware):
            return
        self._written[topic] = (name, vendor, model, firmware)
        self._devices.async_get_or_create(
            config_entry_id=self._entry_id,
            identifiers={identifier(self._hub, topic)},
            name=name,
            manufacturer=vendor,
            model=model,
            sw_version=firmware,
            via_device_id=self._hub_device.id,
        )

    def _rename_scene(self, scene_id: str) -> None:
        unique_id = self._hub.unique_id(("scenes", scene_id))
        if entity_id := self._entities.async_get_entity_id(Platform.SCENE, DOMAIN, unique_id):
            name = self._hub.scenes[scene_id]["name"]
            self._entities.async_update_entity(entity_id, original_name=name)

    def _remove_stale(self) -> None:
        hub = self._hub
        for device in dr.async_entries_for_config_entry(self._devices, self._entry_id):
            if (topic := _device_topic(hub, device)) != MASTER and not hub.has(topic):
                self._devices.async_remove_device(device.id)
                self._written.pop(topic, None)
        scenes = {hub.unique_id(("scenes", scene_id)) for scene_id in hub.scenes}
        for entity in er.async_entries_for_config_entry(self._entities, self._entry_id):
            if entity.domain == Platform.SCENE and entity.unique_id not in scenes:
                self._entities.async_remove(entity.entity_id)
