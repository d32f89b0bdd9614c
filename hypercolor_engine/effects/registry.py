"""Finds the built-in effects and faces, and the user's own faces."""

import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec import structs

from ..color.palettes import PALETTES
from ..model.library import Library
from ..model.scenes import Layer
from ..model.selectors import by_name
from . import catalog
from .definition import Effect, Listing
from .face import Face, load_face

_FACES = Path(__file__).with_name("faces")


@dataclass(frozen=True)
class Catalog:
    """Every effect and face, in listing order, and why any of the user's files was left out."""

    listings: dict[str, Listing]
    skipped: dict[str, str]

    def __iter__(self) -> Iterator[Listing]:
        return iter(self.listings.values())

    def __len__(self) -> int:
        return len(self.listings)

    def listing(self, layer: Layer | None) -> Listing | None:
        return self.listings.get(layer.effect.effect_id) if layer else None

    def effect(self, layer: Layer | None) -> Effect | None:
        return listing if isinstance(listing := self.listing(layer), Effect) else None

    def face(self, layer: Layer | None) -> Face | None:
        return listing if isinstance(listing := self.listing(layer), Face) else None

    def with_library(self, library: Library) -> "Catalog":
        """Return the catalog as the user sees it, with what they have added."""
        if not library.palettes:
            return self
        palettes = PALETTES | library.palettes
        listings = {key: _with_palettes(each, palettes) for key, each in self.listings.items()}
        return replace(self, listings=listings)


def _with_palettes(listing: Listing, palettes: dict[str, str]) -> Listing:
    if not isinstance(listing, Effect):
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


def scan(user_folder: Path) -> Catalog:
    """Return the catalog, with the faces that are now in the user's folder."""
    listings = {listing.id: listing for listing in built_in()}
    skipped = {}
    for path in sorted(user_folder.glob("[!.]*")):
        try:
            face = _load_user_face(path, listings)
        except (OSError, ValueError) as error:
            skipped[path.name] = str(error)
        else:
            listings[face.id] = face
    return Catalog({entry.id: entry for entry in sorted(listings.values(), key=by_name)}, skipped)


def _load_user_face(path: Path, known: dict[str, Listing]) -> Face:
    if path.suffix.lower() not in (".html", ".htm") or not path.is_file():
        raise ValueError("only .html faces are read from this folder")
    face = load_face(path)
    # A twin would make a name that automations already use ambiguous.
    for other in known.values():
        if other.id == face.id or other.name.casefold() == face.name.casefold():
            raise ValueError(f"{other.name!r} already has this file name or title; change it")
    return face
