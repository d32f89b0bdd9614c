"""Announces the engine over mDNS, so that Home Assistant finds it and follows its address."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from ipaddress import ip_address

from .identity import Identity

SERVICE = "_hypercolor._tcp.local."
# A machine that wakes from sleep may have a new address, and nothing portable says so.
LOOK_AGAIN_S = 10.0

_LOGGER = logging.getLogger(__name__)


@asynccontextmanager
async def announced(identity: Identity, host: str, port: int) -> AsyncIterator[None]:
    """Announce a listener in the background, unless it is on loopback."""
    if ip_address(host).is_loopback:
        yield
        return
    task = asyncio.create_task(_keep_announcing(identity, host, port))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _addresses(host: str) -> set[str]:
    """Return where other machines can reach a listener."""
    import psutil

    listening = ip_address(host)
    family = socket.AF_INET if listening.version == 4 else socket.AF_INET6
    adapters = psutil.net_if_addrs().values()
    own = (ip_address(each.address) for at in adapters for each in at if each.family == family)
    return {
        str(each)
        for each in own
        if (listening.is_unspecified or each == listening)
        and not (each.is_loopback or each.is_link_local)
    }


async def _keep_announcing(identity: Identity, host: str, port: int) -> None:
    await asyncio.to_thread(import_module, "zeroconf.asyncio")
    from zeroconf import Error, IPVersion, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    async def until_moved(addresses: set[str]) -> None:
        while await asyncio.to_thread(_addresses, host) == addresses:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_AGAIN_S)

    # By ID, since two machines may have one name.
    label = f"hypercolor-{identity.id[:12]}"
    while True:
        await until_moved(set())
        addresses = await asyncio.to_thread(_addresses, host)
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            port,
            properties={key: str(value) for key, value in identity.document().items()},
            server=f"{label}.local.",
            parsed_addresses=sorted(addresses),
        )
        try:
            async with AsyncZeroconf(ip_version=IPVersion.V4Only) as network:
                await network.async_register_service(info, cooperating_responders=True)
                await until_moved(addresses)
        except (OSError, RuntimeError, Error) as error:
            _LOGGER.warning("Could not announce the engine on the network: %s", error)
            await until_moved(addresses)
