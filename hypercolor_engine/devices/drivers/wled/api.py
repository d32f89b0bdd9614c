"""The parts of WLED's JSON pages that matter to live data. Defaults are the firmware's."""

from typing import Annotated

from msgspec import Meta, Struct, field

from ....model.layout import MAX_DEVICE_LEDS

type Size = Annotated[int, Meta(ge=1, le=MAX_DEVICE_LEDS)]
type Index = Annotated[int, Meta(ge=0, le=MAX_DEVICE_LEDS)]
type Byte = Annotated[int, Meta(ge=0, le=255)]


class Matrix(Struct, frozen=True):
    """The grid over all panels."""

    w: Size
    h: Size


class Leds(Struct, frozen=True):
    """`info.leds`."""

    count: Size
    capabilities: int | None = field(name="lc", default=None)
    rgbw: bool = False
    matrix: Matrix | None = None


class Info(Struct, frozen=True):
    """`/json/info`."""

    leds: Leds
    name: str = ""
    mac: str = ""
    version: str = field(name="ver", default="")
    uptime: int = 0
    live: bool | None = None
    live_protocol: str = field(name="lm", default="")
    live_source: str = field(name="lip", default="")
    # The main segment if live data goes to that alone, which the settings call `mso`.
    live_segment: int = field(name="liveseg", default=-1)


class Segment(Struct, frozen=True):
    """A run of a strip, or a rectangle of a matrix."""

    id: int = 0
    name: str = field(name="n", default="")
    start: Index = 0
    stop: Index = 0
    top: Index = field(name="startY", default=0)
    bottom: Index = field(name="stopY", default=1)
    on: bool = True
    brightness: Byte = field(name="bri", default=255)
    grouping: Byte = field(name="grp", default=1)
    spacing: Byte = field(name="spc", default=0)
    mirrored: bool = field(name="mi", default=False)
    mirrored_y: bool = field(name="mY", default=False)
    transposed: bool = field(name="tp", default=False)
    expansion: int = field(name="m12", default=0)


class State(Struct, frozen=True):
    """`/json/state`."""

    on: bool = True
    brightness: Byte = field(name="bri", default=255)
    live_override: int = field(name="lor", default=0)
    ledmap: int = 0
    segments: Annotated[tuple[Segment, ...], Meta(max_length=256)] = field(name="seg", default=())


class Panel(Struct, frozen=True):
    """One panel of a matrix, and how it is wired."""

    w: Index
    h: Index
    x: Index = 0
    y: Index = 0
    from_bottom: bool = field(name="b", default=False)
    from_right: bool = field(name="r", default=False)
    vertical: bool = field(name="v", default=False)
    serpentine: bool = field(name="s", default=False)


class _Panels(Struct, frozen=True):
    panels: Annotated[tuple[Panel, ...], Meta(max_length=64)] = ()


class _Bus(Struct, frozen=True):
    type: int


class _Outputs(Struct, frozen=True):
    buses: tuple[_Bus, ...] = field(name="ins", default=())
    matrix: _Panels = _Panels()


class _Board(Struct, frozen=True):
    led: _Outputs = _Outputs()


class _Dmx(Struct, frozen=True):
    address: Annotated[int, Meta(ge=0, le=512)] = field(name="addr", default=1)


class _Live(Struct, frozen=True):
    maps_leds: bool = field(name="rlm", default=True)
    skips_gamma: bool = field(name="no-gc", default=True)
    forces_brightness: bool = field(name="maxbri", default=False)
    offset: Annotated[int, Meta(ge=-MAX_DEVICE_LEDS, le=MAX_DEVICE_LEDS)] = 0
    timeout_tenths: int = field(name="timeout", default=25)
    dmx: _Dmx = _Dmx()


class _Interfaces(Struct, frozen=True):
    live: _Live = _Live()


class _Gamma(Struct, frozen=True):
    # The exponent itself, or 1 while colour gamma is switched off.
    color: float = field(name="col", default=2.8)


class _Light(Struct, frozen=True):
    gamma: _Gamma = field(name="gc", default=_Gamma())


class Config(Struct, frozen=True):
    """`/json/cfg`."""

    board: _Board = field(name="hw", default=_Board())
    interfaces: _Interfaces = field(name="if", default=_Interfaces())
    light: _Light = _Light()


class LedMap(Struct, frozen=True):
    """`ledmap.json`: the LED in each cell."""

    map: list[int] = []
