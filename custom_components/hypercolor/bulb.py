"""One adopted light: what it was last told, and whether someone else has switched it off."""

import math
from dataclasses import dataclass
from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN

DRIVER = "ha_light"
BLACK = [0, 0, 0]
# While its colour keeps changing, one bulb is told no more often than this.
BULB_INTERVAL = 1.0
FIRST_FADE = 0.4
_LONGEST_FADE = 10.0
_RESTORED = ("brightness", "color_mode", "effect", "color_temp_kelvin")
_COLORS = ("hs_color", "xy_color", "rgb_color", "rgbw_color", "rgbww_color")


@dataclass
class Bulb:
    """`before` is the state to put back on release; None until the bulb has been taken."""

    entity_id: str
    before: dict[str, Any] | None = None
    # Whether its last command was to be lit; None before the first.
    is_lit: bool | None = None
    is_left_off: bool = False

    def __post_init__(self) -> None:
        self.sent: list[int] | None = BLACK if self.is_lit is False else None
        self.sent_at = -math.inf
        self.is_busy = False
        self.awaits_our_off = False
        self.failure: str | None = None

    def take(self, hass: HomeAssistant) -> None:
        if self.before is None and (state := hass.states.get(self.entity_id)):
            kept = {key: state.attributes.get(key) for key in (*_RESTORED, *_COLORS)}
            attributes = {key: value for key, value in kept.items() if value is not None}
            self.before = {"state": state.state, "attributes": attributes}

    def notice(self, old: str | None, new: str | None) -> None:
        """Take a change of its state.

        Contexts cannot tell who acted: a change within seconds of our command carries ours.
        """
        if new == STATE_OFF and old != STATE_OFF:
            self.is_left_off |= bool(self.is_lit) and not self.awaits_our_off
            self.awaits_our_off = False
        # Someone wants light here again, or its power is back and it has lost its colour.
        is_back = new == STATE_ON and (self.is_left_off or old != STATE_OFF)
        if is_back and self.is_lit and not self.is_busy:
            self.is_left_off, self.sent = False, None

    def due_at(self, wanted: list[int]) -> float:
        """Return when it should next be told this colour. Going dark does not wait."""
        if self.is_busy or self.is_left_off or wanted == self.sent:
            return math.inf
        return -math.inf if wanted == BLACK and not self.failure else self.sent_at + BULB_INTERVAL

    def fade_s(self, now: float, round_s: float) -> float:
        """Fade until its next turn while the picture moves, and briefly for a lone change."""
        since = now - self.sent_at
        is_moving = self.is_lit and since < 1.5 * max(round_s, BULB_INTERVAL)
        return round(min(since, _LONGEST_FADE), 1) if is_moving else FIRST_FADE


def is_own_light(hass: HomeAssistant, entity_id: str, seen: frozenset[str] = frozenset()) -> bool:
    """Tell whether a light is Hypercolor's, or a group that holds one. It would drive itself."""
    if (entry := er.async_get(hass).async_get(entity_id)) and entry.platform == DOMAIN:
        return True
    state = hass.states.get(entity_id)
    members = set(state.attributes.get(ATTR_ENTITY_ID) or ()) - seen if state else set()
    return any(is_own_light(hass, member, seen | members) for member in members)


def why_not_drivable(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return why a light cannot be given colours now."""
    if is_own_light(hass, entity_id):
        return f"{entity_id} is or holds one of Hypercolor's own lights"
    if (state := hass.states.get(entity_id)) is None:
        return f"Home Assistant has no {entity_id}"
    return None if state.state in (STATE_ON, STATE_OFF) else f"{entity_id} is {state.state}"
