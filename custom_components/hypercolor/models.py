"""The engine's view of its lights and scenes, as it arrives on the wire."""

from typing import Any, Literal, TypedDict

type Section = Literal["output", "devices", "found", "scenes"]
# One entry of the view, such as ("output", "light") or ("devices", device ID).
type Topic = tuple[Section, str]


class Light(TypedDict):
    """What the master light or a device's light shows. Brightness is 0-100."""

    on: bool
    brightness: float
    rgb: list[int]
    kelvin: int | None
    effect: str | None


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
    activation: Activation
