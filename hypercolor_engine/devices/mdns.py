"""Asks the network which instances of some mDNS services there are."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

from ..model import schema
from .driver import Announcement
from .udp import DISCOVERY_S

_RESOLVE_MS = 1000
_MOST_INSTANCES = 1000


async def browse(services: Collection[str]) -> list[tuple[str, Announcement]]:
    """Return each announcement with its service type, such as `_wled._tcp.local.`."""
    await asyncio.to_thread(import_module, "zeroconf.asyncio")
    from zeroconf import BadTypeInNameException, IPVersion
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    heard: dict[str, AsyncServiceInfo] = {}

    def note(service_type: str, name: str, **_: object) -> None:
        if name not in heard and len(heard) < _MOST_INSTANCES:
            # The browser passes on names that break the rules, and one must not hide the rest.
            with suppress(BadTypeInNameException):
                heard[name] = AsyncServiceInfo(service_type, name)

    async with AsyncZeroconf(ip_version=IPVersion.V4Only) as network:
        async with AsyncServiceBrowser(network.zeroconf, list(services), [note]):
            await asyncio.sleep(DISCOVERY_S)
        infos = list(heard.values())
        await asyncio.gather(*(info.async_request(network.zeroconf, _RESOLVE_MS) for info in infos))
    return [
        (
            info.type,
            Announcement(
                schema.tidy_name(info.get_name()),
                addresses[0],
                info.port,
                {key: value or "" for key, value in info.decoded_properties.items()},
            ),
        )
        for info in infos
        if info.port and (addresses := info.parsed_addresses(IPVersion.V4Only))
    ]
