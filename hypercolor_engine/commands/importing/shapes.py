"""Gives devices the shapes that a file holds."""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from ...imports.bundle import Bundle, Outline, Part, counted
from ...imports.wled import GAPS, grid_points
from ...model.devices import Device, Hardware
from ...model.errors import Json
from ...model.layout import MAX_SEGMENTS, Grid, Piece, Segments, grid_topology, place
from ...model.placing import pieces_of, with_moved, with_pieces
from ...model.selectors import reference
from ...model.state import State
from .pieces import filled, fitted, pieces_at, points_of, spliced
from .report import Action, Report
from .targets import Target, targets_of
from .wiring import OpenChoiceError, Run, Wirings, matrix_width, run_on

_DRAWN_POINTS, _DRAWN_POINTS_IN_ALL = 2500, 30000
_SHORTEST_SIDE = 0.3


class Binder:
    """Plans the shapes of one file."""

    def __init__(
        self, bundle: Bundle, state: State, wirings: Wirings, choices: Json, report: Report
    ) -> None:
        self._bundle, self._before, self._state = bundle, state, state
        self._wirings, self._choices, self._report = wirings, choices, report
        self._taken: dict[str, list[tuple[int, int, str]]] = defaultdict(list)

    def bound(self) -> State:
        """Return the state with the shapes in place, and report on each."""
        outlines = self._bundle.outlines
        targets = {t.outline.name: t for t in targets_of(self._bundle, self._state, self._choices)}
        if self._bundle.is_arranged and outlines:
            whole = np.concatenate([filled(each.points) for each in outlines])
            self._show = np.array([whole.min(axis=0), whole.max(axis=0)])
        for outline in outlines:
            target = targets.get(outline.name)
            more: Json = {}
            points = _points_for(outline, target.device if target else None)
            notes = [*outline.notes]
            action: Action = "skip"
            detail = "It was not chosen."
            if target:
                try:
                    action, detail, first = self._bind(target, points, notes)
                    more = {"first": first}
                except OpenChoiceError as error:
                    action, detail, more = "problem", str(error), {"needs": error.key}
            self._add(outline, target, points, action, detail, notes=notes, **more)
        return self._state

    def _add(
        self,
        outline: Outline,
        target: Target | None,
        points: Grid,
        action: Action,
        detail: str,
        **more: object,
    ) -> None:
        count, shapes = len(points), len(self._bundle.outlines)
        if self._choices.get("drawings"):
            more["drawing"] = _drawing(points, min(_DRAWN_POINTS, _DRAWN_POINTS_IN_ALL // shapes))
        alike = [d for d in self._before.devices.values() if d.led_count == count] * (shapes == 1)
        device = target.device if target else None
        self._report.add(
            "shape",
            outline.name,
            action,
            detail,
            led_count=count,
            device=device and reference(device),
            same_count=[reference(each) for each in alike],
            **more,
        )

    def _bind(self, target: Target, points: Grid, notes: list[str]) -> tuple[Action, str, int]:
        outline, device, given = target
        if holes := int(np.isnan(points).any(axis=1).sum()):
            notes.append(f"The file has no place for {counted(holes, 'LED')}: the wire gives one.")
        if outline.cells is not None and not np.nanmax(points[:, 1]) and not outline.width:
            notes.append("The file gives no width, so its LEDs are in one row.")
        if device is None:
            return self._add_virtual(outline, filled(points))
        if self._bundle.format == GAPS and device.driver == "wled" and matrix_width(device):
            return "skip", f"{device.name} needs no import: its own gaps file is always used.", 0
        run = run_on(target, device, points, self._wirings)
        notes += run.notes
        if np.array_equal(run.points, filled(points)):
            run.parts = outline.parts
        elif outline.parts:
            notes.append("Its submodels do not match these LEDs, and are left out.")
        stop = run.first + len(run.points)
        for low, high, other in self._taken[device.id]:
            if low < stop and run.first < high:
                raise OpenChoiceError(f"{other} is on the same LEDs of {device.name}.", "first")
        self._taken[device.id].append((run.first, stop, outline.name))
        is_chosen = "device" in given or self._choices.get("overwrite")
        return *self._place(outline, device, run, may_replace=bool(is_chosen)), run.first

    def _add_virtual(self, outline: Outline, points: Grid) -> tuple[Action, str, int]:
        hardware = Hardware(grid_topology(len(points)))
        device = Device("virtual", {"led_count": len(points)}, hardware, outline.name)
        pieces = spliced((), 0, self._pieces(outline, points, outline.parts, None), outline.name)
        self._state = self._state.with_hardware(with_pieces(device, pieces), hardware)
        return "add", "It becomes a new virtual device, which shows only in previews.", 0

    def _pieces(
        self, outline: Outline, points: Grid, parts: list[Part], present: Grid | None
    ) -> list[Piece]:
        """A show keeps its own arrangement, and any other shape goes where the LEDs are now."""
        if self._bundle.is_arranged:
            points = fitted(points, self._show)
        elif present is None:
            points = fitted(points, points)
        else:
            middle = (present.min(axis=0) + present.max(axis=0)) / 2
            longest = max(np.ptp(present, axis=0).max(), _SHORTEST_SIDE)
            points = fitted(points, points, middle, longest)
        return pieces_at(outline.name, points, parts, may_turn=self._bundle.is_arranged)

    def _is_alike(self, old: Piece, new: Piece) -> bool:
        if self._bundle.is_arranged:
            return replace(old, name=new.name) == new
        return (old.topology, old.reversed) == (new.topology, False)

    def _place(
        self, outline: Outline, device: Device, run: Run, *, may_replace: bool
    ) -> tuple[Action, str]:
        first, stop = run.first, run.first + len(run.points)
        is_whole = len(run.points) >= device.led_count
        where = device.name if is_whole else f"LEDs {first} to {stop - 1} of {device.name}"
        present = self._state.devices[device.id]
        had = pieces_of(present)
        pieces = had if device.led_count else ()
        places = points_of(pieces)[first:stop] if pieces else None
        new = self._pieces(outline, run.points, run.parts, places)
        runs = Segments(had).runs() if had else ()
        old = [piece for low, high, piece in runs if first <= low and high <= stop]
        if len(old) == len(new) and all(map(self._is_alike, old, new)):
            return "same", f"It is already the shape of {where}."
        is_untouched = _is_untouched(device)
        if not (may_replace or is_untouched):
            return "keep", f"You have shaped or moved {device.name}, so it is kept as it is."
        cut = spliced(pieces, first, new, device.name)
        if len(cut) > MAX_SEGMENTS:
            raise OpenChoiceError(f"{device.name} has room for {MAX_SEGMENTS} shapes.", "device")
        self._state = with_moved(self._state, [with_pieces(present, cut)])
        if is_untouched:
            return "add", f"It becomes the shape of {where}."
        return "replace", f"It replaces the shape that you gave {where}."


def _points_for(outline: Outline, device: Device | None) -> Grid:
    """A map that gives no width takes its matrix's."""
    if outline.cells is not None and not outline.width and (width := matrix_width(device)):
        return grid_points(outline.cells, width)
    return outline.points


def _is_untouched(device: Device) -> bool:
    """Tell whether a device has the shape and size that it came with. It may have been moved."""
    if (placement := device.placement) is None:
        return device.planned is None
    usual = place(device.hardware.shape, (), device.hardware.proportion)
    return not device.tuning.reversed and placement == replace(usual, position=placement.position)


def _drawing(points: Grid, most: int) -> Json:
    """Return some of the points, in whole numbers with the longer side at 1000."""
    points = points[~np.isnan(points).any(axis=1)]
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    if len(points) > most:
        # An even step would show a large grid as stripes.
        chosen = np.random.default_rng(0).choice(len(points) - 1, most - 1, replace=False) + 1
        points = points[np.sort([0, *chosen])]
    scaled = (np.vstack([extent, points - low]) * 1000 / max(extent.max(), 1e-12)).round()
    (width, height), *rest = scaled.astype(int).tolist()
    return {"width": width, "height": height, "points": rest}
