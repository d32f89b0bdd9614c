"""A room of virtual devices, to try everything without hardware."""

from msgspec.structs import replace

from ..engine import Engine
from ..model import showing
from ..model.devices import Device
from ..model.errors import Json
from ..model.layout import Matrix, PerimeterLoop, Placement, Point, Ring, Strip, Xy
from ..model.scenes import EffectSource, Layer, Zone
from ..model.selectors import reference
from ..model.state import State
from .device_setup import configure
from .table import command

_DISPLAY_ID = "demo-display"
_LEDS = {
    "Cove": Placement(Strip(90), Xy(0.5, 0.08), Xy(0.92, 0.03)),
    "Television": Placement(PerimeterLoop(28, 16, 28, 16), Xy(0.5, 0.47), Xy(0.42, 0.32)),
    "Wall Panel": Placement(Matrix(12, 16), Xy(0.135, 0.45), Xy(0.18, 0.32)),
    "Ring Lamp": Placement(Ring(24), Xy(0.86, 0.4), Xy(0.15, 0.2)),
    "Sideboard": Placement(Strip(48), Xy(0.5, 0.8), Xy(0.62, 0.03)),
    "Table Lamp": Placement(Point(), Xy(0.89, 0.74), Xy(0.05, 0.05)),
}


def has_demo_room(state: State) -> bool:
    """Tell whether any device of the demo room is there."""
    return any(key.startswith("demo-") for key in state.devices)


def with_demo_room(state: State) -> State:
    """Return the state with the devices that the room lacks, and an effect if none is showing."""
    if _DISPLAY_ID not in state.devices:
        clock = Layer(EffectSource("clock-face"), blend="alpha")
        zone = Zone("Desk Display", "display", display_device_id=_DISPLAY_ID).with_layers(clock)
        state = replace(state, default_faces=state.default_faces | {_DISPLAY_ID: zone})
    for device in _room():
        if device.id not in state.devices:
            state = state.with_hardware(device, device.hardware)
    if state.scene_look is None:
        state = showing.leave_named_scene(state)
        state = showing.set_primary(state, Layer(EffectSource("borealis")))
    return state


@command("Add demo room", mcp=None)
async def add_demo_room(engine: Engine) -> Json:
    """Add a room of virtual devices, and play an effect if nothing is showing."""
    async with engine.edit(set_up=True) as draft:
        draft.state = with_demo_room(draft.state)
    room = [draft.state.devices[device.id] for device in _room()]
    await engine.fleet.settle(device.id for device in room)
    return {"devices": [reference(device) for device in room]}


def _room() -> list[Device]:
    return [_display(), *(_leds(name, placement) for name, placement in _LEDS.items())]


def _leds(name: str, placement: Placement) -> Device:
    shape = placement.topology
    rows = shape.height if isinstance(shape, Matrix) else 1
    driver = configure("virtual", {"led_count": shape.led_count, "rows": rows})
    key = f"demo-{name.lower().replace(' ', '-')}"
    return Device(driver.id, driver.config, driver.declared(), name, key, placement)


def _display() -> Device:
    driver = configure("virtual_display", {"width": 480, "height": 480, "circular": True})
    return Device(driver.id, driver.config, driver.declared(), "Desk Display", _DISPLAY_ID)
