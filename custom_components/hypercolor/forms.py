"""Form fields made from the engine's JSON Schemas. The engine checks the values.

Translations are fixed files, and the drivers are the engine's. So a driver's settings are shown in
numbered fields, whose translations are only placeholders for the label and the help.
"""

from collections.abc import Collection, Mapping
from typing import Any

import probatio
from homeassistant.const import CONF_ENTITY_ID, CONF_HOST, Platform
from homeassistant.helpers import selector
from homeassistant.util.json import json_loads

from .address import parse_address
from .client import Payload
from .markdown import sentence

type Fields = dict[probatio.Marker, Any]
type Answers = dict[str, Any]

_LABELS = {
    "host": "Address",
    "led_count": "Number of LEDs",
    "serial": "Serial number",
    "path": "Serial port",
    "baudrate": "Baud rate",
    "entity_id": "Light",
    "twin": "Twin number",
}
_CAPITALS = {"atx", "fps", "gpu", "id", "led", "rgb", "rgbw", "usb"}
_SPELLINGS = {word: word.upper() for word in _CAPITALS} | {"leds": "LEDs"}


def choice(labels: Mapping[str, str], *, several: bool = False) -> selector.SelectSelector:
    """Return a choice among values, each with its label."""
    options = [selector.SelectOptionDict(value=key, label=text) for key, text in labels.items()]
    mode = selector.SelectSelectorMode.LIST if several else selector.SelectSelectorMode.DROPDOWN
    return selector.SelectSelector(
        selector.SelectSelectorConfig(options=options, multiple=several, mode=mode, sort=True)
    )


def label(key: str) -> str:
    """Return a setting's key in words."""
    words = _LABELS.get(key) or " ".join(_SPELLINGS.get(word, word) for word in key.split("_"))
    return words[:1].upper() + words[1:]


def _is_numbers(setting: Payload) -> bool:
    return setting["type"] == "array" and setting["items"].get("type") in ("integer", "number")


def _selector(key: str, setting: Payload) -> selector.Selector[Any]:
    kind = setting["type"]
    if key == CONF_ENTITY_ID:
        return selector.EntitySelector(selector.EntitySelectorConfig(domain=Platform.LIGHT))
    if "enum" in setting and kind == "string":
        return selector.SelectSelector(selector.SelectSelectorConfig(options=setting["enum"]))
    if kind == "boolean":
        return selector.BooleanSelector()
    if kind in ("integer", "number"):
        config = selector.NumberSelectorConfig(
            step=1 if kind == "integer" else "any", mode=selector.NumberSelectorMode.BOX
        )
        # Without a lower limit, so that a number that must be given starts empty.
        return selector.NumberSelector(config)
    if kind == "string" or _is_numbers(setting):
        return selector.TextSelector()
    return selector.ObjectSelector()


class SettingsForm:
    """The fields for an object's properties, and the way from their answers back to it."""

    def __init__(
        self, schema: Payload, *, without: Collection[str] = (), numbered: bool = True
    ) -> None:
        self._settings: dict[str, Payload] = {
            key: setting for key, setting in schema["properties"].items() if key not in without
        }
        self._required = schema.get("required", ())
        self._names = {
            key: f"setting_{number}" if numbered else key
            for number, key in enumerate(self._settings, 1)
        }

    @property
    def fields(self) -> Fields:
        return {
            (probatio.Required if key in self._required else probatio.Optional)(name): _selector(
                key, self._settings[key]
            )
            for key, name in self._names.items()
        }

    @property
    def placeholders(self) -> dict[str, str]:
        words = {}
        for key, name in self._names.items():
            words[name] = label(key)
            words[f"{name}_help"] = sentence(self._settings[key]["description"])
        return words

    def shown(self, values: Mapping[str, Any]) -> Answers:
        """Return the answers that stand for these values, and for the defaults of the rest."""
        answers = {}
        for key, setting in self._settings.items():
            if (value := values.get(key, setting.get("default"))) is not None:
                is_list = _is_numbers(setting)
                answers[self._names[key]] = ", ".join(map(str, value)) if is_list else value
        return answers

    def values(self, answers: Answers) -> Payload:
        """Return the settings that were filled in. An address may bring its port along."""
        values: Payload = {}
        for key, setting in self._settings.items():
            if (answer := answers.get(self._names[key], "")) != "":
                values[key] = _numbers(answer) if _is_numbers(setting) else answer
        return values | (parse_address(values[CONF_HOST]) if CONF_HOST in values else {})

    def changes(self, answers: Answers, current: Mapping[str, Any]) -> Payload:
        """Return the settings that differ from the current ones. One that was emptied is None."""
        values = dict.fromkeys(self._settings) | self.values(answers)
        return {key: value for key, value in values.items() if value != current.get(key)}


def _numbers(text: str) -> object:
    try:
        return json_loads(f"[{text.strip(' []')}]")
    except ValueError:
        return text  # The engine says what it expected instead.
