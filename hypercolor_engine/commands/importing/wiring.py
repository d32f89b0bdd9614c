"""Which of a device's LEDs a shape goes on, and in what order the device takes them."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ...devices.drivers import DRIVERS
from ...devices.failures import explain
from ...imports.bundle import Part, counted
from ...imports.wled import grid_points
from ...model.devices import Device
from ...model.layout import Grid, Matrix
from .pieces import filled, resampled
from .targets import Target

# By device ID: the LED that each pixel lands on, None if they are in order, or why that is unknown.
type Wirings = dict[str, list[int] | str | None]


class OpenChoiceError(Exception):
    """The shape cannot go on its device as asked. `key` is the argument that would settle it."""

    def __init__(self, reason: str, key: str) -> None:
        super().__init__(reason)
        self.key = key


@dataclass
class Run:
    """A shape's points, in the order in which its device takes pixels from `first` on."""

    points: Grid
    first: int = 0
    notes: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)


async def ask_wirings(targets: Iterable[Target]) -> Wirings:
    """Ask the user's own devices. This changes nothing on them."""
    devices = {target.device.id: target.device for target in targets if target.device}
    answers = await asyncio.gather(*map(_ask_wiring, devices.values()))
    return dict(zip(devices, answers, strict=True))


async def _ask_wiring(device: Device) -> list[int] | str | None:
    driver = DRIVERS[device.driver](device.config, device.secrets)
    try:
        return await driver.wiring()
    except Exception as error:  # noqa: BLE001 - Whatever a device answers is the device's fault.
        return explain(error, driver).problem


def run_on(target: Target, device: Device, points: Grid, wirings: Wirings) -> Run:
    """Return the LEDs that a shape takes, or raise OpenChoiceError."""
    outline, given = target.outline, target.given
    wiring, notes = _wiring(target, device, wirings)
    if wiring is None:
        run = _counted_run(target, device, points, device.led_count or len(points))
        run.notes += notes
        return run
    if given.get("first"):
        reason = f"{device.name} reorders its LEDs itself, so a shape starts at its first."
        raise OpenChoiceError(reason, "first")
    leds, cells = np.array(wiring[: device.led_count or None]), outline.cells
    if cells is not None and np.array_equal(leds[: len(cells)], cells[: len(leds)]):
        # Pixel n is cell n, whether an LED lies there or not.
        grid = grid_points(
            np.arange(min(len(cells), len(leds))), outline.width or matrix_width(device)
        )
        return Run(grid, 0, [f"{device.name} applies this map itself, so it gets a plain grid."])
    run = _counted_run(target, device, points, int(leds.max()) + 1)
    if not (is_on := (leds >= 0) & (leds < len(run.points))).any() or run.first:
        raise OpenChoiceError(f"The wiring of {device.name} does not fit it.", "device")
    placed = np.where(is_on[:, None], run.points[leds.clip(0, len(run.points) - 1)], np.nan)
    last = np.flatnonzero(leds < len(run.points))[-1]
    note = f"{device.name} reorders its LEDs itself, which has been allowed for."
    return Run(filled(placed[: last + 1]), 0, [*run.notes, note])


def _wiring(target: Target, device: Device, wirings: Wirings) -> tuple[list[int] | None, list[str]]:
    """A map must be applied once: by the device or by the shape, never by both."""
    wiring, cells = wirings.get(device.id), target.outline.cells
    if (is_mapped := target.given.get("mapped_by_device")) and cells is not None:
        return [*cells.tolist(), *range(len(cells), device.led_count)], []
    if not isinstance(wiring, str):
        return wiring, []
    unknown = f"Whether {device.name} reorders its LEDs is unknown: {wiring}."
    if is_mapped is not False and (cells is not None or matrix_width(device)):
        raise OpenChoiceError(unknown, "mapped_by_device")
    return None, [f"{unknown} They are taken to be in order."]


def _counted_run(target: Target, device: Device, points: Grid, led_count: int) -> Run:
    """Settle which LEDs the shape is on, if they are not as many as it has."""
    outline, _, given = target
    points, fit, first = filled(points), given.get("fit"), given.get("first")
    if first is None and fit != "stretch" and (outline.first or 0) + len(points) <= led_count:
        first = outline.first
    start = first or 0
    if (room := min(given.get("count", led_count), led_count - start)) <= 0:
        raise OpenChoiceError(f"{device.name} has only LEDs 0 to {led_count - 1}.", "first")
    # A WLED map may end before its strip does.
    may_be_short = (first is not None and "count" not in given) or outline.cells is not None
    if fit == "stretch" and room != len(points):
        note = f"Its {counted(len(points), 'LED')} are stretched to {room:,}."
        return Run(resampled(points, room), start, [note])
    if len(points) == room or (len(points) < room and (may_be_short or fit)):
        return Run(points, start)
    if fit:
        return Run(
            points[:room], start, [f"It is cut short by {counted(len(points) - room, 'LED')}."]
        )
    there = (
        f"there is room for {room:,} on {device.name}" if first else f"{device.name} has {room:,}"
    )
    raise OpenChoiceError(f"It has {counted(len(points), 'LED')}, and {there}.", "fit")


def matrix_width(device: Device | None) -> int | None:
    """Return a matrix's columns, and None for any other device."""
    return shape.width if device and isinstance(shape := device.hardware.shape, Matrix) else None
