"""What one light is asked to do, and which light that is."""

from dataclasses import dataclass

from ..color.spaces import MAX_KELVIN, MIN_KELVIN, from_kelvin, from_rgbw
from ..effects.look_names import FOLLOW_SCENE, NO_EFFECT
from ..model import schema
from ..model.errors import BadArgumentError, Json
from ..model.scenes import Tone
from ..model.schema import optional
from ..model.state import State
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    LOOK_HELP,
    TRANSITION_S,
    read_color,
    select_device,
    select_zone,
)
from .light_view import Light

WHICH_LIGHT = {
    optional("device", f"The device, {BY_NAME}; leave it out for all lights"): schema.TEXT,
    optional("zone", f"A zone of the active scene in place of a device, {BY_NAME}"): schema.TEXT,
}
LIGHT = {
    **WHICH_LIGHT,
    optional("on", "Switch it on or off; a colour or an effect switches it on"): schema.BOOLEAN,
    optional("brightness", "The level in percent"): schema.number(0, 100),
    optional("color", COLOR_HELP): schema.TEXT,
    optional("kelvin", "A white, by its temperature"): schema.integer(MIN_KELVIN, MAX_KELVIN),
    optional("rgbw", "A colour as [red, green, blue, white]"): schema.list_of(
        schema.integer(0, 255), 4, fewest=4
    ),
    optional(
        "effect",
        f"{LOOK_HELP}, '{NO_EFFECT}', for all lights a saved scene, "
        f"or for a device '{FOLLOW_SCENE}'",
    ): schema.TEXT,
    **CONTROLS,
    **TRANSITION_S,
}


@dataclass(frozen=True)
class Request:
    """What one light is asked to do."""

    device: str | None = None
    zone: str | None = None
    on: bool | None = None
    brightness: float | None = None
    color: str | None = None
    kelvin: int | None = None
    rgbw: list[int] | None = None
    effect: str | None = None
    controls: Json | None = None
    transition_s: float = 0.0

    def tone(self) -> Tone | None:
        if sum(each is not None for each in (self.color, self.kelvin, self.rgbw)) > 1:
            blamed = "rgbw" if self.rgbw else "kelvin"
            raise BadArgumentError(blamed, "give only one of color, kelvin and rgbw")
        if self.rgbw:
            red, green, blue, white = self.rgbw
            return Tone(from_rgbw(*self.rgbw), rgbw=(red, green, blue, white))
        if self.kelvin:
            return Tone(from_kelvin(self.kelvin), self.kelvin)
        return None if self.color is None else Tone(read_color(self.color))

    @property
    def has_tone(self) -> bool:
        return self.color is not None or self.kelvin is not None or self.rgbw is not None

    @property
    def switch(self) -> bool | None:
        return True if self.on is None and (self.has_tone or self.effect is not None) else self.on

    @property
    def is_restore(self) -> bool:
        """Home Assistant restores a snapshot with an effect and a colour in one call."""
        return self.effect is not None and self.has_tone

    @property
    def is_daylight_drift(self) -> bool:
        """Adaptive Lighting steers the white all day, and must not cancel a chosen effect."""
        return self.kelvin is not None and self.transition_s > 0 and self.effect is None

    @property
    def follows_scene(self) -> bool:
        return (self.effect or "").strip().casefold() == FOLLOW_SCENE.casefold()

    def without_off(self) -> "Request":
        unchanged = Request(self.device, self.zone, transition_s=self.transition_s)
        return unchanged if self.on is False else self

    def level(self, present: float) -> float:
        if self.brightness is not None:
            return self.brightness / 100
        return 1.0 if self.switch and not present else present


def select_light(state: State, device: str | None = None, zone: str | None = None) -> Light:
    """Return the light that WHICH_LIGHT names."""
    return target_of(state, Request(device, zone))


def target_of(state: State, request: Request) -> Light:
    """Return the device or zone that is asked, or None for the master light."""
    if request.device is not None:
        if request.zone is not None:
            raise BadArgumentError("zone", "give either device or zone, not both")
        return select_device(state, request.device)
    if request.follows_scene:
        raise BadArgumentError("effect", "only a device can follow the scene")
    return None if request.zone is None else select_zone(state, request.zone)
