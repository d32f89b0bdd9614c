"""The MCP prompts: a request, links to the resources worth reading, and how to proceed."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

_AUDIO_RULES = {
    "yes": "Consider only effects whose audio_reactive is true.",
    "no": "Consider only effects whose audio_reactive is false.",
    "auto": "Choose an audio-reactive effect only if it fits the mood best.",
}
_TUNING = (
    "Do not call set_effect again to tune it: use adjust_controls, with the zone and layer IDs "
    "from its reply."
)


class Argument(NamedTuple):
    """Something that the user can tell a prompt."""

    name: str
    description: str
    required: bool = False


class Prompt(NamedTuple):
    """`write` returns the opening request and the closing instructions."""

    title: str
    description: str
    arguments: tuple[Argument, ...]
    resources: tuple[str, ...]
    write: Callable[[Mapping[str, str]], tuple[str, str]]


def _quoted(text: str) -> str:
    return f'"{text}"'


def _mood_lighting(given: Mapping[str, str]) -> tuple[str, str]:
    audio = given.get("audio_reactive", "").strip().lower() or "auto"
    if audio not in _AUDIO_RULES:
        raise ValueError("audio_reactive must be yes, no or auto")
    return (
        f"Light the room for this mood: {_quoted(given.get('mood') or 'calm and welcoming')}",
        f"Pick one effect for the mood with list_effects. {_AUDIO_RULES[audio]} "
        f"Call set_effect a single time. {_TUNING} Then explain why you chose it.",
    )


def _troubleshoot(given: Mapping[str, str]) -> tuple[str, str]:
    return (
        f"Something is wrong with my lights: {_quoted(given['issue'])}",
        "Run diagnose, and read hidden_devices in get_status. Find the cause and give concrete "
        "fixes. Say so when a fix, such as power or wiring, lies outside what the tools can do.",
    )


def _setup_automation(given: Mapping[str, str]) -> tuple[str, str]:
    wish = given.get("description") or "a scene that I can schedule"
    return (
        f"Prepare lighting for this automation: {_quoted(wish)}",
        "Call create_scene, which starts empty, then activate_scene on it, and then set_effect "
        f"once. {_TUNING} The engine has no scheduler: leave the timing to an outside one, such as "
        "a Home Assistant automation, that calls activate_scene.",
    )


PROMPTS = {
    "mood_lighting": Prompt(
        "Mood lighting",
        "Choose and tune an effect for a mood",
        (
            Argument("mood", "The feeling to aim for"),
            Argument("audio_reactive", "Whether to follow music: yes, no or auto (the default)"),
        ),
        ("state", "effects", "devices"),
        _mood_lighting,
    ),
    "troubleshoot": Prompt(
        "Troubleshoot",
        "Find out why the lights are not doing what they should",
        (Argument("issue", "What is going wrong", required=True),),
        ("state", "devices"),
        _troubleshoot,
    ),
    "setup_automation": Prompt(
        "Set up an automation",
        "Build a scene for an outside scheduler to activate",
        (Argument("description", "What should happen, and when"),),
        ("scenes", "state", "effects"),
        _setup_automation,
    ),
}
