"""Adds our sentences to Assist, and gives way wherever a sentence is not ours.

Home Assistant reads sentence files only from the user's own folder, so ours are a sentence
trigger. Triggers are heard before anything else, and their slots take any words.
"""

from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial

from homeassistant.components import conversation
from homeassistant.components.conversation import agent_manager, chat_log
from homeassistant.components.conversation.const import DOMAIN as ASSIST
from homeassistant.components.conversation.const import HOME_ASSISTANT_AGENT
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.intent import IntentResponse
from homeassistant.util.hass_dict import HassKey

from .assistant import Assistant
from .const import DOMAIN, LOGGER
from .errors import FORBIDDEN, EngineUnavailableError, RefusedError
from .exposure import Exposure, area_of_speaker
from .hub import HypercolorConfigEntry
from .roles import async_role_of_context
from .sentence_actions import async_act, spoken_refusal
from .sentences import SENTENCES, readings
from .spoken_names import CannotError, UnknownNameError


@dataclass
class _Trigger:
    """One for all entries, since every trigger that matches a sentence is run."""

    remove: CALLBACK_TYPE
    entry_ids: set[str] = field(default_factory=set)


_TRIGGER: HassKey[_Trigger] = HassKey(f"{DOMAIN}_sentences")
# An agent may hand a sentence back to Home Assistant's own.
_WAS_PASSED_ON = ContextVar(f"{DOMAIN}_was_passed_on", default=False)


@callback
def async_add_sentences(hass: HomeAssistant, entry: HypercolorConfigEntry) -> None:
    """Listen for our sentences while any entry is loaded."""
    if _TRIGGER not in hass.data:
        sentences = [sentence for each in SENTENCES.values() for sentence in each]
        try:
            manager = agent_manager.get_agent_manager(hass)
            remove = manager.register_trigger(sentences, partial(_answer, hass))
        except AttributeError, TypeError:  # It is not a public interface.
            LOGGER.exception("This release of Home Assistant does not take our voice sentences")
            return
        hass.data[_TRIGGER] = _Trigger(remove)
    trigger = hass.data[_TRIGGER]
    trigger.entry_ids.add(entry.entry_id)

    @callback
    def leave() -> None:
        trigger.entry_ids.remove(entry.entry_id)
        if not trigger.entry_ids:
            hass.data.pop(_TRIGGER).remove()

    entry.async_on_unload(leave)


async def _answer(hass: HomeAssistant, heard: conversation.ConversationInput, _: object) -> str:
    # Such as "next effect in five minutes", which is a timer's.
    if (log := chat_log.current_chat_log.get()) and (
        built_in := await conversation.async_handle_intents(hass, heard, log)
    ):
        return _speech(built_in)
    try:
        return await _act(hass, heard)
    except UnknownNameError as error:
        return await _ask_other_agent(hass, heard) or str(error)
    except CannotError as error:
        return str(error)
    except EngineUnavailableError:
        return "Hypercolor is not running."
    except RefusedError as error:
        return (
            "You are not allowed to do that." if error.code == FORBIDDEN else spoken_refusal(error)
        )


async def _act(hass: HomeAssistant, heard: conversation.ConversationInput) -> str:
    found = await hass.async_add_executor_job(readings, heard.text)
    role = await async_role_of_context(hass, heard.context)
    area_id = area_of_speaker(hass, heard.device_id, heard.satellite_id)
    assistant = Assistant(Exposure(hass, ASSIST, area_id), role)
    unknown = []
    for reading in found:
        try:
            return await async_act(assistant, reading)
        except UnknownNameError as error:
            unknown.append(error)
    raise unknown[0]


async def _ask_other_agent(hass: HomeAssistant, heard: conversation.ConversationInput) -> str:
    """A pipeline's model can make sense of "set the effect to something cosy"."""
    if heard.agent_id in (None, HOME_ASSISTANT_AGENT) or _WAS_PASSED_ON.get():
        return ""
    token = _WAS_PASSED_ON.set(True)
    try:
        # In a conversation of its own, since this one is waiting for the trigger's result.
        result = await conversation.async_converse(
            hass,
            heard.text,
            None,
            heard.context,
            heard.language,
            heard.agent_id,
            heard.device_id,
            heard.satellite_id,
            heard.extra_system_prompt,
        )
    finally:
        _WAS_PASSED_ON.reset(token)
    return _speech(result.response)


def _speech(response: IntentResponse) -> str:
    return str(response.speech.get("plain", {}).get("speech", ""))
