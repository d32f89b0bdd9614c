"""Points a file's looks at the palettes, effects, presets, layouts and scenes that are here."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ...effects.own import Rewritable
from ...effects.registry import Catalog
from ...imports.bundle import UnreadableError
from ...model.controls import ControlValue, accept_values
from ...model.errors import CommandError
from ...model.library import Formula, Playlist, Preset
from ...model.media import WebViewport
from ...model.scenes import EffectSource, Layer, Scene, Zone
from ...model.schema import tidy_name
from ...model.state import State
from .report import Report

_BY_DEVICE = {"lights", "placements", "default_faces"}
# A face's text control can name an asset, as its `value`.
_HOLD_AN_ID = {"device_id", "display_device_id", "asset_id", "value"}


def showing_parts(state: State) -> set[tuple[str, str]]:
    """Return the kind and ID of each thing that a light would show a change to."""
    layers = [layer for zone in state.active_scene.zones for layer in zone.layers]
    layers += [device.light.look for device in state.devices.values() if device.light.look]
    parts = {("scene", state.active_scene_id), ("layout", state.layout_id)}
    for source in (layer.effect for layer in layers):
        parts.add(("effect", source.effect_id))
        if palette := source.controls.get("palette"):
            parts.add(("palette", str(palette.value)))
        elif formula := state.library.formulas.get(source.effect_id):
            parts.add(("palette", formula.palette))
    return parts | ({("playlist", state.playing.playlist_id)} if state.playing else set())


def with_ids(state: State, ids: dict[str, str]) -> State:
    """Return a state without its devices and assets, which names them by other IDs."""

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            keys = ids if key in _BY_DEVICE else {}
            return {keys.get(inner, inner): renamed(item, inner) for inner, item in value.items()}
        if isinstance(value, list | tuple):
            return [renamed(item) for item in value]
        return ids.get(value, value) if key in _HOLD_AN_ID and isinstance(value, str) else value

    state = replace(state, devices={}, assets={})
    if all(old == new for old, new in ids.items()):
        return state
    return msgspec.convert(renamed(msgspec.to_builtins(state)), State)


class Relinker:
    """Each table gives, for an ID in the file, the ID here. The merge fills them in."""

    catalog: Catalog

    def __init__(self, here: State, palettes: dict[str, str], report: Report) -> None:
        self._palettes, self._report = palettes, report
        self._pages = {
            layer.id: layer.source
            for _, layer in here.layers()
            if isinstance(layer.source, WebViewport)
        }
        self.effects: dict[str, str] = {}
        self.presets: dict[str, str] = {}
        self.layouts: dict[str, str] = {}
        self.scenes: dict[str, str] = {}
        self._missing: set[tuple[str, str]] = set()

    def formula(self, formula: Formula) -> Formula:
        return replace(formula, palette=self._palettes.get(formula.palette, formula.palette))

    def preset(self, preset: Preset) -> Preset:
        source = self._source(EffectSource(preset.effect_id, preset.controls))
        return replace(preset, effect_id=source.effect_id, controls=source.controls)

    def playlist(self, playlist: Playlist) -> Playlist:
        entries = tuple(
            self.scenes.get(entry, entry) if isinstance(entry, str) else self._source(entry)
            for entry in playlist.entries
        )
        return replace(playlist, entries=entries)

    def scene(self, scene: Scene) -> Scene:
        return replace(
            scene,
            zones=tuple(map(self.zone, scene.zones)),
            lights={
                key: replace(light, look=light.look and self._layer(light.look))
                for key, light in scene.lights.items()
            },
            layout_id=self.layouts.get(scene.layout_id or ""),
        )

    def zone(self, zone: Zone) -> Zone:
        return replace(zone, layers=tuple(filter(None, map(self._layer, zone.layers))))

    def _layer(self, layer: Layer) -> Layer | None:
        match layer.source:
            case EffectSource() as source:
                return replace(layer, source=self._source(source))
            case WebViewport() if layer.id in self._pages:
                return replace(layer, source=self._pages[layer.id])
            case WebViewport() as page:
                # Only a person may send the engine's browser into the network.
                self._miss("web page", page.origin, "A file never opens one. Add its layer again.")
                return None
        return layer

    def _miss(self, kind: str, name: str, reason: str) -> None:
        if (kind, name) not in self._missing:
            self._missing.add((kind, name))
            self._report.add(kind, tidy_name(name), "skip", reason)

    def _source(self, source: EffectSource) -> EffectSource:
        effect_id, controls = self.effects.get(source.effect_id, source.effect_id), source.controls
        if (palette := controls.get("palette")) and str(palette.value) in self._palettes:
            controls = controls | {"palette": ControlValue("enum", self._palettes[palette.value])}
        if (listing := self.catalog.listings.get(effect_id)) is None:
            reason = "Its file is missing. Looks that use it are dark until you add the file."
            self._miss("effect", effect_id, reason)
        elif not isinstance(listing, Rewritable):  # That may have changed since it was tuned.
            try:
                controls = accept_values(listing.controls, controls, effect_id)
            except CommandError as error:
                raise UnreadableError(str(error)) from None
            tunable = {c.id for c in listing.controls if c.widget in ("slider", "toggle")}
            if stray := source.control_bindings.keys() - tunable:
                raise UnreadableError(f"{effect_id} has no control {min(stray)!r} to bind")
        preset_id = source.preset_id and self.presets.get(source.preset_id, source.preset_id)
        return replace(source, effect_id=effect_id, controls=controls, preset_id=preset_id)
