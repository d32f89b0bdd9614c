"""The engine's commands as tools for Assist's models, and for Home Assistant's MCP server."""

from typing import override

import probatio
from homeassistant.components.llm import LLMTools
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers import llm
from homeassistant.helpers.intent import is_blank_slot_value

from .assistant import Assistant
from .client import Payload
from .const import DOMAIN
from .errors import CONFLICT, EngineUnavailableError, RefusedError
from .exposure import Exposure, area_of_speaker
from .llm_commands import OFFERS, WITHHELD
from .roles import async_role_of_context
from .spoken_names import CannotError

PROMPT = (
    f"The {DOMAIN}__ tools show and tune effects on the lights that {DOMAIN}__get_lights lists. "
    f"Find an effect with {DOMAIN}__list_effects, and show it with {DOMAIN}__set_light. Where a "
    "reply has anything in not_seen_on, tell the user that the change cannot be seen there."
)
_LIGHT = (
    "A light's or an area's name, or 'everything'. Left out, it is the user's room if that has "
    "such lights, or else everything"
)
_ENGINE = "The name of any light of the engine that is meant"


@callback
def async_get_tools(
    hass: HomeAssistant, llm_context: llm.LLMContext, api_id: str
) -> LLMTools | None:
    """Return the tools for the engines of which the assistant can reach a light."""
    if api_id != llm.LLM_API_ASSIST:
        return None
    exposure = Exposure(hass, llm_context.assistant, None)
    commands = {name: each for hub in exposure.hubs for name, each in hub.commands.items()}
    has_master = any(light.is_master for light in exposure.lights)
    tools: list[llm.Tool] = [
        CommandTool(commands[name], has_several_engines=len(exposure.hubs) > 1)
        for name, offer in OFFERS.items()
        if name in commands and (has_master or not offer.needs_master)
    ]
    return LLMTools(tools, PROMPT) if tools else None


class CommandTool(llm.Tool):
    """A command whose lights go by the names that Home Assistant has for them."""

    integration = DOMAIN

    def __init__(self, command: Payload, *, has_several_engines: bool) -> None:
        self._command = command["name"]
        self._offer = OFFERS[self._command]
        schema = command["input_schema"]
        self._properties = {k: v for k, v in schema["properties"].items() if k not in WITHHELD}
        if self._offer.for_lights or has_several_engines:
            description = _LIGHT if self._offer.for_lights else _ENGINE
            self._properties["light"] = {"type": "string", "description": description}
        required = [key for key in schema["required"] if key not in WITHHELD]
        self.name = f"{DOMAIN}__{self._command}"
        self.title = command["title"]
        self.description = command["description"]
        self.parameters = probatio.from_json_schema(
            schema | {"properties": self._properties, "required": required}
        )
        self.annotations = llm.ToolAnnotations(
            read_only=command["read_only"],
            destructive=command["destructive"],
            idempotent=command["idempotent"],
            open_world=False,
        )

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: llm.ToolInput, llm_context: llm.LLMContext
    ) -> llm.ToolResult:
        role = await async_role_of_context(hass, llm_context.context or Context())
        area_id = area_of_speaker(hass, llm_context.device_id)
        assistant = Assistant(Exposure(hass, llm_context.assistant, area_id), role)
        try:
            arguments = self._checked(tool_input.tool_args)
            said = arguments.pop("light", "")
            return llm.ToolResult(await self._offer.run(assistant, self._command, said, arguments))
        except CannotError as error:
            message = str(error)
        except EngineUnavailableError:
            message = "Hypercolor is not running."
        except RefusedError as error:
            message = _without_hidden_names(error)
        return llm.ToolResult({"error": message}, error=True)

    def _checked(self, given: Payload) -> Payload:
        """Not every caller checks the keys. The engine checks the values that reach it."""
        # Some models fill in every argument, with blanks for those that they do not need.
        arguments = {key: value for key, value in given.items() if not is_blank_slot_value(value)}
        if unknown := sorted(arguments.keys() - self._properties.keys()):
            known = ", ".join(self._properties) or "none"
            raise CannotError(f"unknown parameter {unknown[0]!r}; the parameters are: {known}")
        if not isinstance(arguments.get("light", ""), str):
            raise CannotError("invalid parameter 'light': expected one name, as a string")
        return arguments


def _without_hidden_names(error: RefusedError) -> str:
    """An engine that cannot find a light lists all the others."""
    path = error.details.get("parameter", "").split(".")
    if "candidates" in error.details and not WITHHELD.isdisjoint(path):
        return "That light is not available now."
    message = str(error).replace("'lights.0.", "'")
    # The advice after a conflict names arguments and commands that are not offered here.
    return message.partition(";")[0] if error.code == CONFLICT else message
