"""Which zone each LED belongs to. The primary zone has whatever no one else has claimed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter

from msgspec.structs import replace

from .devices import Device
from .layout import MAX_DEVICE_LEDS
from .members import Member, Runs, carved, disjoint, painted
from .scenes import Scene, Zone

type Division = tuple[tuple[int, int, str | None], ...]

_OWNER = itemgetter(2)


class Claims:
    """Who has which LEDs, by zone ID. Scenes that differ only in their looks share this."""

    def __init__(self, owners: list[tuple[str | None, tuple[Member, ...]]], primary: str) -> None:
        self.owners, self.primary = owners, primary
        self._claims: dict[str, list[tuple[Member, str | None]]] = defaultdict(list)
        self._divisions: dict[str, tuple[Device, Division]] = {}
        for owner, members in owners:
            for member in members:
                self._claims[member.device_id].append((member, owner))

    def division(self, device: Device) -> Division:
        if device.id not in self._claims:
            return ((0, device.led_count, self.primary),)
        known = self._divisions.get(device.id)
        if known is None or known[0] is not device:
            runs: Runs[str | None] = [(0, device.led_count, self.primary)]
            for member, owner in self._claims[device.id]:
                runs = painted(runs, *member.bounds(device.segments), owner)
            known = self._divisions[device.id] = device, tuple(runs)
        return known[1]


class Zoning:
    """One scene's zones, by device. None stands for the LEDs that are in no zone."""

    def __init__(self, scene: Scene, earlier: "Zoning | None" = None) -> None:
        self._zones: dict[str | None, Zone] = {zone.id: zone for zone in scene.zones}
        owners = [(None, scene.unassigned), *((zone.id, zone.members) for zone in scene.zones)]
        claims, primary = earlier and earlier.claims, scene.primary.id
        if not claims or (claims.owners, claims.primary) != (owners, primary):
            claims = Claims(owners, primary)
        self.claims: Claims = claims
        self._runs: dict[Division, Runs[Zone | None]] = {}

    def runs(self, device: Device) -> Runs[Zone | None]:
        """Return a device's runs. Devices that are divided alike share one list."""
        division = self.claims.division(device)
        if (runs := self._runs.get(division)) is None:
            runs = self._runs[division] = [(a, b, self._zones.get(key)) for a, b, key in division]
        return runs

    def has(self, zone: Zone, device: Device) -> bool:
        return zone.id in map(_OWNER, self.claims.division(device))

    def members(self, zone: Zone, devices: Iterable[Device]) -> tuple[Member, ...]:
        if zone.role != "primary":
            return zone.members
        return tuple(
            Member(device.id, start, MAX_DEVICE_LEDS if stop == device.led_count else stop)
            for device in devices
            if device.placement
            for start, stop, owner in self.claims.division(device)
            if owner == self.claims.primary
        )


_latest: tuple[Scene | None, Zoning | None] = (None, None)


def zoning_of(scene: Scene) -> Zoning:
    """Return a scene's zoning. It is asked for device by device, so the latest is kept."""
    global _latest
    known, zoning = _latest
    if zoning is None or known is not scene:
        zoning = Zoning(scene, zoning)
        _latest = scene, zoning
    return zoning


def assigned(scene: Scene, zone: Zone | None, members: Sequence[Member]) -> Scene:
    """Move LEDs to a zone, or out of every zone, from wherever they were."""
    moved = disjoint(members)

    def rest(present: tuple[Member, ...], *, gets_them: bool) -> tuple[Member, ...]:
        return carved(present, moved) + (moved if gets_them else ())

    zones = tuple(
        replace(each, members=rest(each.members, gets_them=bool(zone and zone.id == each.id)))
        if each.role == "custom"
        else each
        for each in scene.zones
    )
    return replace(scene, zones=zones, unassigned=rest(scene.unassigned, gets_them=zone is None))
