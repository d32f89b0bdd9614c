"""Wires the parts together and owns their lifetimes."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from .devices.driver import DeviceError, Found
from .devices.drivers import DRIVERS
from .devices.finder import Finder
from .devices.fleet import Fleet
from .effects.faces.printer import PRINTER
from .effects.pages.files import PageFiles
from .effects.presets import all_presets
from .effects.python.files import PythonFiles
from .effects.registry import scan
from .inputs.audio.listener import Listener
from .inputs.ddp_receiver import DdpReceiver
from .inputs.desktop.desktop import Desktop
from .inputs.readings import Readings
from .inputs.subjects import Subjects
from .inputs.triggers import Triggers
from .model.easing import Transition
from .model.errors import ConflictError
from .model.media_limits import check_limits
from .model.mixes import MixKeeper
from .model.senses import Senses
from .model.state import State
from .render.displays import DisplayLoop
from .render.looks import Change
from .render.loop import RenderLoop
from .render.media import Media
from .render.page_facts import PageFacts
from .render.plan import Plan
from .render.planner import Planner
from .schedule import Schedule, without_expired
from .store.assets import AssetFiles
from .store.folder import DataFolder, StartError
from .store.saver import Saver
from .store.state_file import StateFile
from .store.uploads import Uploads

_LOGGER = logging.getLogger(__name__)


@dataclass
class Draft:
    """The state that an edit will leave behind, and how long the lights take to get there."""

    state: State
    fade_s: float = 0.0
    activated_scene_id: str | None = None
    transition: Transition = field(default_factory=Transition)
    # The devices that were told to go off, which must not wait for a slower fade to black.
    darkened: frozenset[str] = frozenset()
    # False for what the engine does by itself all day, which would wear out an SD card.
    is_worth_a_write: bool = True


class Engine:
    """One running engine. All of its methods are for the event loop's thread."""

    def __init__(self, folder: DataFolder, *, discovers: bool) -> None:
        self.folder = folder
        self.started_at = time.monotonic()
        self.state_file = StateFile(folder)
        self.state = without_expired(self.state_file.load())
        if unknown := {device.driver for device in self.state.devices.values()} - DRIVERS.keys():
            raise StartError(f"the stored devices need a newer Hypercolor, for: {min(unknown)}")
        self.saver = Saver(self.state_file)
        self.uploads = Uploads(folder.uploads)
        self.asset_files = AssetFiles(folder.media)
        self.media = Media(self.asset_files, lambda: self._show(self._planner().plan()))
        self._python_files, self._scanning = PythonFiles(folder.effects_cache), asyncio.Lock()
        self._page_files = PageFiles(
            PageFacts(
                self._showing,
                lambda: self.subjects.known,
                lambda: self.state.assets,
                self.asset_files,
            )
        )
        self.catalog = self._scanned = scan(folder.effects, self._python_files, self._page_files)
        self._refresh_catalog()
        self.plan = Plan()
        self.audio = Listener(folder, self._notify, discovers=discovers)
        self.receiver = DdpReceiver()
        self.triggers = Triggers()
        self.desktop = Desktop()
        self.readings = Readings(self._follow_readings)
        self.schedule = Schedule(
            self._apply, lambda: self.audio.sound, lambda: self.catalog.listings
        )
        self.fleet = Fleet(self._learn, self._link_changed)
        self.discovers = discovers
        self.finder = Finder(self._drivers_missing_a_device, self._follow_moves)
        self.renderer = RenderLoop(
            self._sense_with_presses, self.audio.foresee, self.audio.frame_shift_s
        )
        self.displays = DisplayLoop(self.sense, lambda: self.subjects.known)
        self.subjects: Subjects = Subjects(
            self.asset_files, lambda: self.readings.values, self.displays.refresh
        )
        PRINTER.font_folder = folder.fonts
        self.mixes = MixKeeper()
        self.activations = 0
        self.activated_scene_id = self.state.active_scene_id
        self.watchers: set[Callable[[], None]] = set()
        self._editing = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Engine"]:
        ran_s = {key: max(time.time() - began, 0) for key, began in self.state.timers.items()}
        self._show(self._planner(timers=ran_s).plan())
        self.renderer.start()
        if self.state_file.recovery:
            self.saver.save_soon(self.state)
        watching = asyncio.create_task(self.finder.watch()) if self.discovers else None
        reading = asyncio.create_task(self.rescan()) if self.catalog.has_unread_files else None
        try:
            yield self
        finally:
            for task in filter(None, (watching, reading)):
                task.cancel()
            self.schedule.close()
            self._note_timers()  # The wall clock may have been set since they were stored.
            self.readings.follow(set())
            self.subjects.follow(set(), {})
            if self.state.playing:
                self.saver.save_soon(self.state)
            await self.saver.flush()
            await self.fleet.close()
            self.renderer.stop()
            self.displays.stop()
            await self.audio.close()
            self.desktop.close()
            await self.media.close()
            self.uploads.clear()
            await self.saver.close(self.state)

    @asynccontextmanager
    async def edit(self, *, set_up: bool = False) -> AsyncIterator[Draft]:
        """Change the state, all or nothing. A change to the set-up is on disk before it counts."""
        async with self._editing:
            before, draft = self.state, Draft(self.state)
            yield draft
            if draft.is_worth_a_write:
                check_limits(before, draft.state, is_activation=bool(draft.activated_scene_id))
            if draft.state.active_scene is not before.active_scene:
                draft.state = self.mixes.keeping(draft.state, time.monotonic())
            if set_up:
                await self.saver.save_or_refuse(draft.state)
            elif draft.is_worth_a_write and draft.state != before:
                self.saver.save_soon(draft.state)
            if draft.activated_scene_id:
                self.activations += 1
                self.activated_scene_id = draft.activated_scene_id
            self.state = draft.state
            if self.state.library is not before.library:
                self._refresh_catalog()
            change = Change(draft.fade_s, draft.transition, draft.darkened)
            self._show(self._planner(change=change, timers=self._restarted(draft)).plan())
            self._note_timers()
        # Once "off" has been answered, not even a crash may bring the lights back.
        switched_off = _switched_on(before) - _switched_on(draft.state)
        if switched_off or (draft.is_worth_a_write and _went_dark(before, draft.state)):
            await self.saver.flush()
            await self.fleet.settle(switched_off)

    async def rescan(self) -> None:
        async with self._scanning:
            folder, files = self.folder.effects, (self._python_files, self._page_files)
            self._scanned = await asyncio.to_thread(scan, folder, *files, may_run=True)
            await asyncio.to_thread(PRINTER.restart)
        self._refresh_catalog()
        self._show(self._planner().plan())

    def sense(self, now: float) -> Senses:
        """Return every input but key presses and clicks, as of now. Any thread may call this."""
        screen = self.desktop.screen.picture(now)
        return Senses(self.audio.sound, self.triggers.recent(now), self.receiver.pixels, screen)

    def _sense_with_presses(self, now: float) -> Senses:
        senses, presses = self.sense(now), self.desktop.presses.recent(now)
        return senses._replace(triggers=senses.triggers + presses) if presses else senses

    def _showing(self) -> tuple[str, Plan, Senses]:
        return self.state.active_scene.name, self.plan, self.sense(time.monotonic())

    def _refresh_catalog(self) -> None:
        self.catalog = self._scanned.with_library(self.state.library, self.catalog)
        self.presets = all_presets(self.catalog, self.state.library)

    def _planner(self, **how: Any) -> Planner:
        now, readings = time.monotonic(), self.readings.values
        return Planner(
            self.state, self.catalog, now, self.plan, readings=readings, media=self.media, **how
        )

    def _show(self, plan: Plan) -> None:
        state, now, links = self.state, time.monotonic(), self.fleet.links
        self.plan = plan
        self.fleet.match(state.devices)
        for key, device in state.devices.items():
            output = plan.outputs.get(key)
            links[key].follow(device, dark_in_s=output.dark_in_s(now) if output else None)
        self.schedule.follow(state)
        listens = plan.needs_sound or (self.schedule.counts_beats and bool(plan.lit_looks))
        self.audio.follow(state.audio, state.audio_delay_s, effects_listen=listens)
        self.receiver.follow(state.receiver)
        self.desktop.follow(state, plan.lit_until())
        self.readings.follow(plan.sensors)
        self.subjects.follow(plan.subjects, state.assets)
        self.media.follow(state, plan)
        self.displays.show(plan, links)
        self._notify()
        self.renderer.show(plan, {key: link.send for key, link in links.items()})

    def _follow_readings(self) -> None:
        if (plan := self._planner(is_update=True).plan()).sources != self.plan.sources:
            self._show(plan)

    def _restarted(self, draft: Draft) -> dict[str, float]:
        """Activating a scene starts its timers afresh, even if they are running."""
        if not draft.activated_scene_id:
            return {}
        alerts = {alert.layer.run_id for alert in self.state.alerts.values()}
        return dict.fromkeys(self.plan.sources.keys() - alerts, 0)

    def _note_timers(self) -> None:
        ran_s, known = self.plan.timers(time.monotonic()), self.state.timers
        began = {key: time.time() - seconds for key, seconds in ran_s.items()}
        if began.keys() != known.keys() or any(abs(began[k] - known[k]) > 1 for k in began):
            self.state = replace(self.state, timers=began)
            self.saver.save_soon(self.state)

    async def _apply(self, change: Callable[[State], State], fade_s: float) -> None:
        async with self.edit() as draft:
            draft.state, draft.fade_s, draft.is_worth_a_write = change(draft.state), fade_s, False

    def _link_changed(self) -> None:
        self.renderer.resend()
        self.displays.resend()
        self._notify()

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _drivers_missing_a_device(self) -> set[str]:
        return {link.device.driver for link in self.fleet.lost()}

    async def _follow_moves(self, finds: list[Found]) -> None:
        """Give each lost device the address at which it was found."""
        where = {(each.driver, each.hardware_id): each.config for each in finds}
        for device in [link.device for link in self.fleet.lost()]:
            config = where.get((device.driver, device.hardware.hardware_id or ""), {})
            address = {key: config[key] for key in ("host", "port") if key in config}
            if (moved := device.config | address) != device.config:
                _LOGGER.info("%s has moved to %s", device.name, moved["host"])
                await self._learn(device.id, config=moved)
        self._notify()

    async def _learn(self, device_id: str, **facts: Any) -> None:
        """Store what a link found out about its device."""
        async with self.edit() as draft:
            if device := draft.state.devices.get(device_id):
                hardware = facts.pop("hardware", device.hardware)
                try:
                    draft.state = draft.state.with_hardware(replace(device, **facts), hardware)
                except ConflictError as error:
                    raise DeviceError(str(error)) from None


def _went_dark(before: State, after: State) -> bool:
    """Tell whether output or a zone was switched off, or an alert cleared."""
    lit = {zone.id for zone in before.active_scene.zones if zone.level and zone.layers}
    zones = (zone for zone in after.active_scene.zones if not (zone.level and zone.layers))
    is_cleared = bool(before.alerts.keys() - after.alerts.keys())
    return after.paused > before.paused or is_cleared or any(zone.id in lit for zone in zones)


def _switched_on(state: State) -> set[str]:
    if not state.brightness:
        return set()
    return {key for key, d in state.devices.items() if state.is_on(d) and d.light.brightness}
