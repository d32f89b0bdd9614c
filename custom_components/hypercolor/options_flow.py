"""Adding and changing devices, and choosing the audio source. The engine stores it all."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import probatio
from homeassistant.config_entries import ConfigFlowResult, OptionsFlow
from homeassistant.const import CONF_DEVICE, CONF_NAME, CONF_PATH
from homeassistant.data_entry_flow import AbortFlow
from homeassistant.helpers.selector import TextSelector

from .address import BadAddressError
from .device_forms import (
    RELEASED,
    Fields,
    add_fields,
    choice,
    device_arguments,
    edit_fields,
    wled_fields,
)
from .discovery import WLED, async_found_wleds
from .errors import CONFLICT, EngineUnavailableError, RefusedError
from .hub import Hub

type Answers = dict[str, Any]


class HypercolorOptionsFlow(OptionsFlow):
    """A menu of forms, each of which ends in one command."""

    _wled_answers: Answers | None = None
    _wled_problem = ""
    _device_id: str

    @property
    def _hub(self) -> Hub:
        hub: Hub | None = getattr(self.config_entry, "runtime_data", None)
        if hub is None or not hub.connected:
            raise AbortFlow("engine_unavailable")
        return hub

    async def async_step_init(self, user_input: Answers | None = None) -> ConfigFlowResult:
        steps = ["add_wled", "add_ddp", "add_virtual", "add_virtual_display", "add_demo_room"]
        if self._hub.devices:
            steps.append("pick_device")
        return self.async_show_menu(step_id="init", menu_options=[*steps, "audio_source"])

    async def async_step_add_wled(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            self._wled_answers = answers
            config = device_arguments(answers)["config"]
            try:
                await self._hub.call("probe_device", {"driver": WLED, "config": config})
            except RefusedError as error:
                if error.code != CONFLICT:
                    raise
                self._wled_problem = str(error)
                return await self.async_step_wled_unreachable()
            return await self._add(WLED, answers)

        return await self._form(
            "add_wled", self._wled_fields(), user_input, submit, self._wled_answers
        )

    async def async_step_wled_unreachable(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        return self.async_show_menu(
            step_id="wled_unreachable",
            menu_options=["add_wled", "add_wled_anyway"],
            description_placeholders={"error": self._wled_problem},
        )

    async def async_step_add_wled_anyway(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        return await self._form(
            "add_wled", self._wled_fields(), self._wled_answers, partial(self._add, WLED)
        )

    async def async_step_add_ddp(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._add_form("ddp", user_input)

    async def async_step_add_virtual(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._add_form("virtual", user_input)

    async def async_step_add_virtual_display(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        return await self._add_form("virtual_display", user_input)

    async def async_step_add_demo_room(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form(
            "add_demo_room", {}, user_input, partial(self._finish, "add_demo_room")
        )

    async def async_step_pick_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            self._device_id = answers[CONF_DEVICE]
            return await self.async_step_edit_device()

        names = {device_id: device["name"] for device_id, device in self._hub.devices.items()}
        fields: Fields = {probatio.Required(CONF_DEVICE): choice(names)}
        return await self._form("pick_device", fields, user_input, submit)

    async def async_step_edit_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        if (device := self._hub.devices.get(self._device_id)) is None:
            return self.async_abort(reason="device_removed")
        current = device["config"] | {CONF_NAME: device["name"], RELEASED: device["released"]}

        async def submit(answers: Answers) -> ConfigFlowResult:
            # Only what changed, so that a rename does not reconnect the device.
            changes = {key: value for key, value in answers.items() if value != current.get(key)}
            arguments = {CONF_DEVICE: self._device_id} | device_arguments(changes)
            if not arguments["config"]:
                del arguments["config"]
            return await self._finish("update_device", arguments)

        fields = edit_fields(device["driver"])
        return await self._form("edit_device", fields, user_input, submit, current)

    async def async_step_audio_source(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return self.async_show_menu(
            step_id="audio_source", menu_options=["audio_device", "audio_file", "audio_none"]
        )

    async def async_step_audio_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        try:
            found = await self._hub.call("list_audio_inputs")
        except EngineUnavailableError:
            return self.async_abort(reason="engine_unavailable")
        if not found["inputs"]:
            return self.async_abort(
                reason="no_audio_inputs", description_placeholders={"error": found["problem"] or ""}
            )
        fields: Fields = {
            probatio.Required(CONF_NAME): choice({name: name for name in found["inputs"]})
        }
        return await self._form("audio_device", fields, user_input, partial(self._listen, "device"))

    async def async_step_audio_file(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            path = self.hass.config.path(answers[CONF_PATH].strip())
            return await self._listen("file", {CONF_PATH: path})

        fields: Fields = {probatio.Required(CONF_PATH): TextSelector()}
        return await self._form("audio_file", fields, user_input, submit)

    async def async_step_audio_none(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form("audio_none", {}, user_input, partial(self._listen, "none"))

    def _wled_fields(self) -> Fields:
        hub = self._hub
        new = [wled for wled in async_found_wleds(self.hass).values() if not wled.is_in(hub)]
        return wled_fields({wled.address: f"{wled.name} ({wled.address})" for wled in new})

    async def _add_form(self, driver: str, answers: Answers | None) -> ConfigFlowResult:
        return await self._form(
            f"add_{driver}", add_fields(driver), answers, partial(self._add, driver)
        )

    async def _add(self, driver: str, answers: Answers) -> ConfigFlowResult:
        return await self._finish("add_device", {"driver": driver} | device_arguments(answers))

    async def _listen(self, kind: str, answers: Answers) -> ConfigFlowResult:
        return await self._finish("set_audio_source", {"kind": kind} | answers)

    async def _finish(self, command: str, arguments: Answers) -> ConfigFlowResult:
        await self._hub.call(command, arguments)
        return self.async_create_entry(data=self.config_entry.options)

    async def _form(
        self,
        step_id: str,
        fields: Fields,
        answers: Answers | None,
        submit: Callable[[Answers], Awaitable[ConfigFlowResult]],
        suggested: Mapping[str, Any] | None = None,
    ) -> ConfigFlowResult:
        """Submit the answers, or show the form: new, or as typed and with what was wrong."""
        errors, placeholders = {}, {}
        if answers is not None:
            try:
                return await submit(answers)
            except BadAddressError:
                errors["host"] = "invalid_address"
            except EngineUnavailableError:
                errors["base"] = "engine_unavailable"
            except RefusedError as error:
                errors["base"], placeholders["error"] = "refused", str(error)
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(fields), answers or suggested
            ),
            errors=errors,
            description_placeholders=placeholders,
        )
