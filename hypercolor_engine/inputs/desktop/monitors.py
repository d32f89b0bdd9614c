"""The monitors by name, and their pixels."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .obstacles import DesktopError, check_platform, x_display

if TYPE_CHECKING:
    from mss import MSS

# Rows of pixels, each of which is blue, green, red and a spare byte.
type Pixels = NDArray[np.uint32]


class Monitor(NamedTuple):
    """`box` is its left, top, right and bottom on the desktop."""

    name: str
    box: tuple[int, int, int, int]
    is_primary: bool

    @property
    def id(self) -> str:
        return self.name


def list_monitors() -> list[Monitor]:
    """Return the monitors, without reading any."""
    with _desktop() as desktop:
        whole, *each = desktop.monitors
    return [_monitor(found) for found in each or [whole]]


def find_monitor(name: str | None) -> Monitor:
    """Return the named monitor and never another, or without a name the primary one."""
    monitors = list_monitors()
    if name is None:
        return max(monitors, key=lambda monitor: monitor.is_primary)
    if found := next((monitor for monitor in monitors if monitor.name == name), None):
        return found
    others = ", ".join(monitor.name for monitor in monitors)
    remedy = f"connect it, or choose another with set_screen_capture: {others}"
    raise DesktopError("unavailable", f"the monitor {name} is not connected", remedy)


def desktop_box() -> tuple[int, int, int, int]:
    """Return the box around all monitors. Unlike their pixels, it needs no permission."""
    import mss

    with mss.MSS() as desktop:
        return _monitor(desktop.monitors[0]).box


@contextmanager
def grabbing(monitor: Monitor) -> Iterator[Callable[[], Pixels]]:
    """Yield the function that reads the monitor."""
    with _desktop() as desktop:

        def grab() -> Pixels:
            shot = desktop.grab(monitor.box)
            return np.frombuffer(shot.raw, np.uint32).reshape(shot.height, shot.width)

        yield grab


@contextmanager
def _desktop() -> Iterator["MSS"]:
    check_platform("mss", "Screen Recording")
    import mss

    try:
        with mss.MSS() as desktop:
            yield desktop
    # The library asserts that a reply has come, which none does from a server that has gone.
    except (mss.ScreenShotError, AssertionError) as error:
        remedy = "unlock the desktop, and capture resumes by itself"
        if sys.platform == "linux":
            with x_display():  # Unlike mss, this tells a refusal from an absence.
                remedy = "use 24-bit colour, and install libxcb's randr, shm, render and xfixes"
        raise DesktopError("unavailable", f"the screen cannot be read ({error})", remedy) from None


def _monitor(found: dict[str, Any]) -> Monitor:
    left, top = found["left"], found["top"]
    # Two monitors of one model differ in their socket, or else in their place.
    where = found.get("output") or f"at {left},{top}"
    name = f"{found['name']} ({where})" if found.get("name") else found.get("output")
    box = (left, top, left + found["width"], top + found["height"])
    return Monitor(name or f"Monitor {where}", box, found.get("is_primary", False))
