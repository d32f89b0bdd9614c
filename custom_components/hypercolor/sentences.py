"""The sentences that Assist understands, in the template language of hassil.

Each is anchored on the word "effect" or "look", and none begins with a wildcard.
"""

import re
from dataclasses import dataclass
from functools import cache

from hassil.intents import Intents
from hassil.recognize import recognize_all

_THE = "[the|this|that|my]"
_PLACE = "[(on|in|for|of) {place}]"
_IT = f"{_THE} [{{light}}] effect[s] {_PLACE}"
_SET = "(set|change|switch)"
_MUCH = "[a bit|a little [bit]|slightly|much|a lot|even]"
_LOOK = "(this|that|the [current]) (look|lighting|effect)"


def _moves(direction: str) -> list[str]:
    lead = "[(go|skip|switch|change|move) [back] to|show [me]]"
    return [
        f"{lead} [the] {direction} [{{light}}] effect {_PLACE}",
        f"{_SET} {_IT} to [the] {direction} [one|effect]",
        f"{_SET} {{light}} to [the] {direction} effect",
    ]


def _steps(control: str, comparative: str, verb: str, phrasal: str, particle: str) -> list[str]:
    return [
        f"make {_IT} [go|run|move] {_MUCH} {comparative} {_PLACE}",
        f"{_MUCH} {comparative} effect[s] {_PLACE}",
        f"effect[s] {_MUCH} {comparative}",
        f"{phrasal} {particle} {_IT} {_MUCH}",
        f"{phrasal} {_IT} {particle} {_MUCH}",
        f"{verb} {_THE} [{{light}}] effect['s] {control} {_PLACE} {_MUCH}",
        f"{verb} the {control} of {_IT} {_MUCH}",
    ]


_UP, _DOWN = "(increase|raise|turn up)", "(decrease|reduce|lower|turn down)"
_TEMPLATES = {
    "set": [
        f"{_SET} {_IT} to {{effect}} {_PLACE}",
        f"{_SET} {{light}} to [the] {{effect}} effect",
        f"(start|show [me]|use|run|put [on]) [the] {{effect}} effect {_PLACE}",
    ],
    "next": [*_moves("next"), f"(skip|change) {_THE} effect {_PLACE}", "another effect"],
    "previous": [*_moves("previous"), f"go back (an|one) effect {_PLACE}"],
    "slower": _steps("speed", "(slower|less fast)", _DOWN, "slow", "down"),
    "faster": _steps("speed", "(faster|quicker)", _UP, "speed", "up"),
    "weaker": _steps("intensity", "(less intense|weaker|subtler|gentler)", _DOWN, "tone", "down"),
    "stronger": _steps("intensity", "(more intense|stronger|bolder)", _UP, "ramp", "up"),
    "save": [f"(save|store|remember) {_LOOK} {_PLACE} as [a scene (called|named)] {{name}}"],
    "replace": [f"(replace|overwrite) [the] [scene|look] {{name}} [scene|look] with {_LOOK}"],
}
SENTENCES = {
    action: [f"[please|(can|could|would) you [please]] {each} [please]" for each in templates]
    for action, templates in _TEMPLATES.items()
}
_WILDCARDS = ("light", "place", "effect", "name")
_MOST_READINGS = 8
_AMOUNTS = ((r"\b(a bit|a little|slightly)\b", 0.5), (r"\b(much|a lot)\b", 2.0))


@dataclass(frozen=True)
class Reading:
    """One way to understand a sentence. What it does not name is empty."""

    action: str
    light: str
    effect: str
    name: str
    amount: float


@cache
def _intents() -> Intents:
    return Intents.from_dict(
        {
            "language": "en",
            "intents": {key: {"data": [{"sentences": each}]} for key, each in SENTENCES.items()},
            "lists": {name: {"wildcard": True} for name in _WILDCARDS},
        }
    )


def readings(text: str) -> list[Reading]:
    """Return the ways to understand a sentence, those that leave least to wildcards first."""
    amount = next((size for words, size in _AMOUNTS if re.search(words, text, re.IGNORECASE)), 1.0)
    found = []
    for result in recognize_all(text, _intents()):
        light, place, effect, name = (
            " ".join(each.text.strip() for each in result.entities_list if each.name == wildcard)
            for wildcard in _WILDCARDS
        )
        found.append(Reading(result.intent.name, f"{light} {place}".strip(), effect, name, amount))
    found.sort(key=lambda each: len(each.light + each.effect + each.name))
    return list(dict.fromkeys(found))[:_MOST_READINGS]
