"""The command that says, in a few words and colours, what each scene looks like."""

from collections.abc import Iterator

from ..color.text import to_hex
from ..engine import Engine
from ..model.errors import Json
from ..model.scenes import Layer, Scene
from ..model.selectors import by_name, reference
from .library import palette_colors
from .light_names import layer_title
from .table import command

_MOST_EFFECTS, _MOST_COLORS = 4, 8


def _shown_layers(scene: Scene) -> Iterator[Layer]:
    for zone in scene.zones:
        if zone.enabled and zone.role != "display":
            yield from (layer for layer in zone.layers if layer.enabled)
    yield from (light.look for light in scene.lights.values() if light.on and light.look)


def _look(engine: Engine, scene: Scene, palettes: dict[str, list[str]]) -> Json:
    names: list[str] = []
    colors: list[str] = []
    for layer in _shown_layers(scene):
        if len(set(names)) >= _MOST_EFFECTS and len(set(colors)) >= _MOST_COLORS:
            break
        if layer.is_picture:
            names.append(layer_title(engine, layer))
        elif effect := engine.catalog.effect(layer):
            settings = effect.settings(layer.effect.controls)
            names.append(effect.name)
            colors += palettes.get(settings.get("palette", "")) or [
                to_hex(settings[each.id][:3])
                for each in effect.controls
                if each.default_value.kind.startswith("color")
            ]
    return reference(scene) | {
        "description": scene.description,
        "active": scene.id == engine.state.active_scene_id,
        "effects": list(dict.fromkeys(names))[:_MOST_EFFECTS],
        "colors": list(dict.fromkeys(colors))[:_MOST_COLORS],
    }


@command("List scene looks", role="read", mcp=None)
async def list_scene_looks(engine: Engine) -> Json:
    """List the named scenes, each with its first few effects by name, and their colours."""
    palettes, scenes = palette_colors(engine), sorted(engine.state.named_scenes, key=by_name)
    return {"scenes": [_look(engine, scene, palettes) for scene in scenes]}
