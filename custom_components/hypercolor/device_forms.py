"""The form fields of each driver's config. The engine checks the values."""

from typing import Any

import probatio
from homeassistant.const import CONF_HOST, CONF_NAME
from homeassistant.helpers import selector

from .address import parse_address

RELEASED = "released"

type Fields = dict[probatio.Marker, Any]

_TEXT = selector.TextSelector()
_SWITCH = selector.BooleanSelector()
_COUNT = selector.NumberSelector(
    selector.NumberSelectorConfig(min=1, step=1, mode=selector.NumberSelectorMode.BOX)
)
_ADDRESS: Fields = {probatio.Required(CONF_HOST): _TEXT, probatio.Optional("port"): _COUNT}
_LEDS: Fields = {probatio.Required("led_count"): _COUNT, probatio.Optional("rows"): _COUNT}
_CONFIG_FIELDS: dict[str, Fields] = {
    "wled": _ADDRESS,
    "ddp": _ADDRESS | _LEDS,
    "virtual": _LEDS,
    "virtual_display": {
        probatio.Required("width"): _COUNT,
        probatio.Required("height"): _COUNT,
        probatio.Optional("circular"): _SWITCH,
    },
}
_DEFAULT_NAMES = {"ddp": "Strip", "virtual": "Virtual strip", "virtual_display": "Virtual display"}


def choice(labels: dict[str, str], *, typed_too: bool = False) -> selector.SelectSelector:
    """Return a drop-down of values, each with its label."""
    options = [selector.SelectOptionDict(value=key, label=text) for key, text in labels.items()]
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=options,
            custom_value=typed_too,
            mode=selector.SelectSelectorMode.DROPDOWN,
            sort=True,
        )
    )


def wled_fields(offered: dict[str, str]) -> Fields:
    """Return the form that adds a WLED, offering these addresses."""
    host = choice(offered, typed_too=True) if offered else _TEXT
    return {probatio.Required(CONF_HOST): host, probatio.Optional(CONF_NAME): _TEXT}


def add_fields(driver: str) -> Fields:
    """Return the form that adds a device with no name of its own."""
    name = probatio.Required(CONF_NAME, default=_DEFAULT_NAMES[driver])
    return {name: _TEXT, **_CONFIG_FIELDS[driver]}


def edit_fields(driver: str) -> Fields:
    """Return the form that changes a device."""
    return {
        probatio.Optional(CONF_NAME): _TEXT,
        **_CONFIG_FIELDS.get(driver, {}),
        probatio.Optional(RELEASED): _SWITCH,
    }


def device_arguments(answers: dict[str, Any]) -> dict[str, Any]:
    """Turn a form's answers into a command's arguments."""
    config = dict(answers)
    arguments: dict[str, Any] = {"config": config}
    if name := config.pop(CONF_NAME, "").strip():
        arguments[CONF_NAME] = name
    if RELEASED in config:
        arguments[RELEASED] = config.pop(RELEASED)
    if CONF_HOST in config:
        config |= parse_address(config[CONF_HOST])
    return arguments
