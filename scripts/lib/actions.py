"""Describes the integration's actions to Home Assistant, from the engine's command table."""

import json
import re
import runpy
from pathlib import Path

import yaml

from hypercolor_engine.commands import COMMANDS
from hypercolor_engine.model.errors import Json
from scripts.lib.markdown import code, table

_INTEGRATION = Path(__file__).parents[2] / "custom_components/hypercolor"
# Importing it would import the integration, and with it Home Assistant.
_ACTIONS = runpy.run_path(str(_INTEGRATION / "action_table.py"))["ACTIONS"]

# Home Assistant reads braces in a translation as a placeholder.
_EXAMPLE = re.compile(r", such as (\{.*\})")
_UNITS = {"s": "s", "ms": "ms"}
_NAMES = {"query": "Effect", "id": "ID", "effect_id": "Face", "led": "LED", "leds": "LEDs"}
_NAMES |= {"entity_id": "Entity"}
_NAMES |= {"url": "URL", "driver_id": "Driver", "backend_id": "Backend", "rgbw": "RGBW"}
_TARGETS = {
    "engine": "Any light",
    "cover": "Any light",
    "light": "Any light",
    "step": "Any light; the master stands for all",
    "zone": "A zone, or the master for the primary zone",
    "device": "A device",
    "place": "A device, or the master for the centre",
}
_ENTRY_WORDS = {
    "name": "Engine",
    "description": "The engine to use, if it is not the one that Home Assistant runs.",
}


def _arguments(action: str) -> Json:
    properties: Json = COMMANDS[action].input_schema.get("properties", {})
    # YAML reads `on` as true, and the light actions do that job.
    return {key: argument for key, argument in properties.items() if key != "on"}


def _selector(action: str, key: str, argument: Json) -> Json:
    if "enum" in argument:
        return {"select": {"translation_key": f"{action}_{key}", "options": argument["enum"]}}
    if (action, key) == ("add_camera", "entity_id"):
        return {"entity": {"domain": "camera"}}
    match argument["type"]:
        case "string":
            return {"text": {}}
        case "boolean":
            return {"boolean": {}}
        case "array" if argument["items"]["type"] == "string":
            return {"text": {"multiple": True}}
        case "integer" | "number" as kind:
            number: Json = {"mode": "box", "step": 1 if kind == "integer" else "any"}
            ends = {"min": argument.get("minimum"), "max": argument.get("maximum")}
            unit = "%" if "percent" in argument["description"] else _UNITS.get(key.split("_")[-1])
            extras = ends | {"unit_of_measurement": unit}
            return {"number": number | {k: v for k, v in extras.items() if v is not None}}
    return {"object": {}}


def _required(action: str) -> list[str]:
    required = COMMANDS[action].input_schema.get("required", ())
    return [key for key in required if not (_ACTIONS[action].reach and key in ("device", "zone"))]


def _description(action: str) -> Json:
    fields: Json = {}
    for key, argument in _arguments(action).items():
        field = fields[key] = {"selector": _selector(action, key, argument)}
        if key in _required(action):
            field["required"] = True
        if example := _EXAMPLE.search(argument["description"]):
            field["example"] = example[1]
    fields["config_entry_id"] = {"selector": {"config_entry": {"integration": "hypercolor"}}}
    target = {"target": {"entity": {"integration": "hypercolor", "domain": "light"}}}
    return (target if _ACTIONS[action].reach else {}) | {"fields": fields}


def _label(key: str) -> str:
    return _NAMES.get(key) or re.sub(r"_m?s$", "", key).replace("_", " ").capitalize()


def _words(action: str) -> Json:
    fields = {
        key: {
            "name": "Search" if (action, key) == ("list_effects", "query") else _label(key),
            "description": _EXAMPLE.sub("", argument["description"]) + ".",
        }
        for key, argument in _arguments(action).items()
    }
    command = COMMANDS[action]
    fields["config_entry_id"] = _ENTRY_WORDS
    return {"name": command.title, "description": command.description, "fields": fields}


def _option_words() -> Json:
    return {
        f"{action}_{key}": {"options": {option: _label(option) for option in argument["enum"]}}
        for action in _ACTIONS
        for key, argument in _arguments(action).items()
        if "enum" in argument
    }


def _with_sections(path: Path, **sections: Json) -> str:
    return json.dumps(json.loads(path.read_text()) | sections, indent=2, ensure_ascii=False) + "\n"


def files() -> dict[Path, str]:
    """Return each of the integration's files that describe actions, as it should be."""
    words, icons = _INTEGRATION / "translations/en.json", _INTEGRATION / "icons.json"
    described = yaml.safe_dump({name: _description(name) for name in _ACTIONS}, sort_keys=False)
    own_options = json.loads(words.read_text())["selector"].items()
    options = {k: v for k, v in own_options if not k.startswith(tuple(_ACTIONS))} | _option_words()
    return {
        _INTEGRATION / "services.yaml": f"# Written by scripts/update-docs.\n{described}",
        words: _with_sections(
            words, selector=options, services={name: _words(name) for name in _ACTIONS}
        ),
        icons: _with_sections(
            icons, services={name: {"service": f"mdi:{a.icon}"} for name, a in _ACTIONS.items()}
        ),
    }


def listing() -> str:
    """List the actions by the role that they need and the target that they take."""
    groups: dict[tuple[str, str], list[str]] = {}
    for role in ("control", "admin", "read"):
        for name, action in _ACTIONS.items():
            if COMMANDS[name].role == role:
                groups.setdefault((role, _TARGETS.get(action.reach, "None")), []).append(name)
    return table(["Role", "Target", "Actions"], ([*key, code(v)] for key, v in groups.items()))
