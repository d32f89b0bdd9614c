"""What a WLED's settings do to live data, as read in the firmware's source (0.14 to 16).

- Colour gamma applies only if `no-gc` is off, and is then the power in `light.gc.col`.
- A DDP pixel lands at its index, plus the realtime offset, plus the DMX start address in LEDs.
- With `rlm` that index is a cell of the matrix, row by row. Without, it is a place on the wire.
- With `mso` the index counts within the main segment, after its grouping and mirroring.
- "Receive UDP realtime" (`en`) governs other protocols only. DDP is always taken.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from ....model import devices, schema
from ....model.layout import MAX_DEVICE_LEDS, grid_topology
from ...driver import DeviceError
from .api import Config, Info, LedMap, Panel, Segment, State

_HAS_WHITE = 0x02
_RGB_BUSES = {*range(22, 28), 33, 43, *range(50, 55), 65, 66, 80, 81, 82}
_NO_LED = 0xFFFF
_NO_TIMEOUT = 650
_SHORTEST_TIMEOUT = 7

type Cells = NDArray[np.intp]


def hardware_id(mac: str) -> str:
    """Return a MAC address in the one form that identifies a device."""
    return re.sub("[^0-9a-f]", "", mac.lower())[:12]


def _wired(panel: Panel, grid: Cells) -> Cells:
    """Return a panel's cells in the order of its wire."""
    cells = grid[panel.y : panel.y + panel.h, panel.x : panel.x + panel.w]
    cells = cells[:: -1 if panel.from_bottom else 1, :: -1 if panel.from_right else 1]
    runs = (cells.T if panel.vertical else cells).copy()
    if panel.serpentine:
        runs[1::2] = runs[1::2, ::-1]
    return runs.ravel()


@dataclass(frozen=True)
class Setup:
    """One reading of a WLED's pages."""

    info: Info
    state: State
    config: Config
    # `2d-gaps.json`, cell by cell: -1 for no LED, 0 for one that stays dark, 1 for one in use.
    gaps: list[int] | None = None

    @cached_property
    def live_segment(self) -> Segment | None:
        """The one segment that takes live data, if the others go on with their own effects."""
        return next((s for s in self.state.segments if s.id == self.info.live_segment), None)

    @property
    def hardware(self) -> devices.Hardware:
        width, height = self._size
        if not 0 < width * height <= MAX_DEVICE_LEDS:
            raise DeviceError(f"it reports {width * height} LEDs; the most is {MAX_DEVICE_LEDS}")
        has_gamma = not self.config.interfaces.live.skips_gamma
        return devices.Hardware(
            grid_topology(width * height, height),
            name=schema.tidy_name(self.info.name) or None,
            hardware_id=hardware_id(self.info.mac) or None,
            firmware=schema.tidy_name(self.info.version) or None,
            rgbw=self._takes_white,
            gamma=min(max(self.config.light.gamma.color, 0.1), 3.0) if has_gamma else 1.0,
            segments=self._segments(),
        )

    @property
    def shift(self) -> int:
        """How many LEDs further on the firmware puts each pixel."""
        live = self.config.interfaces.live
        return live.offset + live.dmx.address // (4 if self._takes_white else 3)

    @property
    def is_unmapped(self) -> bool:
        """Tell whether it is a matrix that leaves its wiring to the sender."""
        return bool(self.info.leds.matrix) and not self.config.interfaces.live.maps_leds

    def wire_order(self) -> Cells | None:
        """Return the cell for each LED on the wire (-1 for none), if the sender must map them."""
        return self._panel_order() if self.is_unmapped and self._can_map else None

    def wiring(self, ledmap: msgspec.Raw | None) -> list[int] | None:
        """Return the LED that each pixel lands on, given the map that applies to live data."""
        count, cells = math.prod(self._size), self._mapped_cells(ledmap) if ledmap else []
        if cells and self._size != self._whole_size:
            raise DeviceError("it maps its LEDs, and takes live data in only one segment")
        if cells:
            return [
                *(led if 0 <= led < _NO_LED else -1 for led in cells),
                *range(len(cells), count),
            ][:count]
        if not (self.info.leds.matrix and self._can_map):
            return None
        order, leds = self._panel_order(), np.full(count, -1)
        leds[order[order >= 0]] = np.flatnonzero(order >= 0)
        return list(leds.tolist())

    def _mapped_cells(self, ledmap: msgspec.Raw) -> list[int]:
        # Newer firmware looks for these very letters, and older reads any JSON.
        if b'"map":[' not in bytes(ledmap) and not re.match(r"0\.1[0-4]\.", self.info.version):
            raise DeviceError('its own map lacks the exact text "map":[ and may be ignored')
        return msgspec.json.decode(ledmap, type=LedMap).map

    def _panel_order(self) -> Cells:
        width, height = self._size
        grid = np.arange(width * height).reshape(height, width)
        panels = self.config.board.led.matrix.panels
        order: Cells = np.concatenate([_wired(panel, grid) for panel in panels])[: grid.size]
        if self.gaps and len(self.gaps) >= grid.size:
            use = np.array(self.gaps)[order]
            order = np.where(use > 0, order, -1)[use >= 0]
        return order

    def warnings(self) -> Iterator[str]:
        """Say which settings spoil the picture in ways that no sender can undo."""
        live, leds, main = self.config.interfaces.live, self.info.leds, self.live_segment
        if self.state.brightness < 255 and not live.forces_brightness:
            yield (
                f"WLED's own brightness dims it to {self.state.brightness / 255:.0%};"
                " raise that, or turn on Force max brightness in its Sync settings"
            )
        if main and main.brightness < 255:
            yield "the brightness of its main segment dims it; raise that in WLED"
        if main and main.expansion and self._size[1] > 1 and self.info.version.startswith("0."):
            yield "its main segment smears the picture; set Expand 1D FX to Pixels in WLED"
        if self.shift > 0:
            yield (
                f"its first {self.shift} LEDs cannot be reached; in WLED's Sync settings,"
                " set the realtime LED offset to 0 and the DMX start address to 1"
            )
        if self.is_unmapped and not self._can_map:
            yield "its wiring is unknown; turn on Respect LED maps in WLED's Sync settings"
        if leds.matrix and not main and (extra := leds.count - math.prod(self._size)) > 0:
            yield f"the {extra} LEDs after its matrix stay dark"
        if not _SHORTEST_TIMEOUT <= live.timeout_tenths < _NO_TIMEOUT:
            harm = "freeze after a crash" if live.timeout_tenths >= _NO_TIMEOUT else "drop out"
            yield f"its picture can {harm}; set the realtime timeout in WLED to 2500 ms"

    @property
    def _whole_size(self) -> tuple[int, int]:
        leds = self.info.leds
        return (leds.matrix.w, leds.matrix.h) if leds.matrix else (leds.count, 1)

    @property
    def _size(self) -> tuple[int, int]:
        if (main := self.live_segment) is None:
            return self._whole_size
        step = max(main.grouping + main.spacing, 1)
        width, height = max(main.stop - main.start, 0), max(main.bottom - main.top, 0)
        if main.transposed:
            width, height = height, width
        return (
            math.ceil(width / (step * (1 + main.mirrored))),
            math.ceil(height / (step * (1 + main.mirrored_y))),
        )

    @property
    def _can_map(self) -> bool:
        return bool(self.config.board.led.matrix.panels) and self._size == self._whole_size

    @property
    def _takes_white(self) -> bool:
        # What is moved to the white channel would be lost on an output that has none.
        if any(bus.type in _RGB_BUSES for bus in self.config.board.led.buses):
            return False
        # A strip that works out its own white channel does not list white as a capability.
        leds = self.info.leds
        return leds.rgbw if leds.capabilities is None else bool(leds.capabilities & _HAS_WHITE)

    def _segments(self) -> tuple[devices.Segment, ...]:
        """Return the segments that are unbroken runs of the frame, if there are several."""
        if self.live_segment or len(self.state.segments) < 2:
            return ()
        (width, height), runs = self._size, []
        for each in self.state.segments:
            count = (each.stop - each.start) * (each.bottom - each.top)
            start, end = each.top * width + each.start, (each.bottom - 1) * width + each.stop
            if 0 < count == end - start and end <= width * height:
                name = schema.tidy_name(each.name) or f"Segment {each.id}"
                runs.append(devices.Segment(name, start, count))
        return tuple(runs)
