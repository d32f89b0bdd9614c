"""Commands that go on from whatever a light shows: slower, faster, next and previous."""

from ..effects.definition import SOLID_COLOR, Effect
from ..engine import Engine
from ..model import schema
from ..model.errors import ConflictError, Json
from ..model.scenes import Layer
from ..model.schema import optional, required
from ..model.selectors import by_name
from .light_request import WHICH_LIGHT, select_light
from .light_view import light_document, shown_layer
from .lights import set_light
from .playlists import skip_in_playlist
from .table import command

# Dark, or no ornament, unless something else feeds or sets them.
_PASSED_OVER = ("interactive", "source", "utility")
_FADE_S = 0.5


@command(
    "Step control",
    {
        **WHICH_LIGHT,
        required("control", "What to change"): schema.one_of("speed", "intensity"),
        required("steps", "How far: 1 is plainly more, and -1 plainly less"): schema.number(-8, 8),
    },
    role="control",
    idempotent=False,
)
async def step_control(engine: Engine, control: str, steps: float, **which: str) -> Json:
    """Make the effect that a light shows slower, faster, or more or less intense.

    It stops short of zero. `value` equals `previous` in the reply when it can go no further.
    """
    layer = shown_layer(engine.state, select_light(engine.state, **which))
    effect = engine.catalog.effect(layer)
    if layer is None or effect is None or effect.id == SOLID_COLOR:
        raise ConflictError("no effect is showing")
    slider = next((each for each in effect.controls if each.id == control), None)
    if slider is None or slider.min is None or slider.max is None:
        raise ConflictError(f"{effect.name} has no {control}")
    previous, span = effect.settings(layer.effect.controls)[control], slider.max - slider.min
    lowest = min(previous, slider.min + span / 20)
    wanted = max(lowest, previous + steps * span / 8)
    reply = await set_light(engine, **which, controls={control: wanted})
    tuned = shown_layer(engine.state, select_light(engine.state, **which)) or layer
    value = effect.settings(tuned.effect.controls).get(control)
    return {"effect": effect.name, "previous": previous, "value": value, **reply}


@command(
    "Next effect",
    {**WHICH_LIGHT, optional("backwards", "Go to the previous one", False): schema.BOOLEAN},
    role="control",
    destructive=True,
    idempotent=False,
)
async def next_effect(engine: Engine, backwards: bool, **which: str) -> Json:
    """Show the next effect on a light, favourites first. For all lights, a playlist goes on."""
    state, step = engine.state, -1 if backwards else 1
    light = select_light(state, **which)
    if light is None and state.playing:
        reply = await skip_in_playlist(engine, step)
        return {"light": light_document(engine, None), "hidden_devices": reply["hidden_devices"]}
    keys = _rotation(engine)
    start = _position(keys, shown_layer(state, light))
    index = min(step, 0) if start is None else (start + step) % len(keys)
    return await set_light(engine, **which, effect=keys[index], transition_s=_FADE_S)


def _rotation(engine: Engine) -> list[str]:
    """Return the IDs of the favourites, and then of the effects that look good as they are."""
    library, listings = engine.state.library, engine.catalog.listings
    favorites = [key for key in library.favorites if key in listings or key in engine.presets]
    others = [
        each.id
        for each in sorted(engine.catalog, key=by_name)
        if isinstance(each, Effect)
        and not each.unavailable
        and each.category not in _PASSED_OVER
        and (engine.state.audio or not each.audio_reactive)
    ]
    return list(dict.fromkeys([*favorites, *others]))


def _position(keys: list[str], layer: Layer | None) -> int | None:
    shown = (layer.effect.preset_id, layer.effect.effect_id) if layer else ()
    return next((keys.index(key) for key in shown if key is not None and key in keys), None)
