"""LedFx's effects as ours of the same kind, and its CSS gradients as palettes."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import Struct

from ..color.palettes import PALETTES
from ..color.spaces import Rgb
from ..color.text import parse_color
from ..effects.registry import built_in
from ..model.controls import ControlValue, Values, color_value
from ..model.scenes import SOLID_COLOR, EffectSource
from .bundle import Bundle, Names, suffixed
from .gradients import palette_of

# Our effect, and those of LedFx that are of its kind.
_KINDS = {
    "bass_blaze": "fire flame2d",
    "beat_chase": "marching",
    "beat_sweep": "bar multiBar",
    "color_cycle": "fade",
    "dance_floor": "blocks block_reflections",
    "digital_rain": "digitalrain2d",
    "game_of_life": "game_of_life",
    "gradient": "gradient",
    "lava_lamp": "lava_lamp",
    "lounge": "melt melt_and_sparkle crawler",
    "marble": "soap2d",
    "melody_blooms": "rain pitchSpectrum",
    "metronome": "scan scan_and_flare scan_multi",
    "nebula": "noise2d smoke2d",
    "plasma": "plasma2d plasmawled",
    "rainbow": "rainbow",
    "ripples": "water",
    "slipstream": "scroll scroll_plus",
    SOLID_COLOR: "singleColor",
    "spectrum": "spectrum bands bands_matrix equalizer equalizer2d wavelength",
    "spotlights": "spotlight",
    "subwoofer": "concentric",
    "throb": "strobe real_strobe magnitude",
    "trio": "energy energy2",
    "vu_meter": "vumeter power blade_power_plus",
    "waterfall": "waterfall2d",
    "waveform": "bleep",
}
COUNTERPARTS = {theirs: ours for ours, kinds in _KINDS.items() for theirs in kinds.split()}
_BANDS = (("color_lows", "color_low"), ("color_mids", "color_mid"), ("color_high",))
_STOP = re.compile(r"(#[0-9a-f]++|rgba?\([^()]*+\)|\b[a-z]++)\s++([0-9]{1,3}(?:\.[0-9]++)?)%")
# Past this, a look takes its effect's own palette, so that the library keeps some room.
_MOST_PALETTES = 128
_LONGEST_GRADIENT = 4000


class Effect(Struct):
    """An effect as a virtual or a scene holds it. Older scenes have no action."""

    type: str = ""
    config: dict[str, Any] = {}
    action: str | None = None
    # A preset's key, which a scene may give in place of the config.
    preset: str | None = None

    @property
    def is_shown(self) -> bool:
        return bool(self.type) and self.action in (None, "activate")

    @property
    def is_blackout(self) -> bool:
        return self.action in ("stop", "forceblack")


class Looks:
    """Converts effects, and gathers the palettes that they need."""

    def __init__(self, bundle: Bundle, gradients: dict[str, str], colors: dict[str, str]) -> None:
        self.palettes: dict[str, str] = {}
        self._named: dict[str, str] = {}
        self._gradients, self._colors, self._names = gradients, colors, Names()
        for name in PALETTES:
            self._names.take(name, "")
        self._palette_of, self._color = cache(self._read_gradient), cache(self._read_color)
        for name, text in gradients.items():
            if palette := self._palette_of(text):
                self._add(name, palette)
            else:
                bundle.omit("palette", name, "It is not a CSS gradient with positions.")

    def source(self, effect: Effect, owner: str) -> EffectSource | None:
        """Return our effect in the same colours. A palette without a name takes its owner's."""
        if (effect_id := COUNTERPARTS.get(effect.type)) is None:
            return None
        texts = {key: value for key, value in effect.config.items() if isinstance(value, str)}
        values: Values = {}
        if "palette" in _controls(effect_id) and (name := self._palette(texts, owner)):
            values["palette"] = ControlValue("enum", name)
        if "color" in _controls(effect_id) and (color := self._color(texts.get("color", ""))):
            values["color"] = color_value(color)
        return EffectSource(effect_id, values)

    def _palette(self, texts: dict[str, str], owner: str) -> str | None:
        bands = [self._color(next((texts[k] for k in keys if k in texts), "")) for keys in _BANDS]
        gradient = texts.get("gradient", "")
        if all(bands):
            palette = palette_of([(at / 2, color) for at, color in enumerate(bands) if color])
        elif gradient in PALETTES and gradient not in self._gradients:
            return gradient
        else:
            palette = self._palette_of(self._gradients.get(gradient, gradient))
        if not palette or (palette not in self._named and len(self.palettes) >= _MOST_PALETTES):
            return None
        return self._named.get(palette) or self._add(suffixed(owner, "colours"), palette)

    def _add(self, wanted: str, palette: str) -> str:
        name = self._names.take(wanted, "Gradient")
        self.palettes[name] = palette
        self._named.setdefault(palette, name)
        return name

    def _read_gradient(self, text: str) -> str:
        if "gradient(" not in (text := text[:_LONGEST_GRADIENT].lower()):
            return palette_of([(0, color)]) if (color := self._color(text)) else ""
        stops = [(float(place) / 100, self._color(color)) for color, place in _STOP.findall(text)]
        known = [(place, color) for place, color in stops if color]
        return palette_of(known) if known and len(known) == len(stops) else ""

    def _read_color(self, text: str) -> Rgb | None:
        text = self._colors.get(text, text)[:100].strip()
        opaque = re.sub(r"(?i)^rgba(\(.*),[^,]*\)$", r"rgb\1)", text)
        with suppress(ValueError):
            return parse_color(opaque[:7] if opaque.startswith("#") else opaque)
        return None


@cache
def _controls(effect_id: str) -> set[str]:
    return {control.id for each in built_in() if each.id == effect_id for control in each.controls}
