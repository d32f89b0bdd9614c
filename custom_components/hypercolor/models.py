"""The engine's view of its lights and scenes, as it arrives on the wire."""

from typing import Any, Literal, TypedDict

type Section = Literal["output", "devices", "zones", "found", "scenes"]
# One entry of the view, such as ("output", "light") or ("devices", device ID).
type Topic = tuple[Section, str]


class Light(TypedDict):
    """What the master light or a device's light shows. Brightness is 0-100."""

    on: bool
    brightness: float
    rgb: list[int]
    kelvin: int | None
    rgbw: list[int] | None
    effect: str | None


class Health(TypedDict):
    """Whether a device takes its frames."""

    state: Literal["ok", "connecting", "unreachable", "contested", "released"]
    problem: str | None
    advice: str | None


class Zone(TypedDict):
    """A zone of any scene. It has a light while it is in the active one."""

    name: str
    light: Light | None


class Face(TypedDict):
    """The face in force on a display."""

    name: str | None
    scope: Literal["default", "scene"] | None


class Device(TypedDict):
    """A device that the engine paints."""

    name: str
    driver: str
    vendor: str
    family: str
    config: dict[str, Any]
    settings: dict[str, Any]
    hardware_id: str | None
    firmware: str | None
    available: bool
    released: bool
    rgbw: bool
    face: Face | None
    health: Health
    remedy: Literal["pair", "replace"] | None
    light: Light


class Find(TypedDict):
    """A device that could be added, once it is given the settings that it `needs`."""

    driver: str
    family: str
    name: str
    hardware_id: str
    config: dict[str, Any]
    needs: list[str]
    warning: str | None


class Scene(TypedDict):
    """A named scene."""

    name: str


class Activation(TypedDict):
    """The active scene, and how many activations this engine process has seen."""

    scene_id: str
    count: int


class Output(TypedDict):
    """What belongs to the whole rig."""

    light: Light
    effects: list[str]
    saved_looks: list[str]
    controls: dict[str, Any]
    palettes: list[str]
    uses_cover_art: bool
    sensors: list[str]
    cameras: list[str]
    entities: list[str]
    faces: list[str]
    activation: Activation
