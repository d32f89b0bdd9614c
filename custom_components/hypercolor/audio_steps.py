"""The options flow's steps for the audio source, its delay and the cover art."""

from functools import partial

import probatio
from homeassistant.config_entries import ConfigFlowResult, OptionsFlow
from homeassistant.const import CONF_HOST, CONF_NAME, CONF_PATH, CONF_URL, Platform, UnitOfTime
from homeassistant.helpers import selector

from .address import parse_address
from .const import CONF_COVER_PLAYER
from .flow_steps import DeviceSteps
from .forms import Answers, Fields, choice
from .markdown import paragraphs, plain

_STEPS = ("sendspin", "snapcast", "device", "url", "file", "delay", "cover", "none")
_BACKENDS = {"pulse": "PulseAudio", "device": "sound card"}
_DELAY = "delay_s"


class AudioSteps(DeviceSteps[ConfigFlowResult], OptionsFlow):
    """Each form sets the source, the delay or the cover's player, and leaves the others alone."""

    async def async_step_audio_source(self, user_input: Answers | None = None) -> ConfigFlowResult:
        audio = (await self._ask("get_lights"))["output"]["audio"]
        return self.async_show_menu(
            step_id="audio_source",
            menu_options=[f"audio_{step}" for step in _STEPS],
            description_placeholders={"source": plain(audio["name"] or "—")},
        )

    async def async_step_audio_sendspin(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        return await self._player_form("sendspin", probatio.Optional(CONF_HOST), user_input)

    async def async_step_audio_snapcast(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        return await self._player_form("snapcast", probatio.Required(CONF_HOST), user_input)

    async def async_step_audio_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            kind, _, name = answers[CONF_NAME].partition(":")
            return await self._listen(kind, {CONF_NAME: name})

        found = await self._ask("list_audio_inputs")
        if not found["inputs"]:
            return self.async_abort(
                reason="no_audio_inputs",
                description_placeholders={"error": paragraphs(*found["problems"].values())},
            )
        labels = {
            f"{each['kind']}:{each['name']}": f"{each['label']} ({_BACKENDS[each['kind']]})"
            for each in found["inputs"]
        }
        fields: Fields = {probatio.Required(CONF_NAME): choice(labels)}
        return await self._form("audio_device", fields, user_input, submit)

    async def async_step_audio_url(self, user_input: Answers | None = None) -> ConfigFlowResult:
        fields: Fields = {probatio.Required(CONF_URL): selector.TextSelector()}
        return await self._form("audio_url", fields, user_input, partial(self._listen, "url"))

    async def async_step_audio_file(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            path = answers[CONF_PATH].strip()
            if self._hub.is_managed:
                path = self.hass.config.path(path)
            return await self._listen("file", {CONF_PATH: path})

        fields: Fields = {probatio.Required(CONF_PATH): selector.TextSelector()}
        return await self._form("audio_file", fields, user_input, submit)

    async def async_step_audio_delay(self, user_input: Answers | None = None) -> ConfigFlowResult:
        audio = (await self._ask("get_lights"))["output"]["audio"]
        slider = selector.NumberSelectorConfig(
            min=0, max=5, step=0.01, unit_of_measurement=UnitOfTime.SECONDS
        )
        fields: Fields = {probatio.Required(_DELAY): selector.NumberSelector(slider)}
        submit = partial(self._send, "set_audio_delay")
        return await self._form("audio_delay", fields, user_input, submit, {_DELAY: audio[_DELAY]})

    async def async_step_audio_cover(self, user_input: Answers | None = None) -> ConfigFlowResult:
        options = self.config_entry.options

        async def submit(answers: Answers) -> ConfigFlowResult:
            player = answers.get(CONF_COVER_PLAYER)
            return self.async_create_entry(data={**options, CONF_COVER_PLAYER: player})

        players = selector.EntitySelectorConfig(domain=Platform.MEDIA_PLAYER)
        fields: Fields = {probatio.Optional(CONF_COVER_PLAYER): selector.EntitySelector(players)}
        return await self._form("audio_cover", fields, user_input, submit, options)

    async def async_step_audio_none(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._form("audio_none", {}, user_input, partial(self._listen, "none"))

    async def _player_form(
        self, kind: str, host: probatio.Marker, user_input: Answers | None
    ) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            address = answers.get(CONF_HOST, "").strip()
            server = parse_address(address) if address else {}
            return await self._listen(kind, {CONF_NAME: answers[CONF_NAME], **server})

        fields: Fields = {
            probatio.Required(CONF_NAME): selector.TextSelector(),
            host: selector.TextSelector(),
        }
        suggested = {CONF_NAME: "Hypercolor"}
        return await self._form(f"audio_{kind}", fields, user_input, submit, suggested)

    async def _listen(self, kind: str, answers: Answers) -> ConfigFlowResult:
        return await self._send("set_audio_source", {"kind": kind} | answers)
