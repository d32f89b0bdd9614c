"""An entry's picture of its engine, kept current by the engine's pushes."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.service import async_get_config_entry

from .client import Client, Payload
from .const import DOMAIN, MANAGED
from .errors import EngineUnavailableError
from .missed_clears import MissedClears
from .models import Device, Find, Output, Scene, Section, Topic, Zone
from .roles import Role

type HypercolorConfigEntry = ConfigEntry[Hub]

MASTER: Topic = ("output", "light")
EFFECTS: Topic = ("output", "effects")
SAVED_LOOKS: Topic = ("output", "saved_looks")
CONTROLS: Topic = ("output", "controls")
PALETTES: Topic = ("output", "palettes")
SENSORS: Topic = ("output", "sensors")
CAMERAS: Topic = ("output", "cameras")
ENTITIES: Topic = ("output", "entities")
FACES: Topic = ("output", "faces")
USES_COVER_ART: Topic = ("output", "uses_cover_art")
ACTIVATION: Topic = ("output", "activation")


@dataclass
class Update:
    """What one state event did to the view. `changed` includes `added`."""

    # The first event of a connection, which holds everything that exists.
    whole: bool
    added: list[Topic] = field(default_factory=list)
    changed: list[Topic] = field(default_factory=list)
    removed: list[Topic] = field(default_factory=list)


class Hub:
    """Holds the view across connections, and tells each listener of its own part.

    It does not know who runs the engine: whoever has a connection attaches it.
    """

    def __init__(self, hass: HomeAssistant, entry: HypercolorConfigEntry) -> None:
        self._hass, self.entry = hass, entry
        # The engine's table of commands by name, for those who must read it without waiting.
        self.commands: dict[str, Payload] = {}
        self.missed_clears = MissedClears(hass, entry.unique_id)
        self._client: Client | None = None
        self._view: dict[Section, dict[str, Any]] = {
            "output": {},
            "devices": {},
            "zones": {},
            "found": {},
            "scenes": {},
        }
        self._update_listeners: list[Callable[[Update], None]] = []
        self._topic_listeners: defaultdict[Topic, list[CALLBACK_TYPE]] = defaultdict(list)

    @property
    def is_managed(self) -> bool:
        return self.entry.unique_id == MANAGED

    @property
    def connected(self) -> bool:
        return self._client is not None

    @property
    def client(self) -> Client:
        if self._client is None:
            raise EngineUnavailableError("it is not running")
        return self._client

    @property
    def output(self) -> Output:
        return cast(Output, self._view["output"])

    @property
    def devices(self) -> Mapping[str, Device]:
        return self._view["devices"]

    @property
    def zones(self) -> Mapping[str, Zone]:
        return self._view["zones"]

    @property
    def found(self) -> Mapping[str, Find]:
        return self._view["found"]

    @property
    def scenes(self) -> Mapping[str, Scene]:
        return self._view["scenes"]

    def has(self, topic: Topic) -> bool:
        section, key = topic
        return key in self._view[section]

    def unique_id(self, topic: Topic) -> str:
        """Return the registries' ID for a part of the view. It outlasts the entry."""
        return "_".join((str(self.entry.unique_id), *topic))

    async def call(
        self, command: str, arguments: Mapping[str, Any] | None = None, role: Role = Role.ADMIN
    ) -> Payload:
        """Run a command. The view holds its outcome by the time this returns."""
        return await self.client.call(command, arguments, role)

    @callback
    def async_on_update(self, listener: Callable[[Update], None]) -> None:
        """Hear of every update, in order of registration, until the entry unloads."""
        self._update_listeners.append(listener)

    @callback
    def async_on_topic(self, topic: Topic, listener: CALLBACK_TYPE) -> CALLBACK_TYPE:
        """Hear when one entry changes, and when the engine comes or goes."""
        self._topic_listeners[topic].append(listener)

        def remove() -> None:
            self._topic_listeners[topic].remove(listener)
            if not self._topic_listeners[topic]:
                del self._topic_listeners[topic]

        return remove

    @callback
    def async_receive(self, client: Client, changes: Payload) -> None:
        """Merge a state event. A client's first one attaches it, and replaces the view."""
        update = Update(whole=client is not self._client)
        self._client = client
        if update.whole:
            catch_up = self.missed_clears.async_catch_up(client)
            self.entry.async_create_background_task(self._hass, catch_up, "hypercolor catch-up")
        for section, entries in self._view.items():
            stale = dict.fromkeys(entries) if update.whole else {}
            for key, value in (stale | changes.get(section, {})).items():
                if value is not None:
                    if key not in entries:
                        update.added.append((section, key))
                    entries[key] = value
                    update.changed.append((section, key))
                elif entries.pop(key, None) is not None:
                    update.removed.append((section, key))
        for listener in self._update_listeners:
            listener(update)
        self._notify(update.changed)

    @callback
    def async_detach(self) -> None:
        """Mark the engine as gone. The view stays, so nothing is removed."""
        if self._client is not None:
            self._client = None
            self._notify(list(self._topic_listeners))

    def _notify(self, topics: list[Topic]) -> None:
        listeners = (each for topic in topics for each in self._topic_listeners.get(topic, ()))
        for listener in dict.fromkeys(listeners):
            listener()


@callback
def loaded_hub(hass: HomeAssistant, entry_id: str | None) -> Hub:
    """Return an entry's hub, else the managed or the only one, or raise an error that says why."""
    # Adding a remote engine must not break the automations that name no engine.
    managed = hass.config_entries.async_entry_for_domain_unique_id(DOMAIN, MANAGED)
    if entry_id is None and managed and not managed.disabled_by:
        entry_id = managed.entry_id
    entry: HypercolorConfigEntry = async_get_config_entry(hass, DOMAIN, entry_id)
    return entry.runtime_data


@callback
def running_hub(hass: HomeAssistant, unique_id: str) -> Hub | None:
    """Return the hub of the entry with this unique ID, while its engine answers."""
    entry = hass.config_entries.async_entry_for_domain_unique_id(DOMAIN, unique_id)
    hub: Hub | None = getattr(entry, "runtime_data", None)
    return hub if hub and hub.connected else None


@callback
def loaded_hubs(hass: HomeAssistant) -> dict[str, Hub]:
    """Return the hub of each loaded entry, by the entry's ID."""
    return {e.entry_id: e.runtime_data for e in hass.config_entries.async_loaded_entries(DOMAIN)}


@callback
def other_hubs(hass: HomeAssistant, hub: Hub) -> list[Hub]:
    """Return the hubs of the other loaded entries."""
    return [other for other in loaded_hubs(hass).values() if other.entry is not hub.entry]
