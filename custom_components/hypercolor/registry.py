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


@callback
def async_mirror_in_registries(hass: HomeAssistant, hub: Hub) -> None:
    """Add, rename and remove registry entries, those of disabled entities too.

    Only the integration's own names are written, so a user's name always wins.
    """
    devices, entities = dr.async_get(hass), er.async_get(hass)
    entry_id = hub.entry.entry_id
    hub_device = devices.async_get_or_create(
        config_entry_id=entry_id,
        identifiers={identifier(hub, MASTER)},
        name=hub.entry.title,
        manufacturer=NAME,
        model="Lighting engine",
    )

    def write_device(device_id: str) -> None:
        device = hub.devices[device_id]
        devices.async_get_or_create(
            config_entry_id=entry_id,
            identifiers={identifier(hub, ("devices", device_id))},
            name=device["name"],
            manufacturer=device["vendor"],
            model=device["family"],
            sw_version=device["firmware"],
            via_device_id=hub_device.id,
        )

    def rename_scene(scene_id: str) -> None:
        unique_id = hub.unique_id(("scenes", scene_id))
        if entity_id := entities.async_get_entity_id(Platform.SCENE, DOMAIN, unique_id):
            entities.async_update_entity(entity_id, original_name=hub.scenes[scene_id]["name"])

    def remove_stale() -> None:
        for device in dr.async_entries_for_config_entry(devices, entry_id):
            device_id = engine_device_id(hub, device)
            if device_id is not None and device_id not in hub.devices:
                devices.async_remove_device(device.id)
        scenes = {hub.unique_id(("scenes", scene_id)) for scene_id in hub.scenes}
        for entity in er.async_entries_for_config_entry(entities, entry_id):
            if entity.domain == Platform.SCENE and entity.unique_id not in scenes:
                entities.async_remove(entity.entity_id)

    @callback
    def mirror(update: Update) -> None:
        if update.whole or update.removed:
            remove_stale()
        for section, key in update.changed:
            if section == "devices":
                write_device(key)
            elif section == "scenes":
                rename_scene(key)

    hub.async_on_update(mirror)
