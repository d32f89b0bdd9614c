"""What the engine asks of the process that draws faces."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Begin(NamedTuple):
    """Open these, and then nothing more. The answer is Ready."""

    fonts: list[str]
    # The name of the shared memory in which each picture is left, as premultiplied RGBA.
    tray: str


class Print(NamedTuple):
    """Draw a template. The answer is Printed."""

    sheet: int
    template: str
    size: tuple[int, int]
    names: dict[str, Any]
    variables: str
    # Where its CSS animations stand, if it has any.
    time_s: float | None


@dataclass(frozen=True)
class Bound:
    """What a control of type sensor is in a template. It is false while nothing is known."""

    id: str
    name: str
    state: str = ""
    unit: str = ""
    value: float | None = None
    fraction: float | None = None
    attributes: dict[str, Any] = field(default_factory=dict)
    picture: str = ""

    def __bool__(self) -> bool:
        return self.state not in ("", "unknown", "unavailable")

    def __str__(self) -> str:
        return f"{self.state} {self.unit}".strip() if self else "\N{EN DASH}"
