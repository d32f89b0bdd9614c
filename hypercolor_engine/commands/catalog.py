"""Commands that read the catalog of effects."""

from msgspec import to_builtins

from ..effects.definition import CATEGORIES, Listing
from ..engine import Engine
from ..model import schema
from ..model.controls import Control
from ..model.errors import Json
from ..model.schema import optional
from .table import command


def effect_summary(listing: Listing) -> Json:
    """Describe an effect without its controls."""
    return {
        "id": listing.id,
        "name": listing.name,
        "description": listing.description,
        "category": listing.category,
        "audio_reactive": listing.audio_reactive,
        "tags": list(listing.tags),
    } | ({"unavailable": listing.unavailable} if listing.unavailable else {})


def effect_details(listing: Listing) -> Json:
    """Describe an effect with its controls."""
    controls = [
        _control_summary(each) | ({"control_type": "asset"} if each.id in listing.assets else {})
        for each in listing.controls
    ]
    return effect_summary(listing) | {"controls": controls}


def _control_summary(control: Control) -> Json:
    keys = ("id", "name", "kind", "min", "max", "step", "tooltip")
    return {key: getattr(control, key) for key in keys} | {
        "default": to_builtins(control.default_value),
        "options": list(control.labels),
    }


@command(
    "List effects",
    {
        optional("category", "Only this category"): schema.one_of(*CATEGORIES),
        optional("audio_reactive", "Only those that do, or do not, follow sound"): schema.BOOLEAN,
        optional("query", "A word to find in the name, description or tags"): schema.TEXT,
        optional("limit", "How many to return", 20): schema.integer(1, 100),
        optional("offset", "How many to skip", 0): schema.integer(0),
    },
    role="read",
    mcp="core",
)
async def list_effects(
    engine: Engine,
    limit: int,
    offset: int,
    category: str | None = None,
    audio_reactive: bool | None = None,
    query: str = "",
) -> Json:
    """Search the effects and display faces, and see each one's controls."""
    wanted = query.strip().casefold()
    matches = [
        each
        for each in engine.catalog
        if category in (None, each.category)
        and audio_reactive in (None, each.audio_reactive)
        and any(wanted in text.casefold() for text in (each.name, each.description, *each.tags))
    ]
    return {
        "effects": [effect_details(each) for each in matches[offset : offset + limit]],
        "total": len(matches),
        "has_more": offset + limit < len(matches),
        "limit": limit,
        "offset": offset,
    }


@command("Rescan effects", mcp=None)
async def rescan_effects(engine: Engine) -> Json:
    """Read the data folder's `effects` folder again, and say why any file was left out."""
    before = engine.catalog.listings.keys()
    await engine.rescan()
    after = engine.catalog.listings.keys()
    return {
        "total": len(after),
        "added": sorted(after - before),
        "removed": sorted(before - after),
        "skipped": [{"file": name, "reason": why} for name, why in engine.catalog.skipped.items()],
    }
