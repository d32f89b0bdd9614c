"""Works out the next plan from the state: zones, then own looks, then alerts by priority."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..color.spaces import GAMMA
from ..effects.face import Face
from ..effects.registry import Catalog
from ..model.alerts import Alert
from ..model.controls import Values
from ..model.devices import Device
from ..model.layout import Matrix
from ..model.members import Member, Runs, painted, within
from ..model.scenes import Fallback, Layer, Zone
from ..model.state import State
from ..model.zoning import zoning_of
from .looks import BLACK, Change, Look, Showing, Stack
from .media import Media
from .overlay import Overlay
from .plan import Output, Part, Plan
from .sources import Readings, Source, running

# The dimmest level at which a full channel still gets one step of 255.
DIMMEST_LEVEL = (1 / 255) ** (1 / GAMMA)


@dataclass
class Planner:
    """Makes one plan. A run whose look is unchanged carries on, fade and all."""

    state: State
    catalog: Catalog
    now: float
    before: Plan = field(default_factory=Plan)
    change: Change = field(default_factory=Change)
    readings: Readings = field(default_factory=dict)
    # Whether bound controls take a step toward their readings.
    is_update: bool = False
    # Where timers are to stand. The others go on, or start at 0.
    timers: Mapping[str, float] = field(default_factory=dict)
    media: Media | None = None

    def plan(self) -> Plan:
        state = self.state
        self._sources: dict[str, Source] = {}
        self._zoning = zoning_of(state.active_scene)
        rule = state.active_scene.unassigned_behavior
        self._fallback = None
        if isinstance(rule, Fallback):
            self._fallback = state.active_scene.zone(rule.fallback)
        self._zone_looks: dict[tuple[str, float], Look] = {}
        self._bases: dict[object, Runs[Part]] = {}
        self._distinct_runs: dict[object, Runs[Part]] = {}
        self._stacks = {
            zone.id: self._stack(zone.layers, paused=state.paused)
            for zone in state.active_scene.zones
            if zone.role != "display"
        }
        # Of two with the same priority, the later is on top.
        self._alerts: dict[str, list[tuple[Alert, Stack, Member]]] = defaultdict(list)
        for alert in sorted(state.alerts.values(), key=lambda alert: alert.priority):
            stack = self._stack([alert.layer], paused=False)
            for member in map(Member, state.devices) if alert.members is None else alert.members:
                self._alerts[member.device_id].append((alert, stack, member))
        outputs, first_led = {}, 0
        for device in state.devices.values():
            if not device.released:
                outputs[device.id] = self._output(device, first_led)
            first_led += device.led_count
        canvas = self._zone_look(state.active_scene.primary, state.brightness * (not state.paused))
        return Plan(outputs, self._sources, canvas, state.limits_flashes)

    def _stack(self, layers: Iterable[Layer], *, paused: bool, own: bool = False) -> Stack:
        stack = []
        for layer in layers:
            picture = self.media and self.media.effect(layer, self.state.assets, own=own)
            if effect := picture or self.catalog.effect(layer):
                key, old = layer.run_id, self.before.sources.get(layer.run_id)
                is_set = effect.is_timer and key in self.timers
                self._sources[key] = source = running(
                    layer,
                    effect,
                    None if is_set else old,
                    self.now,
                    self.readings,
                    paused=paused,
                    is_update=self.is_update,
                    time_so_far=self.timers[key] if is_set else 0,
                )
                stack += [source] if layer.enabled else []
        return tuple(stack)

    def _output(self, device: Device, first_led: int) -> Output:
        state, light = self.state, device.light
        level = state.brightness * light.brightness * state.is_on(device)
        zones, was = self._zoning.runs(device), self.before.outputs.get(device.id)
        count = zones[-1][1]
        if was and was.base[-1][1] != count:
            was = None
        face = self._face(device)
        overlay = face and _overlay(device, first_led, was)
        if light.look:
            stack = self._stack([light.look], paused=state.paused, own=True)
            base = self._base(was, [(0, count, _look(stack, level))], level, overlay)
            zones = [(0, count, None)]
        else:
            # Devices that showed the same, and are divided and dimmed alike, are worked out once.
            kind = (id(zones), level, overlay, was and (id(was.base), was.level))
            if kind not in self._bases:
                looks = [(a, b, self._run_look(zone, level)) for a, b, zone in zones]
                self._bases[kind] = self._base(was, looks, level, overlay)
            base = self._bases[kind]
        runs = base
        if device.id in self.change.darkened:
            runs = base = [
                (a, b, part._replace(showing=part.showing.hurried(self.now, self.change)))
                for a, b, part in base
            ]
        if device.id in self._alerts:
            levels = [(a, b, level * zone.level if zone else level) for a, b, zone in zones]
            runs = self._alerted(base, device, levels)
        return Output(device, base, runs, _visible(level), face, first_led, overlay)

    def _base(
        self, was: Output | None, looks: Runs[Look | None], level: float, overlay: Overlay | None
    ) -> Runs[Part]:
        """Return what lies under the alerts. Equal runs are one list, which keeps kinds few."""
        if overlay:
            looks = [(a, b, _overlaid(look, overlay, level)) for a, b, look in looks]
        runs = self._carried_on(was, looks, level)
        return self._distinct_runs.setdefault(tuple(runs), runs)

    def _alerted(self, runs: Runs[Part], device: Device, levels: Runs[float]) -> Runs[Part]:
        for alert, stack, member in self._alerts[device.id]:
            start, stop = member.bounds(device.segments)
            extent = (start, min(stop, device.led_count))
            for low, high, level in [(*extent, 1)] if alert.wake else within(levels, start, stop):
                # An alert that cannot be seen must not hide one below it that wakes the lights.
                if (look := _look(stack, alert.brightness * level)) != BLACK:
                    runs = painted(runs, low, high, Part(Showing(look), extent))
        return runs

    def _run_look(self, zone: Zone | None, level: float) -> Look | None:
        """Return None for LEDs that hold whatever they show."""
        if zone := zone or self._fallback:
            return self._zone_look(zone, level)
        return None if self.state.active_scene.unassigned_behavior == "hold" else BLACK

    def _zone_look(self, zone: Zone, level: float) -> Look:
        if (key := (zone.id, level)) not in self._zone_looks:
            self._zone_looks[key] = _look(self._stacks[zone.id], level * zone.level)
        return self._zone_looks[key]

    def _carried_on(self, was: Output | None, looks: Runs[Look | None], level: float) -> Runs[Part]:
        if was is None:
            return [(a, b, Part(Showing(look or BLACK), (a, b))) for a, b, look in looks]
        runs: Runs[Part] = []
        for start, stop, look in looks:
            for low, high, old in within(was.base, start, stop):
                if look is None:
                    part = self._held_part(old, was.level, level)
                else:
                    part = Part(old.showing.toward(look, self.now, self.change), (start, stop))
                first = runs.pop()[0] if runs and runs[-1][2] == part else low
                runs.append((first, high, part))
        return runs

    def _held_part(self, old: Part, old_level: float, level: float) -> Part:
        held, shown = old.held, old.showing.look
        if held == BLACK and old_level:
            stack = tuple(source.frozen(self.now) for source in shown.stack)
            held = Look(stack, shown.level / old_level)
        look = _look(held.stack, level * held.level)
        return Part(old.showing.toward(look, self.now, self.change), old.extent, held)

    def _face(self, device: Device) -> tuple[Face, Values] | None:
        assigned = device.screen and self.state.face_of(device.id)
        if assigned and (face := self.catalog.face(assigned[0])):
            return face, assigned[0].effect.controls
        return None


def _overlay(device: Device, first_led: int, was: Output | None) -> Overlay | None:
    if not device.placement or not isinstance(matrix := device.placement.topology, Matrix):
        return None
    is_same = was and was.overlay and was.overlay.place == (matrix, first_led)
    return was.overlay if was and is_same else Overlay(matrix, first_led)


def _overlaid(look: Look | None, overlay: Overlay, level: float) -> Look:
    stack, lit = look or BLACK
    return _look(stack + overlay.stack, lit or level)


def _look(stack: Stack, level: float) -> Look:
    return Look(stack, _visible(level)) if stack and level else BLACK


def _visible(level: float) -> float:
    return level and max(level, DIMMEST_LEVEL)
