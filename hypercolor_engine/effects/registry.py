"""Finds the built-in effects and faces, and the user's own."""

import pkgutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec import structs

from ..color.palettes import COVER_ART, PALETTES
from ..model.library import Library
from ..model.scenes import Layer
from ..model.selectors import by_name
from . import catalog
from .definition import Effect, Listing
from .face import Face, load_face
from .faces.template import TemplateFace
from .formulas.effect import formula_effect
from .look_names import RESERVED_NAMES
from .pages.files import SUFFIXES, PageFiles
from .pages.listings import Scripted
from .python.files import UNREAD, PythonFiles
from .python.host import PythonEffect

_FACES = Path(__file__).with_name("faces")


@dataclass(frozen=True)
class Catalog:
    """Every effect and face, in listing order, and why any of the user's files was left out."""

    listings: dict[str, Listing]
    skipped: dict[str, str]
    # The name of the user's file that an ID came from.
    files: dict[str, str] = field(default_factory=dict)
    cover: str = PALETTES[COVER_ART]
    # Effects in the cover's colours, made on first use so that a new song disturbs no other.
    _covered: dict[str, Effect] = field(default_factory=dict, init=False, compare=False)

    def __iter__(self) -> Iterator[Listing]:
        return iter(self.listings.values())

    def __len__(self) -> int:
        return len(self.listings)

    def listing(self, layer: Layer | None) -> Listing | None:
        return self.listings.get(layer.effect.effect_id) if layer else None

    def effect(self, layer: Layer | None) -> Effect | None:
        if not layer or not isinstance(effect := self.listing(layer), Effect):
            return None
        if not effect.uses_cover_art(layer.effect.controls):
            return effect
        if effect.id not in self._covered:
            palettes = {**effect.palettes, COVER_ART: self.cover}
            self._covered[effect.id] = replace(effect, palettes=palettes)
        return self._covered[effect.id]

    def face(self, layer: Layer | None) -> Face | None:
        return listing if isinstance(listing := self.listing(layer), Face) else None

    @property
    def switched_off(self) -> dict[str, str]:
        """Why any Python effect has stopped, by its file's name."""
        return {
            name: each.host.fault
            for key, name in self.files.items()
            if isinstance(each := self.listings[key], PythonEffect) and each.host.fault
        }

    @property
    def page_troubles(self) -> Iterator[str]:
        """Say why pages cannot be shown, and what those that go on have got wrong."""
        held_up = defaultdict(list)
        for key, name in self.files.items():
            if isinstance(each := self.listings[key], Scripted):
                if each.obstacle:
                    held_up[each.obstacle].append(f"effects/{name}")
                elif each.unavailable or each.page.complaint:
                    yield f"effects/{name}: {each.unavailable or each.page.complaint}"
        yield from (f"{', '.join(names)}: {why}" for why, names in held_up.items())

    @property
    def has_unread_files(self) -> bool:
        return UNREAD in self.skipped.values()

    def with_cover(self, colors: str) -> "Catalog":
        """Return the catalog with these colours as the palette "Cover Art"."""
        return self if colors == self.cover else replace(self, cover=colors)

    def with_library(self, library: Library, before: "Catalog | None" = None) -> "Catalog":
        """Return the catalog as the user sees it, with what they have added.

        An effect that is as it was `before` stays the same object, so its layers carry on.
        """
        formulas = {key: formula_effect(each) for key, each in library.formulas.items()}
        clashes = {
            key: clash
            for key in self.files
            if (clash := clash_of(self.listings[key], formulas.values()))
        }
        palettes = PALETTES | library.palettes
        listings = {}
        for each in sorted((self.listings | formulas).values(), key=by_name):
            if each.id in formulas or each.id not in clashes:
                new = _with_palettes(each, palettes) if library.palettes else each
                old = before.listings.get(each.id) if before else None
                listings[each.id] = old if old and old == new else new
        return Catalog(
            listings,
            self.skipped | {self.files[key]: clash for key, clash in clashes.items()},
            {key: name for key, name in self.files.items() if key not in clashes},
            (before or self).cover,
        )


def _with_palettes(listing: Listing, palettes: dict[str, str]) -> Listing:
    if not (isinstance(listing, Effect) and listing.shares_controls):
        return listing
    if all(each.id != "palette" for each in listing.controls):
        return listing
    controls = tuple(
        structs.replace(control, labels=tuple(palettes)) if control.id == "palette" else control
        for control in listing.controls
    )
    return replace(listing, controls=controls, palettes=palettes)


@cache
def built_in() -> tuple[Listing, ...]:
    """Return the effects and faces that ship with the engine."""
    effects = [
        getattr(import_module(f"{catalog.__name__}.{module.name}"), module.name)
        for module in pkgutil.iter_modules(catalog.__path__)
    ]
    return (*effects, *map(load_face, _FACES.glob("*.html")))


def scan(
    user_folder: Path,
    python: PythonFiles | None = None,
    pages: PageFiles | None = None,
    *,
    may_run: bool = False,
) -> Catalog:
    """Return the catalog, with the faces and effects that are now in the user's folder.

    Unless it `may_run` them, Python files that are new or changed are left unread.
    """
    listings = {listing.id: listing for listing in built_in()}
    paths = [path for path in sorted(user_folder.glob("[!.]*")) if path.name != "__pycache__"]
    code = [path for path in paths if path.suffix.lower() == ".py" and path.is_file()]
    html = [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
    read: dict[Path, Listing | str] = (pages or PageFiles()).read(html)
    read.update(python.read(code, may_run=may_run) if python else {})
    skipped, files = {}, {}
    for path in paths:
        found = read.get(path, "only .html pages and .py effects are read from this folder")
        if isinstance(found, str):
            skipped[path.name] = found
        elif clash := clash_of(found := set_apart(found), listings.values()):
            skipped[path.name] = clash
        else:
            listings[found.id], files[found.id] = found, path.name
    ordered = {entry.id: entry for entry in sorted(listings.values(), key=by_name)}
    return Catalog(ordered, skipped, files)


def set_apart(listing: Listing) -> Listing:
    """Rename a page that has a built-in name or ID, so that it needs no editing."""
    if isinstance(listing, TemplateFace) and _is_namesake(listing):
        return replace(listing, name=f"{listing.name} (own)")
    if not isinstance(listing, Scripted):
        return listing
    presets = (name for each in built_in() if isinstance(each, Effect) for name in each.presets)
    is_taken = listing.name.casefold() in map(str.casefold, (*RESERVED_NAMES, *presets))
    if is_taken or clash_of(listing, built_in()):
        return replace(listing, id=f"{listing.id}-page", name=f"{listing.name} (page)")
    return listing


def _is_namesake(face: Face) -> bool:
    """Tell whether a user's face has only its title in common with a built-in listing."""
    is_new = all(each.id != face.id for each in built_in())
    return is_new and clash_of(face, built_in()) is not None


def clash_of(new: Listing, known: Iterable[Listing]) -> str | None:
    """Tell of a twin, which would make a name that automations already use ambiguous."""
    for other in known:
        if other.id == new.id or other.name.casefold() == new.name.casefold():
            is_html = isinstance(new, Face | Scripted)
            what = "file name or title" if is_html else "name or function name"
            return f"{other.name!r} already has this {what}; change it"
    return None
