"""A look that covers others for a while, and changes nothing beneath it."""

from msgspec import Struct

from .members import Member
from .scenes import Layer

MAX_ALERTS = 256


class Alert(Struct, frozen=True):
    """Without members it covers every device. `ends_at` is wall time, to outlast a restart."""

    id: str
    layer: Layer
    members: tuple[Member, ...] | None = None
    priority: int = 50
    wake: bool = False
    brightness: float = 1.0
    duration_s: float | None = None
    ends_at: float | None = None
