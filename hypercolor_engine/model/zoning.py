"""Which zone each LED belongs to. The primary zone has whatever no one else has claimed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from .devices import Device
from .layout import MAX_DEVICE_LEDS
from .members import Member, Runs, carved, disjoint, painted
from .scenes import Scene, Zone


class Zoning:
    """One scene's zones, by device. None stands for the LEDs that are in no zone."""

    def __init__(self, scene: Scene) -> None:
        self._primary = scene.primary
        self._claims: dict[str, list[tuple[Member, Zone | None]]] = defaultdict(list)
        for member in scene.unassigned:
            self._claims[member.device_id].append((member, None))
        for zone in scene.zones:
            for member in zone.members:
                self._claims[member.device_id].append((member, zone))

    def runs(self, device: Device) -> Runs[Zone | None]:
        runs: Runs[Zone | None] = [(0, device.led_count, self._primary)]
        for member, zone in self._claims.get(device.id, ()):
            runs = painted(runs, *member.bounds(device.segments), zone)
        return runs

    def has(self, zone: Zone, device: Device) -> bool:
        if device.id not in self._claims:
            return zone.id == self._primary.id
        return any(owner and owner.id == zone.id for _, _, owner in self.runs(device))

    def members(self, zone: Zone, devices: Iterable[Device]) -> tuple[Member, ...]:
        if zone.role != "primary":
            return zone.members
        return tuple(
            Member(device.id, start, MAX_DEVICE_LEDS if stop == device.led_count else stop)
            for device in devices
            if device.placement
            for start, stop, owner in self.runs(device)
            if owner is self._primary
        )


_latest: list[tuple[Scene, Zoning]] = []


def zoning_of(scene: Scene) -> Zoning:
    """Return a scene's zoning. It is asked for device by device, so the latest is kept."""
    if not _latest or _latest[0][0] is not scene:
        _latest[:] = [(scene, Zoning(scene))]
    return _latest[0][1]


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
