"""One-line control declarations. Effects share the names speed, palette, scale and intensity."""

from ..color.palettes import PALETTES
from ..color.text import parse_color
from ..model.controls import Control, ControlValue, color_value


def slider(
    key: str, default: float, tooltip: str, low: float = 0.0, high: float = 1.0, step: float = 0.01
) -> Control:
    """Declare a number."""
    value = ControlValue("float", float(default))
    return Control(key, _label(key), "number", value, low, high, step, tooltip=tooltip)


def toggle(key: str, default: bool, tooltip: str) -> Control:
    """Declare a switch."""
    return Control(key, _label(key), "boolean", ControlValue("boolean", default), tooltip=tooltip)


def choice(key: str, default: str, options: tuple[str, ...], tooltip: str) -> Control:
    """Declare a choice from a list."""
    value = ControlValue("enum", default)
    return Control(key, _label(key), "combobox", value, labels=options, tooltip=tooltip)


def color(default: str, key: str = "color", tooltip: str = "The colour of the light") -> Control:
    """Declare a colour."""
    return Control(key, _label(key), "color", color_value(parse_color(default)), tooltip=tooltip)


def text(key: str, default: str, tooltip: str) -> Control:
    """Declare some words."""
    return Control(key, _label(key), "text", ControlValue("text", default), tooltip=tooltip)


def speed(default: float = 0.5) -> Control:
    """Declare that the effect moves. The engine applies the speed to the frame's time."""
    return slider("speed", default, "How fast it moves; 0 holds it still")


def scale(default: float = 0.5) -> Control:
    """Declare the size of the effect's shapes."""
    return slider("scale", default, "How large the shapes are")


def intensity(tooltip: str, default: float = 0.5) -> Control:
    """Declare how much happens."""
    return slider("intensity", default, tooltip)


def palette(default: str) -> Control:
    """Declare the effect's colours."""
    return choice("palette", default, tuple(PALETTES), "The colours to draw with")


def angle(default: float = 0) -> Control:
    """Declare a direction."""
    return slider("angle", default, "Direction in degrees; 0 is rightward, 90 downward", 0, 360, 1)


def _label(key: str) -> str:
    return key.replace("_", " ").capitalize()
