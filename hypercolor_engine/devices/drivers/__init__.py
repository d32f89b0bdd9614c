"""The drivers, one family to a module."""

from ..driver import Driver
from .ddp import Ddp
from .virtual import Virtual, VirtualDisplay
from .wled import Wled

DRIVERS: dict[str, type[Driver]] = {
    driver.id: driver for driver in (Wled, Ddp, Virtual, VirtualDisplay)
}
