"""Keeps one link running for each device in the state."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from ..model.devices import Device
from .link import Learn, Link
from .udp import is_ip_address

PROMPT_S = 0.25
_GOODBYE_S = 3.5


def _connection(device: Device) -> object:
    return device.config, device.secrets


class Fleet:
    """The links, by device ID."""

    def __init__(self, learn: Learn, on_change: Callable[[], None]) -> None:
        self._learn = learn
        self._on_change = on_change
        self.links: dict[str, Link] = {}
        self._leaving: dict[asyncio.Task[None], Link] = {}

    def match(self, devices: Mapping[str, Device]) -> None:
        """Start and end links so that there is one for each device, with its present settings."""
        for key, link in list(self.links.items()):
            if (device := devices.get(key)) is link.device:
                continue
            if device is None or _connection(device) != _connection(link.device):
                del self.links[key]
                self._leaving[link.task] = link
                link.task.add_done_callback(self._leaving.pop)
                if device is None or (link.connected and device.config != link.device.config):
                    link.retire()
                else:
                    link.task.cancel()
        for key in devices.keys() - self.links.keys():
            device = devices[key]
            after = [
                task
                for task, old in self._leaving.items()
                if old.device.id == key or old.device.config == device.config
            ]
            self.links[key] = Link(device, self._learn, self._on_change, after)

    def lost(self) -> list[Link]:
        """Return the links whose device may have a new IP address. A name follows by itself."""
        return [
            link
            for link in self.links.values()
            if link.trouble
            and link.device.hardware.hardware_id
            and is_ip_address(link.device.config.get("host", ""))
        ]

    async def settle(self, device_ids: Iterable[str]) -> None:
        """Give the devices a moment to hear of a change, but not the slow or absent ones."""
        links = [self.links[key] for key in device_ids if key in self.links]
        with suppress(TimeoutError):
            async with asyncio.timeout(PROMPT_S):
                for link in links:
                    if link.problem is None and link.exchange_s < PROMPT_S:
                        await link.settled.wait()

    async def close(self) -> None:
        """End every link. Devices are left as they are, so dark ones stay dark."""
        finishing = [asyncio.create_task(link.finish()) for link in self.links.values()]
        if goodbyes := [*finishing, *self._leaving]:
            await asyncio.wait(goodbyes, timeout=_GOODBYE_S)
        tasks = [*goodbyes, *(link.task for link in self.links.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
