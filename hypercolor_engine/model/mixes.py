"""Stacks that an effect's name cannot describe, kept so that a name can bring them back.

A Home Assistant scene stores one effect name for each light, and nothing else of a look.
"""

import math
from collections.abc import Sequence
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from .scenes import EffectSource, Layer
from .state import State

MOST_MIXES = 256
# A script may snapshot a mix and replace it at once, so the latest fleeting ones are kept too.
_FLEETING_S, _MOST_FLEETING = 1.0, 32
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


def _showing_mixes(state: State) -> dict[str, tuple[Layer, ...]]:
    stacks = [zone.layers for zone in state.active_scene.zones if zone.role != "display"]
    looks = (device.light.look for device in state.devices.values()) if state.assets else ()
    stacks += [(look,) for look in looks if look and look.is_picture]
    return {key: layers for layers in stacks if (key := mix_key(layers))}


class MixKeeper:
    """Keeps the stacks that show. The steps of a dragged slider must not push out the others."""

    def __init__(self) -> None:
        self._new: set[str] = set()
        self._new_at = -math.inf
        self._fleeting: list[str] = []

    def keeping(self, state: State, now: float) -> State:
        """Store the stacks that are showing. Those that showed longest ago make room."""
        showing = _showing_mixes(state)
        if showing.keys() <= set(list(state.mixes)[-len(showing) :]):
            return state
        was_brief = now - self._new_at < _FLEETING_S
        brief = [*self._fleeting, *(self._new if was_brief else ())]
        fleeting = [key for key in brief if key not in showing]
        self._new, self._new_at = showing.keys() - state.mixes.keys(), now
        self._fleeting, gone = fleeting[-_MOST_FLEETING:], {*fleeting[:-_MOST_FLEETING], *showing}
        older = [item for item in state.mixes.items() if item[0] not in gone]
        return replace(state, mixes=dict(older[-MOST_MIXES:]) | showing)
