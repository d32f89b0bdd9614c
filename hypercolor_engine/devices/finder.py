"""Looks for devices: when asked, now and then, when USB changes, and when one has gone missing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress

from ..model import schema
from . import hid_bus, mdns
from .driver import Driver, Found
from .drivers import DRIVERS
from .failures import explain

FIRST_SCAN_S = 2.0
ROUTINE_S = 600.0
# While a device is missing, the pause between scans doubles from here up to the routine one.
FIRST_SEARCH_S = 4.0
_WATCH_S = 1.0

_LOGGER = logging.getLogger(__name__)

type Family = type[Driver]


class Finder:
    """What was found, by `<driver>:<hardware ID>`. Finding a device never changes it."""

    def __init__(
        self,
        missing: Callable[[], Collection[str]],
        on_found: Callable[[list[Found]], Awaitable[None]],
    ) -> None:
        """`missing` names the drivers that have lost a device which may have moved."""
        self._missing = missing
        self._on_found = on_found
        self._by_search: dict[tuple[str, str | None], list[Found]] = {}
        # On a network an answer can be lost, so a find lasts until two searches have missed it.
        self._by_search_before: dict[tuple[str, str | None], list[Found]] = {}
        self.problems: dict[str, str] = {}

    @property
    def found(self) -> dict[str, Found]:
        searches = (*self._by_search_before.values(), *self._by_search.values())
        finds = (each for search in searches for each in search)
        return {f"{each.driver}:{each.hardware_id}": each for each in finds}

    async def watch(self) -> None:
        """Keep the list fresh for as long as this runs."""
        usb = [driver for driver in DRIVERS.values() if driver.transport == "usb"]
        routine_due, plugged = time.monotonic() + FIRST_SCAN_S, _usb_stamp()
        missing: set[str] = set()
        search_due, search_s = 0.0, FIRST_SEARCH_S
        while True:
            await asyncio.sleep(_WATCH_S)
            now, was_plugged, plugged = time.monotonic(), plugged, _usb_stamp()
            were_missing, missing = missing, set(self._missing())
            if missing - were_missing:
                search_due, search_s = now, FIRST_SEARCH_S
            if now >= routine_due:
                routine_due = now + ROUTINE_S
                await self.scan(DRIVERS.values())
            elif missing and now >= search_due:
                search_due, search_s = now + search_s, min(search_s * 2, ROUTINE_S)
                await self.scan([DRIVERS[key] for key in missing])
            if plugged != was_plugged:
                await self.scan(usb)

    async def scan(
        self, families: Collection[Family], host: str | None = None, port: int | None = None
    ) -> None:
        """Look for these drivers' devices, everywhere or at one address."""
        services = {each.mdns_service for each in families if each.mdns_service and not host}
        browsing = asyncio.ensure_future(mdns.browse(services)) if services else None

        async def search(family: Family) -> Iterable[Found]:
            found = list(await family.discover(host, port))
            if browsing and family.mdns_service:
                for service, announcement in await browsing:
                    with suppress(KeyError, ValueError):
                        if service == family.mdns_service and (
                            new := family.from_mdns(announcement)
                        ):
                            found.append(new)
            return found

        results = await asyncio.gather(*map(search, families), return_exceptions=True)
        fresh = []
        for family, result in zip(families, results, strict=True):
            self.problems.pop(family.id, None)
            if isinstance(result, Exception):
                self.problems[family.id] = explain(result, Driver({})).problem
                _LOGGER.debug("Could not look for %s devices: %s", family.label, result)
            finds = [] if isinstance(result, BaseException) else [_tidy(each) for each in result]
            if family.transport == "network":
                self._by_search_before[family.id, host] = self._by_search.get((family.id, host), [])
            self._by_search[family.id, host] = finds
            fresh += finds
        await self._on_found(fresh)


def _tidy(found: Found) -> Found:
    identity = schema.tidy_name(found.hardware_id)
    return found._replace(name=schema.tidy_name(found.name) or identity, hardware_id=identity)


def _usb_stamp() -> int:
    try:
        return hid_bus.DEVICE_FOLDER.stat().st_mtime_ns
    except OSError:
        return 0
