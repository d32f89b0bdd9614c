"""The set-ups on which commands are timed. Each is made through commands, as a user makes one."""

from dataclasses import dataclass, fields
from itertools import cycle
from typing import Self

from benchmarks.interfaces import Call
from benchmarks.rigs import Rig
from benchmarks.sinks import Address

LEDS = 60
EFFECTS = ("rainbow", "plasma", "gradient", "breathe")
# The scene that holds all of a set-up's layers, zones and own looks.
WHOLE_SCENE = "Scene 0"


@dataclass(frozen=True)
class SetUp:
    """How much an engine holds. Each zone has ten LEDs on as many devices as fall to it."""

    devices: int = 200
    scenes: int = 500
    layers: int = 32
    zones: int = 0
    alerts: int = 0
    own_looks: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read sizes such as `devices=999,zones=100`."""
        return cls(**{key: int(n) for key, n in (each.split("=") for each in text.split(","))})

    def __str__(self) -> str:
        return ", ".join(f"{n} {key.replace('_', ' ')}" for key, n in self._sizes().items() if n)

    @property
    def rig(self) -> Rig:
        return Rig(str(self), self.devices, LEDS, EFFECTS[0])

    def tenth(self) -> Self:
        return type(self)(**{key: n and max(n // 10, 2) for key, n in self._sizes().items()})

    def _sizes(self) -> dict[str, int]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    async def build(self, call: Call, addresses: list[Address]) -> None:
        """Add it all to an empty engine. Every scene is a snapshot of the whole look."""
        for number, (host, port) in enumerate(addresses):
            config = {"host": host, "port": port, "led_count": LEDS}
            await call("add_device", {"driver": "ddp", "name": _device(number), "config": config})
        effects = cycle(EFFECTS)
        for number in range(self.layers):
            layer = {"name": f"Layer {number}", "effect": next(effects), "opacity": 0.5}
            await call("add_layer", {"zone": "Primary", **layer})
        for number in range(self.zones):
            devices = range(number % self.devices, self.devices, self.zones)
            members = [{"device": _device(each), "first": 20, "last": 29} for each in devices]
            await call("create_zone", {"name": f"Zone {number}", "members": members})
            await call("add_layer", {"zone": f"Zone {number}", "effect": next(effects)})
        for number in range(self.devices - self.own_looks, self.devices):
            await call("set_light", {"device": _device(number), "effect": next(effects)})
        for number in range(self.scenes):
            await call("save_scene", {"name": f"Scene {number}"})
        for number in range(self.alerts):
            leds = [{"device": _device(number % self.devices), "first": 0, "last": 4}]
            alert = {"id": f"alert {number}", "color": "red", "until_cleared": True, "leds": leds}
            await call("show_alert", alert)

    async def restore(self, call: Call) -> None:
        """Show the whole look again, outside any saved scene."""
        await call("turn_on_scene", {"name": WHOLE_SCENE, "transition_s": 0})
        await call("leave_scene", {})


def _device(number: int) -> str:
    return f"Device {number}"
