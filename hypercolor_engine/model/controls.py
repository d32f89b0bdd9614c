"""An effect's controls, and the typed values that they take."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from ..color.text import parse_color
from .errors import BadArgumentError
from .schema import MAX_TEXT_LENGTH, is_number, unquoted

type ValueKind = Literal["float", "integer", "boolean", "text", "enum", "color", "rect", "gradient"]
type ControlKind = Literal[
    "number", "hue", "area", "boolean", "combobox", "color", "text", "sensor", "rect"
]

_RECT_KEYS = ("x", "y", "width", "height")
_SMALLEST_RECT_EDGE = 0.02
_WIDGETS = {
    "number": "slider",
    "hue": "slider",
    "area": "slider",
    "boolean": "toggle",
    "combobox": "dropdown",
    "color": "color_picker",
    "text": "text_input",
    "sensor": "text_input",
    "rect": "rect",
}


class ControlValue(Struct, frozen=True):
    """A value together with its type."""

    kind: ValueKind
    value: Any

    def __post_init__(self) -> None:
        if not _SHAPES[self.kind](self.value):
            raise ValueError(f"not a value of kind {self.kind}")


type Values = dict[str, ControlValue]


class Control(Struct, frozen=True):
    """The definition of one setting of an effect."""

    id: str
    name: str
    kind: ControlKind
    default_value: ControlValue
    min: float | None = None
    max: float | None = None
    step: float | None = None
    labels: tuple[str, ...] = ()
    group: str | None = None
    tooltip: str | None = None

    @property
    def widget(self) -> str:
        return _WIDGETS[self.kind]

    def accept(self, given: ControlValue) -> ControlValue:
        """Return the value as this control stores it, or raise ValueError with the reason."""
        is_text = given.kind in ("text", "enum")
        match self.widget:
            case "slider" if given.kind in ("float", "integer", "boolean"):
                return ControlValue("float", self._snapped(float(given.value)))
            case "toggle" | "color_picker" if given.kind == self.kind:
                return given
            case "color_picker" if is_text:
                return color_value(parse_color(given.value))
            case "dropdown" if is_text:
                return ControlValue("enum", self._option(given.value))
            case "text_input" if is_text:
                return ControlValue("text", given.value)
            case "rect" if given.kind == "rect":
                return ControlValue("rect", _inside_unit_square(given.value))
        meant = unquoted(given.value)
        fix = f'; send JSON without quotes around it, as in "{self.id}": {meant}' if meant else ""
        raise ValueError(f"a {self.kind} control cannot take a value of kind {given.kind}{fix}")

    def _snapped(self, value: float) -> float:
        value = self._clamped(value)
        if self.step:
            value = self._clamped(round(round(value / self.step) * self.step, 10))
        return float(value)

    def _clamped(self, value: float) -> float:
        value = value if self.min is None else max(value, self.min)
        return value if self.max is None else min(value, self.max)

    def _option(self, text: str) -> str:
        for label in self.labels:
            if label.casefold() == text.casefold():
                return label
        raise ValueError(f"{text!r} is not one of: {', '.join(self.labels)}")


def color_value(color: Sequence[float]) -> ControlValue:
    """Return an opaque colour as a control value."""
    return ControlValue("color", [*color[:3], 1.0])


def accept_values(controls: Sequence[Control], given: Values, parameter: str) -> Values:
    """Pass each value through its control. One refusal refuses them all."""
    by_id = {control.id.casefold(): control for control in controls}
    accepted = {}
    for key, value in given.items():
        if (control := by_id.get(key.casefold())) is None:
            known = ", ".join(control.id for control in controls) or "none"
            raise BadArgumentError(parameter, f"no control {key!r}; the controls are: {known}")
        try:
            accepted[control.id] = control.accept(value)
        except ValueError as error:
            raise BadArgumentError(parameter, f"control {control.id!r}: {error}") from None
    return accepted


def read_bare(given: Mapping[str, Any], parameter: str) -> Values:
    """Give plain JSON values their types."""
    values = {}
    for key, value in given.items():
        if (kind := next((kind for kind in _BARE_KINDS if _SHAPES[kind](value)), None)) is None:
            raise BadArgumentError(
                parameter,
                f"control {key!r} takes a plain number, boolean or string, "
                "[r, g, b, a] from 0 to 1, or {x, y, width, height}",
            )
        values[key] = ControlValue(kind, value)
    return values


def read_typed(given: Mapping[str, Any], parameter: str) -> Values:
    """Check values that are written as {"kind": ..., "value": ...}."""
    values = {}
    for key, entry in given.items():
        match entry:
            case {"kind": str(), "value": value, **rest} if (
                not rest and entry["kind"] in _SHAPES and _SHAPES[entry["kind"]](value)
            ):
                values[key] = ControlValue(entry["kind"], value)
            case _:
                raise BadArgumentError(
                    parameter,
                    f'{key!r} must be like {{"kind": "float", "value": 0.5}}, with a value that '
                    "fits its kind, and no quotes around a number or an object; "
                    f"the kinds are: {', '.join(_SHAPES)}",
                )
    return values


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MAX_TEXT_LENGTH


def _is_color(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 4
        and all(is_number(channel) and 0 <= channel <= 1 for channel in value)
    )


def _is_rect(value: object) -> bool:
    return (
        isinstance(value, dict)
        and value.keys() == set(_RECT_KEYS)
        and all(map(is_number, value.values()))
    )


def _is_gradient(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(stop, dict) and is_number(stop.get("position")) and _is_color(stop.get("color"))
        for stop in value
    )


_SHAPES: dict[ValueKind, Callable[[Any], bool]] = {
    "float": is_number,
    "integer": lambda value: is_number(value) and value % 1 == 0 and -(2**31) <= value < 2**31,
    "boolean": lambda value: isinstance(value, bool),
    "text": _is_text,
    "enum": _is_text,
    "color": _is_color,
    "rect": _is_rect,
    "gradient": _is_gradient,
}
_BARE_KINDS: tuple[ValueKind, ...] = ("boolean", "integer", "float", "text", "color", "rect")


def _inside_unit_square(rect: Mapping[str, float]) -> dict[str, float]:
    width, height = (min(max(rect[edge], _SMALLEST_RECT_EDGE), 1.0) for edge in _RECT_KEYS[2:])
    x, y = min(max(rect["x"], 0.0), 1 - width), min(max(rect["y"], 0.0), 1 - height)
    return {"x": x, "y": y, "width": width, "height": height}
