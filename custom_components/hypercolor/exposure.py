"""The lights and scenes that the user has exposed to an assistant, which may reach no others."""

from dataclasses import dataclass

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .client import Payload
from .const import DOMAIN
from .hub import Hub
from .registry import light_target
from .spoken_names import (
    CannotError,
    UnknownNameError,
    ambiguous,
    best_matches,
    is_alike,
    is_part,
    is_same,
    key_words,
)

_EVERYTHING = (["all"], ["all", "of"], ["everything"])
_HERE: tuple[list[str], ...] = ([], ["here"], ["this"], ["this", "room"])


@dataclass(frozen=True, eq=False)
class ExposedLight:
    """A master, zone or device light. `target` is how the engine's commands name it."""

    hub: Hub
    target: Payload
    name: str
    aliases: tuple[str, ...]
    area: ar.AreaEntry | None

    @property
    def is_master(self) -> bool:
        return not self.target

    @property
    def area_id(self) -> str | None:
        return self.area.id if self.area else None

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]

    @property
    def names_with_area(self) -> list[str]:
        places = _area_names(self.area) if self.area else []
        pairs = [(name, place) for name in self.names for place in places]
        return [text for name, place in pairs for text in (f"{place} {name}", f"{name} {place}")]


def _area_names(area: ar.AreaEntry) -> list[str]:
    return [area.name, *area.aliases]


def area_of_speaker(
    hass: HomeAssistant, device_id: str | None, satellite_id: str | None = None
) -> str | None:
    """Return the area in which a request was heard."""
    if satellite := er.async_get(hass).async_get(satellite_id or ""):
        return er.async_get_effective_area_id(hass, satellite)
    device = dr.async_get(hass).async_get(device_id or "")
    return dr.async_get_effective_area_id(hass, device) if device else None


class Exposure:
    """What one assistant can reach at this moment, on every engine."""

    def __init__(self, hass: HomeAssistant, assistant: str, area_id: str | None) -> None:
        self._hass = hass
        self._area_id = area_id
        self.lights: list[ExposedLight] = []
        self._scenes: set[str] = set()
        for entry in hass.config_entries.async_loaded_entries(DOMAIN):
            for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id):
                if entity.disabled or entity.domain not in (Platform.LIGHT, Platform.SCENE):
                    continue
                if not async_should_expose(hass, assistant, entity.entity_id):
                    continue
                if entity.domain == Platform.SCENE:
                    self._scenes.add(entity.unique_id)
                else:
                    self._add_light(entry.runtime_data, entity)

    def _add_light(self, hub: Hub, entity: er.RegistryEntry) -> None:
        target, state = light_target(hub, entity), self._hass.states.get(entity.entity_id)
        # A zone is unavailable while a scene without it is showing.
        if state is None or ("zone" in target and state.state == STATE_UNAVAILABLE):
            return
        aliases = er.async_get_entity_aliases(self._hass, entity)
        area_id = er.async_get_effective_area_id(self._hass, entity)
        area = ar.async_get(self._hass).async_get_area(area_id or "")
        self.lights.append(ExposedLight(hub, target, state.name, tuple(aliases), area))

    @property
    def hubs(self) -> list[Hub]:
        return list(dict.fromkeys(light.hub for light in self.lights))

    def master(self, hub: Hub) -> ExposedLight | None:
        return next((each for each in self.lights if each.hub is hub and each.is_master), None)

    def shows_scene(self, hub: Hub, scene_id: str) -> bool:
        return hub.unique_id(("scenes", scene_id)) in self._scenes

    def hides_scene_named(self, hub: Hub, name: str) -> bool:
        return any(
            scene["name"].casefold() == name.strip().casefold() and not self.shows_scene(hub, key)
            for key, scene in hub.scenes.items()
        )

    def find(self, said: str) -> list[ExposedLight]:
        """Return the light or the area's lights that were named, or else those nearest."""
        if not self.lights:
            raise UnknownNameError("No Hypercolor light is exposed to this assistant.")
        if named := best_matches(said, self.lights, lambda each: each.names, [is_same]):
            return self._one_of(named)
        if key_words(said) in _HERE:
            return self._nearest()
        if key_words(said) in _EVERYTHING:
            return [each for each in self.lights if self.master(each.hub) in (each, None)]
        if found := self._in_area_named(said):
            return found
        if named := best_matches(
            said, self.lights, lambda each: each.names + each.names_with_area, [is_alike]
        ) or best_matches(said, self.lights, lambda each: each.names, [is_part]):
            return self._one_of(named)
        raise UnknownNameError(f"I don't know a Hypercolor light or area called {said}.")

    def find_engine(self, said: str) -> Hub:
        """Return the engine behind a light, for what concerns a whole engine."""
        lights = self.lights if not said and len(self.hubs) == 1 else self.find(said)
        if len({light.hub for light in lights}) > 1:
            raise _which(lights)
        return lights[0].hub

    def _nearest(self) -> list[ExposedLight]:
        if here := self._in_area(self._area_id):
            return self._whole(here)
        return self._one_of([light for light in self.lights if light.is_master] or self.lights)

    def _in_area(self, area_id: str | None) -> list[ExposedLight]:
        return [light for light in self.lights if area_id and light.area_id == area_id]

    def _in_area_named(self, said: str) -> list[ExposedLight]:
        areas = list({light.area_id: light.area for light in self.lights if light.area}.values())
        found = best_matches(said, areas, _area_names, [is_same, is_alike])
        if len(found) > 1:
            raise ambiguous(area.name for area in found)
        return self._whole(self._in_area(found[0].id)) if found else []

    def _whole(self, lights: list[ExposedLight]) -> list[ExposedLight]:
        """Take the master for all of an engine's devices, but not for only some of them."""
        chosen = []
        for hub in dict.fromkeys(light.hub for light in lights):
            own = [light for light in lights if light.hub is hub]
            parts = [light for light in own if not light.is_master]
            has_all = hub.devices.keys() <= {light.target.get("device") for light in parts}
            master = self.master(hub)
            chosen += [master] if master and (has_all or not parts) else parts
        return chosen

    def _one_of(self, lights: list[ExposedLight]) -> list[ExposedLight]:
        here = [light for light in self._in_area(self._area_id) if light in lights]
        if len(here or lights) > 1:
            raise _which(here or lights)
        return here or lights


def _which(lights: list[ExposedLight]) -> CannotError:
    """Namesakes are told apart by their areas."""
    names = [light.name for light in lights]
    return ambiguous(
        f"{light.name} in {light.area.name}"
        if light.area and names.count(light.name) > 1
        else light.name
        for light in lights
    )
