"""Devices that exist only in previews."""

from typing import ClassVar

from ...model import schema
from ...model.devices import MAX_DISPLAY_EDGE, Hardware, Screen
from ..driver import GRID_SETTINGS, Driver, grid_hardware


class Virtual(Driver):
    """LEDs without hardware."""

    id = "virtual"
    label = "Virtual LEDs"
    vendor = "Hypercolor"
    transport = "virtual"
    settings = GRID_SETTINGS

    def declared(self) -> Hardware:
        return grid_hardware(self.config)


class VirtualDisplay(Driver):
    """A display without hardware."""

    id = "virtual_display"
    label = "Virtual display"
    vendor = "Hypercolor"
    transport = "virtual"
    # Nobody watches it but through a preview, which is drawn afresh.
    max_fps = 1
    settings: ClassVar[schema.Fields] = {
        schema.required("width", "Width in pixels"): schema.integer(1, MAX_DISPLAY_EDGE),
        schema.required("height", "Height in pixels"): schema.integer(1, MAX_DISPLAY_EDGE),
        schema.optional("circular", "Whether the panel is round"): schema.BOOLEAN,
    }

    def declared(self) -> Hardware:
        return Hardware(screen=Screen(**self.config))
