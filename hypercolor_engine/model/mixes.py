"""Stacks that an effect's name cannot describe, kept so that a name can bring them back.

A Home Assistant scene stores one effect name for each light, and nothing else of a look.
"""

from collections.abc import Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from .scenes import EffectSource, Layer
from .state import State

MOST_MIXES = 256
# A caller's 1 comes back from the store as 1.0, and the key must not change with it.
_WHOLE_AS_INTEGERS = msgspec.json.Decoder(
    float_hook=lambda number: msgspec.Raw(number.removesuffix(".0"))
)


def mix_key(layers: Sequence[Layer]) -> str | None:
    """Return the key of a stack, or None if it is empty or just one effect as it comes."""
    bare = [replace(layer, id="", copied_from=None) for layer in layers]
    match bare:
        case []:
            return None
        case [Layer(source=EffectSource() as source) as only] if not source.control_bindings:
            if only in (Layer(source, "", only.name, blend) for blend in ("replace", "alpha")):
                return None
    plain = _WHOLE_AS_INTEGERS.decode(msgspec.json.encode(bare, order="sorted"))
    return blake2b(msgspec.json.encode(plain), digest_size=4).hexdigest()


def with_showing_mixes(state: State) -> State:
    """Keep the stacks that are showing. Those that showed longest ago make room."""
    stacks = [zone.layers for zone in state.active_scene.zones if zone.role != "display"]
    looks = (device.light.look for device in state.devices.values()) if state.assets else ()
    stacks += [(look,) for look in looks if look and look.is_picture]
    showing = {key: layers for layers in stacks if (key := mix_key(layers))}
    if showing.keys() <= set(list(state.mixes)[-len(showing) :]):
        return state
    older = [item for item in state.mixes.items() if item[0] not in showing]
    return replace(state, mixes=dict(older[-MOST_MIXES:]) | showing)
