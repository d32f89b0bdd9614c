"""Arguments that several commands share, and how they become model values."""

from ..color.spaces import Rgb
from ..color.text import parse_color
from ..effects.definition import Effect, Listing
from ..engine import Engine
from ..model import schema
from ..model.controls import Values, accept_values, read_bare
from ..model.errors import BadArgumentError, Json
from ..model.schema import optional, required
from ..model.selectors import select

LONGEST_FADE_S = 6553

BY_NAME = "by ID, name or part of a name"
COLOR_HELP = "A CSS name, #rrggbb, rgb(r, g, b), hsl(h, s%, l%), or words such as 'deep ocean blue'"
DEVICE = {required("device", f"The device, {BY_NAME}"): schema.TEXT}
CONTROLS = {
    optional(
        "controls", 'Plain values by control ID, such as {"speed": 0.3}; see list_effects'
    ): schema.FREE_OBJECT
}
TRANSITION_S = {optional("transition_s", "Seconds to fade for"): schema.number(0, LONGEST_FADE_S)}


def read_color(text: str) -> Rgb:
    """Return the colour that the `color` argument names."""
    try:
        return parse_color(text)
    except ValueError as error:
        raise BadArgumentError("color", str(error)) from None


def read_controls(listing: Listing, controls: Json | None) -> Values:
    """Return the overrides that the `controls` argument gives."""
    return accept_values(listing.controls, read_bare(controls or {}, "controls"), "controls")


def select_effect(engine: Engine, query: str, parameter: str) -> Effect:
    """Find an effect for LEDs."""
    listing = select(engine.catalog, query, parameter)
    if not isinstance(listing, Effect):
        reason = f"{listing.name!r} is a face for a display; show it with set_display_face"
        raise BadArgumentError(parameter, reason)
    return listing
