"""Carries out a request on exposed lights, the same for a sentence as for a model's tool."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .client import Payload
from .errors import CONFLICT, RefusedError
from .exposure import ExposedLight, Exposure
from .hub import Hub
from .light import FOLLOW_SCENE
from .roles import Role
from .spoken_names import UnknownNameError

_REASONS = {
    "alert": "under an alert",
    "contested": "driven by another program",
    "covered": "showing a separate look",
    "off": "switched off",
    "other_zone": "in another zone",
    "paused": "switched off",
    "released": "released",
    "unassigned": "outside every zone",
    "unreachable": "not answering",
    "zero_brightness": "at zero brightness",
    "zone_off": "in a zone that is off",
}


@dataclass
class Outcome:
    """The engine's reply for each light that was changed."""

    replies: dict[ExposedLight, Payload] = field(default_factory=dict)

    def add_batch(self, lights: list[ExposedLight], reply: Payload) -> None:
        for light, document in zip(lights, reply["lights"], strict=True):
            self.replies[light] = {"light": document, "hidden_devices": reply["hidden_devices"]}

    def hidden(self) -> dict[tuple[Hub, str], str]:
        """Return the engine's reason for each device that was meant and shows no change."""
        devices = {(light.hub, light.target.get("device")) for light in self.replies}
        with_zones = {light.hub for light in self.replies if "zone" in light.target}
        found = {}
        for light, reply in self.replies.items():
            for device in reply["hidden_devices"]:
                key, reason = (light.hub, device["id"]), device["reason"]
                is_meant = light.target.get("device") in (None, device["id"])
                was_changed_apart = (reason in ("covered", "other_zone") and key in devices) or (
                    reason == "other_zone" and light.hub in with_zones
                )
                if is_meant and not was_changed_apart:
                    found[key] = reason
        return found


def by_hub(lights: Iterable[ExposedLight]) -> dict[Hub, list[ExposedLight]]:
    """Group lights by their engine."""
    groups: dict[Hub, list[ExposedLight]] = {}
    for light in lights:
        groups.setdefault(light.hub, []).append(light)
    return groups


def _follows_scene(light: ExposedLight) -> bool:
    device = light.hub.devices.get(light.target.get("device", ""))
    return device is not None and device["light"]["effect"] == FOLLOW_SCENE


@dataclass
class Assistant:
    """One caller, with what it can reach and what it may do."""

    exposure: Exposure
    role: Role

    async def call(self, hub: Hub, command: str, arguments: Payload | None = None) -> Payload:
        return await hub.call(command, arguments, self.role)

    async def set_lights(self, lights: list[ExposedLight], arguments: Payload) -> Outcome:
        outcome, effect = Outcome(), arguments.get("effect")
        for hub, own in by_hub(lights).items():
            if isinstance(effect, str) and self.is_hidden_look(hub, effect):
                raise UnknownNameError(f"I don't know an effect called {effect}.")
            batch = {"lights": [light.target | arguments for light in own]}
            outcome.add_batch(own, await self.call(hub, "set_lights", batch))
        return outcome

    def is_hidden_look(self, hub: Hub, effect: str) -> bool:
        """The master light takes a saved scene as its effect, so that is a way to a hidden one."""
        looks = {name.casefold() for name in hub.output["saved_looks"]}
        return effect.strip().casefold() in looks and self.exposure.hides_scene_named(hub, effect)

    async def step_control(self, said: str, arguments: Payload) -> Outcome:
        """Tune each light that has such a control. All lights means their separate looks too."""
        lights = self.exposure.find(said)
        whole = {light.hub for light in lights if light.is_master}
        lights += [
            light
            for light in self.exposure.lights
            if light.hub in whole and not light.is_master and not _follows_scene(light)
        ]
        outcome, refusals = Outcome(), []
        # Devices first: one that follows a zone must start from the zone's old value.
        for light in sorted(lights, key=lambda each: "device" not in each.target):
            try:
                reply = await self.call(light.hub, "step_control", light.target | arguments)
            except RefusedError as error:
                if error.code != CONFLICT:
                    raise
                refusals.append(error)
            else:
                outcome.replies[light] = reply
        if not outcome.replies:
            raise refusals[0]
        return outcome

    async def next_effect(self, said: str, arguments: Payload) -> Outcome:
        """Move the first light on, and give the rest of its area the same effect."""
        outcome = Outcome()
        for hub, own in by_hub(self.exposure.find(said)).items():
            master = self.exposure.master(hub)
            if master and not said and all(map(_follows_scene, own)):
                is_playing = (await self.call(hub, "get_status"))["playlist"]
                first, *others = [master] if is_playing else own
            else:
                first, *others = own
            reply = outcome.replies[first] = await self.call(
                hub, "next_effect", first.target | arguments
            )
            same = await self.set_lights(others, {"effect": reply["light"]["effect"] or "off"})
            outcome.replies |= same.replies
        return outcome

    def unseen(self, outcome: Outcome) -> dict[str, list[str]]:
        """Return, by reason, where a change cannot be seen. A hidden light is only counted."""
        found = {key: _REASONS.get(reason, reason) for key, reason in outcome.hidden().items()}
        names = {(each.hub, each.target.get("device")): each.name for each in self.exposure.lights}
        by_reason = {}
        for reason in dict.fromkeys(found.values()):
            keys = [key for key, each in found.items() if each == reason]
            known = sorted(names[key] for key in keys if key in names)
            count = len(keys) - len(known)
            unnamed = "another light" if count == 1 else f"{count} other lights"
            by_reason[reason] = [*known, unnamed] if count else known
        return by_reason
