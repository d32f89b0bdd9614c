"""The rule for how many videos and live streams a scene may show."""

from typing import Literal

from .errors import ConflictError, Json
from .media import Asset, MediaSource
from .scenes import Scene
from .state import State

type Group = Literal["video", "livestream"]


def group_of(asset: Asset) -> Group | None:
    """Return the limit that an asset counts toward."""
    return "livestream" if asset.is_live else "video" if asset.kind == "video" else None


def caps_of(state: State) -> dict[Group, int]:
    """Return each limit."""
    limits = state.media_limits
    return {"video": limits.max_video_producers, "livestream": limits.max_livestream_producers}


def _layers(state: State, scene: Scene) -> dict[Group, list[Json]]:
    found: dict[Group, list[Json]] = {"video": [], "livestream": []}
    for zone in scene.zones:
        for layer in zone.layers:
            if zone.enabled and layer.enabled and isinstance(layer.source, MediaSource):
                asset = state.assets.get(layer.source.asset_id)
                if asset and (group := group_of(asset)):
                    where = {"zone_id": zone.id, "zone_name": zone.name}
                    what = {"asset_id": asset.id, "mime_type": asset.mime_type}
                    found[group] += [
                        where | {"layer_id": layer.id, "layer_name": layer.name} | what
                    ]
    return found


def _counts(layers: dict[Group, list[Json]]) -> dict[Group, int]:
    return {group: len({each["asset_id"] for each in found}) for group, found in layers.items()}


def check_limits(before: State, after: State, *, is_activation: bool) -> None:
    """Refuse to activate a scene that is past a limit, or to take the active one further past."""
    if not after.assets:
        return
    layers, caps = _layers(after, after.active_scene), caps_of(after)
    counts = _counts(layers)
    for group, cap in caps.items():
        if (excess := counts[group] - cap) > 0:
            earlier = _counts(_layers(before, before.active_scene))[group] - caps_of(before)[group]
            if is_activation or excess > earlier:
                raise ConflictError(
                    f"the scene {after.active_scene.name!r} would show {counts[group]} different "
                    f"{group}s, and the limit is {cap}; disable a layer, or see set_media_limits",
                    {"caps": caps, "counts": counts, "layers": layers},
                )
