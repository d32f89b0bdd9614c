"""Which device each shape of a file is meant for."""

from typing import NamedTuple

from ...imports.bundle import Bundle, Outline
from ...model.devices import Device
from ...model.errors import BadArgumentError, Json
from ...model.selectors import select
from ...model.state import State
from ..arguments import select_device

_BINDING_KEYS = ("device", "first", "segment", "fit", "mapped_by_device")


class Target(NamedTuple):
    """A shape and its device, which is None for a new virtual one."""

    outline: Outline
    device: Device | None
    given: Json


class _Named(NamedTuple):
    id: str
    name: str


def targets_of(bundle: Bundle, state: State, choices: Json) -> list[Target]:
    """Return the shapes that are to be imported."""
    outlines = {each.name: each for each in bundle.outlines}
    if only := {key: choices[key] for key in _BINDING_KEYS if key in choices}:
        if len(outlines) != 1 or "shapes" in choices:
            reason = f"the file has {len(outlines)} shapes; say which device has which in `shapes`"
            raise BadArgumentError(min(only), reason if outlines else "the file has no shapes")
        return [_target(bundle.outlines[0], state, only, "")]
    if "shapes" not in choices:
        return [_target(each, state, {}, "") for each in bundle.outlines]
    targets: dict[str, Target] = {}
    names = [_Named(name, name) for name in outlines]
    for index, given in enumerate(choices["shapes"]):
        name = select(names, given["shape"], f"shapes.{index}.shape").name
        if name in targets:
            raise BadArgumentError(f"shapes.{index}.shape", f"{name!r} is listed twice")
        targets[name] = _target(outlines[name], state, given, f"shapes.{index}.")
    return list(targets.values())


def _target(outline: Outline, state: State, given: Json, within: str) -> Target:
    if "device" not in given:
        if stray := given.keys() - {"shape"}:
            raise BadArgumentError(within + min(stray), "it needs a device")
        return Target(outline, _namesake(outline, state, is_listed=bool(given)), given)
    device = select_device(state, given["device"], f"{within}device")
    if device.hardware.screen:
        raise BadArgumentError(f"{within}device", f"{device.name!r} is a display, with no LEDs")
    if "segment" in given:
        if "first" in given:
            raise BadArgumentError(f"{within}segment", "give either a segment or first")
        segment = select(device.segments, given["segment"], f"{within}segment")
        given = given | {"first": segment.start, "count": segment.count}
    return Target(outline, device, given)


def _namesake(outline: Outline, state: State, *, is_listed: bool) -> Device | None:
    """Find the device that the file names. For a listed shape, only an earlier import's will do."""
    count, controller = len(outline.points), (outline.controller or "").casefold()
    found = None
    for device in state.devices.values():
        name, leds = device.name.casefold(), device.led_count
        if is_listed and device.driver != "virtual":
            continue
        if name == outline.name.casefold() and leds == count:
            return device
        is_named = controller and not is_listed and controller in (name, device.config.get("host"))
        if is_named and (leds == count if outline.first is None else outline.first + count <= leds):
            found = found or device
    return found
