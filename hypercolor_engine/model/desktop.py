"""What the user lets the engine take from its own machine's desktop."""

from msgspec import Struct


class ScreenChoice(Struct, frozen=True):
    """How to capture the screen. Without a name, the monitor is the primary one."""

    monitor: str | None
    fps: int
    smoothing_s: float
    removes_bars: bool


class InputChoice(Struct, frozen=True):
    """Whose presses become triggers."""

    keyboard: bool
    mouse: bool
