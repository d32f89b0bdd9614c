"""Joins a file's devices, library and scenes to those that are here. What is showing stays."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from ...effects.look_names import RESERVED_NAMES
from ...effects.presets import all_presets
from ...effects.registry import Catalog
from ...imports.bundle import Bundle, suffixed
from ...imports.own import OWN, look_id
from ...model.arrangements import with_layout
from ...model.errors import ConflictError, Json
from ...model.library import MAX_FORMULAS
from ...model.scenes import DEFAULT_SCENE_ID, without
from ...model.state import MAX_SCENES, State
from ..layouts import MAX_LAYOUTS
from ..library import MAX_PALETTES, MAX_PRESETS
from ..playlists import MAX_PLAYLISTS
from .adoption import Adopter
from .looks import Relinker, showing_parts, with_ids
from .report import KEPT, Report
from .settings import with_settings


class _Thing(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class _Palette(msgspec.Struct, frozen=True):
    id: str
    name: str
    colors: str


class _Shelf(NamedTuple):
    """One kind of thing: the file's, those that are here, and the names that neither may have."""

    kind: str
    theirs: Mapping[str, _Thing]
    ours: Mapping[str, Any]
    most: int
    reserved: frozenset[str] = frozenset()


class Merger:
    """Plans everything of one file but its shapes."""

    def __init__(
        self, bundle: Bundle, state: State, catalog: Catalog, choices: Json, report: Report
    ) -> None:
        self._bundle, self._state, self._catalog = bundle, state, catalog
        self._choices, self._report = choices, report
        self._showing = showing_parts(state)

    def merged(self) -> State:
        """Return the new state, and report on each thing."""
        incoming = self._with_devices()
        library, here = incoming.library, self._state.library
        palettes, palette_names = self._merge(
            _Shelf("palette", _palettes(library.palettes), _palettes(here.palettes), MAX_PALETTES)
        )
        relinker = Relinker(self._state, palette_names, self._report)
        formulas, relinker.effects = self._merge(
            _Shelf(
                "effect",
                self._formulas(incoming),
                here.formulas,
                MAX_FORMULAS,
                self._taken(here.formulas),
            ),
            relinker.formula,
        )
        colors = {each.name: each.colors for each in palettes.values()}
        here = replace(here, palettes=colors, formulas=formulas)
        relinker.catalog = self._catalog = self._catalog.with_library(here)
        presets, relinker.presets = self._merge(
            _Shelf("preset", library.presets, here.presets, MAX_PRESETS, self._taken(here.presets)),
            relinker.preset,
        )
        layouts, relinker.layouts = self._merge(
            _Shelf(
                "layout",
                without(incoming.layouts, incoming.layout_id),
                self._state.layouts,
                MAX_LAYOUTS,
            )
        )
        relinker.layouts[incoming.layout_id] = self._state.layout_id
        default = self._state.scenes[DEFAULT_SCENE_ID]
        # An export of this very engine brings the showing look, which is here already.
        theirs = {
            scene.id: scene
            for scene in incoming.named_scenes
            if scene.id != look_id(default) or relinker.scene(scene).zones != default.zones
        }
        scenes, relinker.scenes = self._merge(
            _Shelf("scene", theirs, self._state.scenes, MAX_SCENES, frozenset({"default"})),
            relinker.scene,
        )
        playlists, _ = self._merge(
            _Shelf("playlist", library.playlists, here.playlists, MAX_PLAYLISTS), relinker.playlist
        )
        here = replace(here, presets=presets, playlists=playlists)
        state = replace(self._state, library=here, scenes=scenes, layouts=layouts)
        if self._bundle.format == OWN:
            state = with_settings(state, incoming, relinker, self._choices, self._report)
        return state

    def _with_devices(self) -> State:
        """Adopt the devices, and return the file's state with the IDs that things have here."""
        incoming = self._bundle.state
        if self._state.layout_id in incoming.layouts and self._bundle.format == OWN:
            incoming = with_layout(incoming, self._state.layout_id)
        adopter = Adopter(self._state, self._choices, self._report)
        adopter.adopt(list(incoming.devices.values()))
        self._state = adopter.state
        for key in incoming.devices.keys() - adopter.ids.keys():
            incoming = incoming.without_device(key)
        return with_ids(incoming, adopter.ids | self._assets(incoming))

    def _assets(self, incoming: State) -> dict[str, str]:
        """An export names its assets and does not hold them, so they are found by ID or name."""
        here, ids = self._state.assets, {}
        named = {asset.name.casefold(): asset for asset in here.values()}
        for asset in incoming.assets.values():
            if twin := here.get(asset.id) or named.get(asset.name.casefold()):
                ids[asset.id] = twin.id
                self._report.add("asset", asset.name, "same")
            else:
                reason = "It is missing. Add it under this name, then import again and replace."
                self._report.add("asset", asset.name, "skip", reason)
        return ids

    def _formulas(self, incoming: State) -> dict[str, _Thing]:
        usable: dict[str, _Thing] = {}
        for key, formula in incoming.library.formulas.items():
            if key in self._catalog.listings and key not in self._state.library.formulas:
                self._report.add(
                    "effect", formula.name, "skip", f"Another effect has its ID, {key}."
                )
            else:
                usable[key] = formula
        return usable

    def _taken(self, own: Mapping[str, object]) -> frozenset[str]:
        """Effects and presets share the lights' effect list."""
        looks: list[_Thing] = [
            *self._catalog,
            *all_presets(self._catalog, self._state.library).values(),
        ]
        names = [name for each in looks if each.id not in own for name in (each.name, each.id)]
        return frozenset(name.casefold() for name in (*names, *RESERVED_NAMES))

    def _merge(
        self, shelf: _Shelf, relinked: Callable[[Any], Any] = lambda thing: thing
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """Return what will be here, and the ID here of each of the file's things."""
        merged, ids = dict(shelf.ours), {}
        named = {t.name.casefold(): t for key, t in shelf.ours.items() if key not in shelf.theirs}
        # What an earlier import brought may since have been given another thing's name.
        brought = (shelf.ours[key] for key in shelf.ours.keys() & shelf.theirs.keys())
        taken = shelf.reserved | {each.name.casefold() for each in brought}
        for key, thing in shelf.theirs.items():
            new = relinked(thing)
            if new.name.casefold() in taken and key not in shelf.ours:
                new = replace(new, name=suffixed(new.name, "(imported)"))
            old = shelf.ours.get(key) or named.pop(new.name.casefold(), None)
            new = replace(new, id=old.id, name=old.name) if old else new
            ids[key], remark = new.id, self._bundle.remarks.get(key, "")
            more: Json = {"colors": new.colors.split()} if isinstance(new, _Palette) else {}
            if old == new:
                self._report.add(shelf.kind, new.name, "same", **more)
            elif old and not self._choices.get("overwrite"):
                self._report.add(shelf.kind, new.name, "keep", KEPT, **more)
            elif old and (shelf.kind, old.id) in self._showing:
                self._report.add(shelf.kind, new.name, "keep", f"It is in use now. {KEPT}", **more)
            else:
                merged[new.id] = new
                self._report.add(shelf.kind, new.name, "replace" if old else "add", remark, **more)
        if len(merged) > max(shelf.most, len(shelf.ours)):
            raise ConflictError(
                f"it would make {len(merged)} {shelf.kind}s, of at most {shelf.most}"
            )
        return merged, ids


def _palettes(palettes: dict[str, str]) -> dict[str, _Palette]:
    return {name: _Palette(name, name, colors) for name, colors in palettes.items()}
