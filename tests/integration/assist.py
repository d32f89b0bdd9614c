"""Areas, satellites and exposure, for the tests of voice and of models' tools."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.integration.rig import until


async def set_up_assist(hass):
    for component in ("homeassistant", "conversation"):
        assert await async_setup_component(hass, component, {})


def hide(hass, *entity_ids):
    for entity_id in entity_ids:
        async_expose_entity(hass, "conversation", entity_id, False)


def put_in(hass, area_name, *entity_ids):
    area = ar.async_get(hass).async_get_or_create(area_name)
    for entity_id in entity_ids:
        entity = er.async_get(hass).async_get(entity_id)
        if entity.original_name:
            er.async_get(hass).async_update_entity(entity_id, area_id=area.id)
        else:
            dr.async_get(hass).async_update_device(entity.device_id, area_id=area.id)
    return area


def speaker_in(hass, area_name):
    """Return the device ID and the entity ID of a voice satellite."""
    (entry := MockConfigEntry(domain="speaker")).add_to_hass(hass)
    devices = dr.async_get(hass)
    device = devices.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("speaker", area_name)}
    )
    devices.async_update_device(device.id, area_id=put_in(hass, area_name).id)
    satellite = er.async_get(hass).async_get_or_create(
        "assist_satellite", "speaker", area_name, device_id=device.id
    )
    return device.id, satellite.entity_id


async def entity_of(rig, domain, topic):
    unique_id = rig.entry.runtime_data.unique_id(topic)

    def find():
        return er.async_get(rig.hass).async_get_entity_id(domain, "hypercolor", unique_id)

    await until(lambda: find() and rig.state(find()))
    return find()


async def add_light(rig, name):
    reply = await rig.engine("add_device", driver="virtual", name=name, config={"led_count": 8})
    return await entity_of(rig, "light", ("devices", reply["device"]["id"]))


async def add_zone(rig, name, device):
    reply = await rig.engine("create_zone", name=name, members=[{"device": device}])
    return await entity_of(rig, "light", ("zones", reply["zone"]["id"]))


async def add_scene(rig, name):
    reply = await rig.engine("save_scene", name=name)
    return await entity_of(rig, "scene", ("scenes", reply["scene_id"]))


async def favor(rig, *names):
    """Fix the order in which effects come next."""
    for name in names:
        await rig.engine("set_favorite", effect=name)


async def effects(rig):
    """Return what the engine says that each light shows, leaving out those that follow."""
    view = await rig.engine("get_lights")
    entries = [
        {"name": "all", **view["output"]},
        *view["devices"].values(),
        *view["zones"].values(),
    ]
    shown = {each["name"]: each["light"] and each["light"]["effect"] for each in entries}
    return {name: effect for name, effect in shown.items() if effect not in (None, "Follow scene")}
