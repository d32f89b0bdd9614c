"""A SignalRGB component: a fan, a strip or any other part that plugs into a controller."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from ..model.errors import Json
from ..model.layout import MAX_DEVICE_LEDS
from ..model.schema import tidy_name
from .bundle import Bundle, Hints, Outline, UnreadableError, by_wire
from .documents import typed

type _Led = Annotated[int, Meta(ge=0, le=MAX_DEVICE_LEDS)]


class _Component(Struct):
    ledcoordinates: list[tuple[float, float]]
    ledmapping: list[_Led] = []
    ledcount: _Led | None = None
    displayname: str | None = None
    productname: str | None = None


def read(document: Json, hints: Hints) -> Bundle:
    """Read coordinates, each of which belongs to the LED at the same place in the mapping."""
    given = typed(document, _Component)
    points = np.array(given.ledcoordinates, np.float64).reshape(-1, 2)
    leds = np.array(given.ledmapping or range(len(points)), np.intp)
    if len(leds) != len(points):
        raise UnreadableError(f"LedMapping has {len(leds)} LEDs, and LedCoordinates {len(points)}")
    notes, count = [], given.ledcount or len(leds)
    if count != len(leds):
        notes.append(f"LedCount says {count}, but the file lists {len(leds)} LEDs.")
    elif np.array_equal(np.sort(leds), np.arange(1, count + 1)):
        leds = leds - 1
        notes.append("Its LedMapping counts from 1, so 1 is taken to be the first LED.")
    name = tidy_name(given.displayname or given.productname or "") or hints.name
    bundle = Bundle(
        "signalrgb", "SignalRGB component", [Outline(name, by_wire(leds, points), notes)]
    )
    if document.get("image") or document.get("imageurl"):
        bundle.omit("picture", name, "Only the positions of the LEDs are read.")
    return bundle
