"""What the flows that set devices up have in common: forms, consent and pairing."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import probatio
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.data_entry_flow import AbortFlow, FlowHandler, FlowResult
from homeassistant.helpers.selector import BooleanSelector

from .address import BadAddressError
from .bulb import is_own_light
from .client import Payload
from .const import MANAGED
from .errors import CONFLICT, EngineUnavailableError, RefusedError
from .forms import Answers, Fields, label
from .hub import Hub, other_hubs, running_hub
from .markdown import paragraphs, plain

PAIRING_TIMEOUT = 90.0
PAIRING_INTERVAL = 1.0
# A flow at one of these steps is adding its device, and has yet to say so.
PAIRING_STEPS = ("pair", "paired")

_ACCEPT = "accept_risk"

type Failure = BadAddressError | EngineUnavailableError | RefusedError


def health(device: Payload) -> str:
    """Return what is wrong with a device of get_devices, as Markdown."""
    return paragraphs(device["problem"], device["advice"], *device["warnings"])


def _reason(failure: Failure | None) -> str:
    """Put a refusal in the form's terms, which are labels and not keys."""
    if not isinstance(failure, RefusedError):
        return ""
    parameter = failure.details.get("parameter", "")
    if setting := re.match(r"(?:config|settings)\.(\w+)", parameter):
        return failure.reason.replace(f"invalid parameter '{parameter}'", label(setting[1]))
    return failure.reason


class DeviceSteps[Result: FlowResult[Any, str]](FlowHandler[Any, Result, str]):
    """Takes a command from a form through whatever the engine asks for first.

    If it is refused on the way, the form returns as it was typed, with the reason.
    """

    # The name of the device that the flow is about.
    _subject = ""
    _form_step = ""
    _typed: Answers | None = None
    _failure: Failure | None = None
    _request: tuple[str, Payload]
    _demand: Payload
    _pairing: asyncio.Task[Payload] | None = None
    _reply: Payload
    _known_drivers: dict[str, Payload] | None = None

    @property
    def _engine(self) -> str:
        """The unique ID of the entry whose engine the flow talks to."""
        return MANAGED

    @property
    def _hub(self) -> Hub:
        if (hub := running_hub(self.hass, self._engine)) is None:
            raise AbortFlow("engine_unavailable")
        return hub

    @property
    def _words(self) -> dict[str, str]:
        # Titles and errors are shown as plain text, and descriptions as Markdown.
        return {"title": self._subject, "name": plain(self._subject)}

    async def _succeeded(self, reply: Payload) -> Result:
        """Go on after the command of `_send` has worked."""
        raise NotImplementedError

    async def _ask(self, command: str, arguments: Payload | None = None) -> Payload:
        """Fetch what a step needs before it can be shown."""
        try:
            return await self._hub.call(command, arguments)
        except EngineUnavailableError as error:
            raise AbortFlow("engine_unavailable") from error

    async def _drivers(self) -> dict[str, Payload]:
        if self._known_drivers is None:
            reply = await self._ask("list_drivers")
            self._known_drivers = {each["id"]: each for each in reply["drivers"]}
        return self._known_drivers

    async def _form(
        self,
        step_id: str,
        fields: Fields,
        answers: Answers | None,
        submit: Callable[[Answers], Awaitable[Result]],
        suggested: Mapping[str, Any] | None = None,
        words: Mapping[str, str] | None = None,
    ) -> Result:
        """Submit the answers, or show the form: new, or as typed and with what was wrong."""
        if answers is not None or step_id != self._form_step:
            self._form_step, self._typed = step_id, answers
        if answers is not None:
            try:
                return await submit(answers)
            except (BadAddressError, EngineUnavailableError, RefusedError) as error:
                self._failure = error
        failure, self._failure = self._failure, None
        reason = {
            BadAddressError: "invalid_address",
            EngineUnavailableError: "engine_unavailable",
            RefusedError: "refused",
        }
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(fields), self._typed or suggested
            ),
            errors={"base": reason[type(failure)]} if failure else {},
            description_placeholders={**self._words, **(words or {}), "error": _reason(failure)},
        )

    async def _send(self, command: str, arguments: Payload) -> Result:
        self._request = command, arguments
        light = arguments.get("config", {}).get(ATTR_ENTITY_ID)
        if light and is_own_light(self.hass, light):
            raise RefusedError(CONFLICT, f"{light} is or holds one of Hypercolor's own lights")
        for other in other_hubs(self.hass, self._hub) if light else ():
            if any(each["config"].get(ATTR_ENTITY_ID) == light for each in other.devices.values()):
                raise RefusedError(CONFLICT, f"{light} is already added to {other.entry.title}")
        try:
            reply = await self._hub.call(command, arguments)
        except RefusedError as error:
            self._demand = error.details
            if error.details.get("kind") == "risk":
                return await self.async_step_risk()
            if error.details.get("kind") == "pairing":
                return await self.async_step_pair()
            raise
        return await self._succeeded(reply)

    async def _resend(self, **more: object) -> Result:
        command, arguments = self._request
        try:
            return await self._send(command, arguments | more)
        except (EngineUnavailableError, RefusedError) as error:
            self._failure = error
        result: Result = await getattr(self, f"async_step_{self._form_step}")()
        return result

    async def async_step_risk(self, user_input: Answers | None = None) -> Result:
        if user_input and user_input[_ACCEPT]:
            return await self._resend(accept_risk=True)
        return self.async_show_form(
            step_id="risk",
            data_schema=probatio.Schema(
                {probatio.Required(_ACCEPT, default=False): BooleanSelector()}
            ),
            errors={} if user_input is None else {"base": "risk_not_accepted"},
            description_placeholders=self._words | {"risk": plain(self._demand["risk"])},
        )

    @property
    def _pairing_words(self) -> dict[str, str]:
        return self._words | {"instructions": plain(self._demand["instructions"])}

    async def async_step_pair(self, user_input: Answers | None = None) -> Result:
        if self._pairing is None:
            self._pairing = self.hass.async_create_background_task(
                _until_paired(self._hub, *self._request), "hypercolor pairing", eager_start=False
            )
        if not self._pairing.done():
            return self.async_show_progress(
                step_id="pair",
                progress_action="pair",
                progress_task=self._pairing,
                description_placeholders=self._pairing_words,
            )
        pairing, self._pairing = self._pairing, None
        try:
            self._reply = pairing.result()
        except TimeoutError:
            return self.async_show_progress_done(next_step_id="pair_timeout")
        except (EngineUnavailableError, RefusedError) as error:
            self._failure = error
            return self.async_show_progress_done(next_step_id=self._form_step)
        return self.async_show_progress_done(next_step_id="paired")

    async def async_step_paired(self, user_input: Answers | None = None) -> Result:
        return await self._succeeded(self._reply)

    async def async_step_pair_timeout(self, user_input: Answers | None = None) -> Result:
        if user_input is not None:
            return await self._resend()
        return self.async_show_form(
            step_id="pair_timeout", description_placeholders=self._pairing_words
        )


async def _until_paired(hub: Hub, command: str, arguments: Payload) -> Payload:
    # A try is never cut short: it may be the one that the device answers.
    loop = asyncio.get_running_loop()
    deadline = loop.time() + PAIRING_TIMEOUT
    while loop.time() < deadline:
        await asyncio.sleep(PAIRING_INTERVAL)
        try:
            return await hub.call(command, arguments)
        except RefusedError as error:
            if error.details.get("kind") != "pairing":
                raise
    raise TimeoutError
