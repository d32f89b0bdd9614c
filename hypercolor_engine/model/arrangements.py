"""Named layouts. The active one's places are on the devices, and are stored when it is left."""

from msgspec.structs import replace

from .layout import reshaped
from .state import State


def with_layout(state: State, layout_id: str) -> State:
    """Move the devices to another layout. Those that it does not know stay where they are."""
    if layout_id == state.layout_id:
        return state
    present = {key: device.placement for key, device in state.devices.items() if device.placement}
    left = replace(state.layouts[state.layout_id], placements=present)
    moved = [
        replace(
            device,
            placement=placement
            if placement.topology.led_count == device.led_count
            else reshaped(placement, device.hardware.shape, ()),
        )
        for key, placement in state.layouts[layout_id].placements.items()
        if (device := state.devices.get(key)) and device.placement
    ]
    return replace(
        state.with_devices(*moved),
        layouts=state.layouts | {left.id: left},
        layout_id=layout_id,
        revision=state.revision + 1,
    )
