"""What each sentence does, and what Assist answers."""

import re

from .assistant import Assistant, Outcome, by_hub
from .errors import RefusedError
from .exposure import ExposedLight
from .light import FOLLOW_SCENE
from .sentences import Reading
from .spoken_names import (
    CannotError,
    UnknownNameError,
    ambiguous,
    best_matches,
    is_same,
    listed,
)

# The control, the direction, the answer, and the answer at the end of the range.
_STEPS = {
    "slower": ("speed", -1, "Slower.", "That is as slow as it goes."),
    "faster": ("speed", 1, "Faster.", "That is as fast as it goes."),
    "weaker": ("intensity", -1, "Less intense.", "That is as gentle as it gets."),
    "stronger": ("intensity", 1, "More intense.", "That is as intense as it gets."),
}
_NO_EFFECT = ("off", "none")
_TUNING = re.compile(r" \((\w+=|mix ).*\)$")


async def async_act(assistant: Assistant, reading: Reading) -> str:
    """Carry out a sentence, and return the answer."""
    match reading.action:
        case "set":
            return await _set_effect(assistant, reading)
        case "next" | "previous":
            backwards = reading.action == "previous"
            outcome = await assistant.next_effect(reading.light, {"backwards": backwards})
            return _showing(outcome) + _unseen(assistant, outcome)
        case "save":
            return await _save(assistant, reading)
        case "replace":
            return await _replace(assistant, reading)
    control, direction, done, at_end = _STEPS[reading.action]
    step = {"control": control, "steps": direction * reading.amount}
    outcome = await assistant.step_control(reading.light, step)
    moved = any(reply["value"] != reply["previous"] for reply in outcome.replies.values())
    return (done if moved else at_end) + _unseen(assistant, outcome)


async def _set_effect(assistant: Assistant, reading: Reading) -> str:
    groups = by_hub(assistant.exposure.find(reading.light)).values()
    # Every engine must know the effect before any is changed.
    chosen = [(lights, _effect_named(assistant, lights, reading.effect)) for lights in groups]
    outcome = Outcome()
    for lights, effect in chosen:
        outcome.replies |= (await assistant.set_lights(lights, {"effect": effect})).replies
    return _showing(outcome) + _unseen(assistant, outcome)


def _effect_named(assistant: Assistant, lights: list[ExposedLight], said: str) -> str:
    hub = lights[0].hub
    if not hub.connected:
        raise CannotError("Hypercolor is not running.")
    names = list(hub.output["effects"])
    if lights[0].is_master:
        names += [n for n in hub.output["saved_looks"] if not assistant.is_hidden_look(hub, n)]
    elif all("device" in light.target for light in lights):
        names.append(FOLLOW_SCENE)
    if said.casefold() in _NO_EFFECT:
        return "off"
    if not (found := best_matches(said, names, lambda name: [name])):
        raise UnknownNameError(f"I don't know an effect called {said}.")
    if len(found) > 1:
        raise ambiguous(found)
    return found[0]


async def _save(assistant: Assistant, reading: Reading) -> str:
    hub = assistant.exposure.find_engine(reading.light)
    name = reading.name[0].upper() + reading.name[1:]
    # Two scenes whose names sound alike could not be told apart by voice.
    if any(is_same(name, scene["name"]) for scene in hub.scenes.values()):
        raise CannotError(
            f"That name is taken. Choose another, or say: replace {name} with this look."
        )
    await assistant.call(hub, "save_scene", {"name": name})
    return f"Saved as {name}."


async def _replace(assistant: Assistant, reading: Reading) -> str:
    hub = assistant.exposure.find_engine(reading.light)
    names = [
        scene["name"]
        for key, scene in hub.scenes.items()
        if is_same(reading.name, scene["name"]) and assistant.exposure.shows_scene(hub, key)
    ]
    if not names:
        raise UnknownNameError(f"I don't know a scene called {reading.name}.")
    if len(names) > 1:
        raise ambiguous(names)
    await assistant.call(hub, "save_scene", {"name": names[0], "overwrite": True})
    return f"Replaced {names[0]}."


def _showing(outcome: Outcome) -> str:
    effect = next(iter(outcome.replies.values()))["light"]["effect"]
    lights = listed(sorted(light.name for light in outcome.replies))
    return f"Set {lights} to {_TUNING.sub('', effect or 'a plain colour')}."


def _unseen(assistant: Assistant, outcome: Outcome) -> str:
    return "".join(
        f" It can't be seen on {listed(names)}: {reason}."
        for reason, names in assistant.unseen(outcome).items()
    )


def spoken_refusal(error: RefusedError) -> str:
    """Return the engine's reason, without the advice that is meant for a program."""
    reason = str(error).partition(": ")[2].partition(";")[0]
    return f"I can't do that: {reason}."
