"""Adding and changing devices, and choosing the audio source."""

from functools import partial
from typing import override

import probatio
from homeassistant.config_entries import ConfigFlowResult
from homeassistant.const import CONF_DEVICE, CONF_NAME
from homeassistant.data_entry_flow import AbortFlow
from homeassistant.helpers.selector import TextSelector

from .add_steps import AddSteps
from .audio_steps import AudioSteps
from .client import Payload
from .flow_steps import health
from .forms import Answers, Fields, SettingsForm, choice
from .markdown import plain
from .models import Device


class HypercolorOptionsFlow(AddSteps, AudioSteps):
    """A menu of forms, each of which ends in one command."""

    _device_id: str

    @property
    @override
    def _engine(self) -> str:
        return str(self.config_entry.unique_id)

    @property
    def _device(self) -> Device:
        if (device := self._hub.devices.get(self._device_id)) is None:
            raise AbortFlow("device_removed")
        return device

    async def async_step_init(self, user_input: Answers | None = None) -> ConfigFlowResult:
        steps = ["pick_device"] if self._hub.devices else []
        return self.async_show_menu(
            step_id="init", menu_options=["add", *steps, "audio_source", "add_demo_room"]
        )

    async def async_step_add_demo_room(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form(
            "add_demo_room", {}, user_input, partial(self._send, "add_demo_room")
        )

    async def async_step_pick_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            self._device_id = answers[CONF_DEVICE]
            return await self.async_step_device_menu()

        names = {key: f"{d['name']} ({d['family']})" for key, d in self._hub.devices.items()}
        fields: Fields = {probatio.Required(CONF_DEVICE): choice(names)}
        return await self._form("pick_device", fields, user_input, submit)

    async def async_step_device_menu(self, user_input: Answers | None = None) -> ConfigFlowResult:
        driver = (await self._drivers())[self._device["driver"]]
        reports = {each["id"]: each for each in (await self._ask("get_devices"))["devices"]}
        device = self._device
        report, self._subject = reports[self._device_id], device["name"]
        offered = {
            "pair_again": driver["pairing"],
            "replaced": device["remedy"] == "replace",
            "edit_device": True,
            "tune_device": not report["display"],
            "tune_display": report["display"],
            "take" if device["released"] else "release": True,
        }
        facts = {key: plain(report[key]) for key in ("family", "state", "led_count")}
        return self.async_show_menu(
            step_id="device_menu",
            menu_options=[step for step, fits in offered.items() if fits],
            description_placeholders=self._words | facts | {"health": health(report)},
        )

    async def async_step_edit_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        device = self._device
        form = SettingsForm((await self._drivers())[device["driver"]]["config"])

        async def submit(answers: Answers) -> ConfigFlowResult:
            # Only what changed, so that a rename does not reconnect the device.
            changes: Payload = {}
            if config := form.changes(answers, device["config"]):
                changes["config"] = config
            if (name := answers.get(CONF_NAME, "").strip()) not in ("", device["name"]):
                changes[CONF_NAME] = name
            return await self._update(changes)

        fields = {probatio.Optional(CONF_NAME): TextSelector(), **form.fields}
        current = form.shown(device["config"]) | {CONF_NAME: device["name"]}
        return await self._form(
            "edit_device", fields, user_input, submit, current, form.placeholders
        )

    async def async_step_tune_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._tune("tune_device", user_input)

    async def async_step_tune_display(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._tune("tune_display", user_input, only="face_fps")

    async def _tune(
        self, step: str, user_input: Answers | None, only: str | None = None
    ) -> ConfigFlowResult:
        schema = self._hub.commands["update_device"]["input_schema"]["properties"]["settings"]
        others = schema["properties"].keys() - {only} if only else ()
        form = SettingsForm(schema, without=others, numbered=False)
        current = self._device["settings"]

        async def submit(answers: Answers) -> ConfigFlowResult:
            changes = form.changes(answers, current).items()
            return await self._update({"settings": {k: v for k, v in changes if v is not None}})

        return await self._form(step, form.fields, user_input, submit, form.shown(current))

    async def async_step_release(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form("release", {}, user_input, partial(self._update, released=True))

    async def async_step_take(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form("take", {}, user_input, partial(self._update, released=False))

    async def async_step_replaced(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form("replaced", {}, user_input, partial(self._update, replaced=True))

    async def async_step_pair_again(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(_: Answers) -> ConfigFlowResult:
            return await self._send("pair_device", {CONF_DEVICE: self._device_id})

        return await self._form("pair_again", {}, user_input, submit)

    async def _update(self, changes: Payload, **more: bool) -> ConfigFlowResult:
        return await self._send("update_device", {CONF_DEVICE: self._device_id} | changes | more)

    @override
    async def _succeeded(self, reply: Payload) -> ConfigFlowResult:
        if self._request[0] == "add_device":
            return await super()._succeeded(reply)
        return self.async_create_entry(data=self.config_entry.options)
