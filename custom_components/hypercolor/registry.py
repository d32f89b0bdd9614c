"""Keeps Home Assistant's device and entity registries in step with the engine."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN, NAME
from .hub import MASTER, Hub, Update
from .models import Topic


def identifier(hub: Hub, topic: Topic) -> tuple[str, str]:
    """Return the identifier of a topic's device. All but devices belong to the hub device."""
    return DOMAIN, hub.unique_id(topic if topic[0] == "devices" else MASTER)


def engine_device_id(hub: Hub, device: dr.DeviceEntry) -> str | None:
    """Return the engine's ID for a device of the registry. The hub device has none."""
    prefix = hub.unique_id(("devices", ""))
    for domain, value in device.identifiers:
        if domain == DOMAIN and value.startswith(prefix):
            return value.removeprefix(prefix)
    return None


class RegistryMirror:
    """Adds, renames and removes registry entries, those of disabled entities too.

    Only the integration's own names are written, so a user's name always wins.
    """

    def __init__(self, hass: HomeAssistant, hub: Hub) -> None:
        self._hub = hub
        self._entry_id = hub.entry.entry_id
        self._devices = dr.async_get(hass)
        self._entities = er.async_get(hass)
        self._written: dict[str, tuple[str | None, ...]] = {}
        self._hub_device = self._devices.async_get_or_create(
            config_entry_id=self._entry_id,
            identifiers={identifier(hub, MASTER)},
            name=NAME,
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
            elif section == "scenes":
                self._rename_scene(key)

    def _write_device(self, device_id: str) -> None:
        device = self._hub.devices[device_id]
        details = (device["name"], device["vendor"], device["family"], device["firmware"])
        # Most changes are to the light, and one of the master's reaches every device.
        if self._written.get(device_id) == details:
            return
        self._written[device_id] = details
        self._devices.async_get_or_create(
            config_entry_id=self._entry_id,
            identifiers={identifier(self._hub, ("devices", device_id))},
            name=device["name"],
            manufacturer=device["vendor"],
            model=device["family"],
            sw_version=device["firmware"],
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
            device_id = engine_device_id(hub, device)
            if device_id is not None and device_id not in hub.devices:
                self._devices.async_remove_device(device.id)
                self._written.pop(device_id, None)
        scenes = {hub.unique_id(("scenes", scene_id)) for scene_id in hub.scenes}
        for entity in er.async_entries_for_config_entry(self._entities, self._entry_id):
            if entity.domain == Platform.SCENE and entity.unique_id not in scenes:
                self._entities.async_remove(entity.entity_id)
