"""The config flow's steps for an engine on another machine."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_IGNORE, ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_HOST, CONF_ID, CONF_PORT, CONF_TOKEN
from homeassistant.helpers.selector import TextSelector, TextSelectorConfig, TextSelectorType
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

from .address import BadAddressError, format_address, parse_address
from .const import DOMAIN, MANAGED, NAME
from .errors import EngineUnavailableError
from .forms import Answers, Fields
from .identity import DEFAULT_PORT, REMOTE_PREFIX, Identity, async_identify, is_engine_id
from .markdown import plain
from .remote import async_follow_announcement

SERVICE = "_hypercolor._tcp.local."

_MOST_ADDRESSES = 8
_ADDRESS: Fields = {probatio.Required(CONF_HOST): TextSelector()}
_SECRET = TextSelector(TextSelectorConfig(type=TextSelectorType.PASSWORD))
_TOKEN: Fields = {probatio.Required(CONF_TOKEN): _SECRET}


class _UnfitError(Exception):
    """The answers lead to no engine that the entry can use."""

    def __init__(self, key: str, **words: str) -> None:
        super().__init__(key)
        self.key, self.words = key, words


def _title(engine: Identity) -> str:
    return f"{NAME} {engine.name[:64]}".strip()


class RemoteSteps(ConfigFlow):
    """Each step is a form for some of address and token, and checks all of them."""

    _announced: dict[str, Any]
    _announced_title = ""

    async def async_step_remote(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._engine_form("remote", _ADDRESS | _TOKEN, user_input, {})

    async def _engine_announced(self, info: ZeroconfServiceInfo) -> ConfigFlowResult:
        engine_id = info.properties.get(CONF_ID) or ""
        if not is_engine_id(engine_id) or not info.port:
            return self.async_abort(reason="not_an_engine")
        hosts = [str(each) for each in info.ip_addresses[:_MOST_ADDRESSES]]
        unique_id = REMOTE_PREFIX + engine_id
        if entry := self.hass.config_entries.async_entry_for_domain_unique_id(DOMAIN, unique_id):
            if entry.source != SOURCE_IGNORE and not entry.disabled_by:
                await async_follow_announcement(self.hass, entry, hosts, info.port)
            return self.async_abort(reason="engine_already_added")
        await self.async_set_unique_id(unique_id)
        # A PC also announces the addresses of its virtual machines and VPNs.
        for host in hosts:
            with suppress(EngineUnavailableError):
                engine = await async_identify(self.hass, host, info.port)
                if (engine.id, engine.host, engine.port) == (engine_id, host, info.port):
                    self._announced = {CONF_HOST: host, CONF_PORT: info.port}
                    self._announced_title = _title(engine)
                    self.context["title_placeholders"] = {"name": self._announced_title}
                    return await self.async_step_remote_found()
        return self.async_abort(reason="not_an_engine")

    async def async_step_remote_found(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._engine_form("remote_found", _TOKEN, user_input, self._announced)

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        return await self.async_step_reauth_confirm()

    async def async_step_reauth_confirm(
        self, user_input: Answers | None = None
    ) -> ConfigFlowResult:
        entry = self._get_reauth_entry()
        return await self._engine_form("reauth_confirm", _TOKEN, user_input, entry.data, entry)

    async def async_step_reconfigure(self, user_input: Answers | None = None) -> ConfigFlowResult:
        entry = self._get_reconfigure_entry()
        if entry.unique_id == MANAGED:
            return self.async_abort(reason="nothing_to_reconfigure")
        fields = _ADDRESS | {probatio.Optional(CONF_TOKEN): _SECRET}
        return await self._engine_form("reconfigure", fields, user_input, entry.data, entry)

    async def _engine_form(
        self,
        step_id: str,
        fields: Fields,
        answers: Answers | None,
        known: Mapping[str, Any],
        entry: ConfigEntry | None = None,
    ) -> ConfigFlowResult:
        """Make or update the entry, or show the form: new, or with what was wrong."""
        address = format_address(known, DEFAULT_PORT) if known else ""
        words = {
            "title": entry.title if entry else self._announced_title,
            "address": plain(address),
        }
        errors = {}
        if answers is not None:
            try:
                return await self._save(answers, dict(known), entry)
            except BadAddressError:
                errors["base"] = "invalid_address"
            except EngineUnavailableError as error:
                errors["base"], words["error"] = "cannot_connect", str(error)
            except _UnfitError as error:
                errors["base"] = error.key
                words |= error.words
        return self.async_show_form(
            step_id=step_id,
            data_schema=self.add_suggested_values_to_schema(
                probatio.Schema(fields), answers or {CONF_HOST: address}
            ),
            errors=errors,
            description_placeholders=words,
        )

    async def _save(
        self, answers: Answers, data: dict[str, Any], entry: ConfigEntry | None
    ) -> ConfigFlowResult:
        if CONF_HOST in answers:
            data |= {CONF_PORT: DEFAULT_PORT} | parse_address(answers[CONF_HOST])
        data[CONF_TOKEN] = answers.get(CONF_TOKEN, "").strip() or data.get(CONF_TOKEN, "")
        engine = await async_identify(self.hass, data[CONF_HOST], data[CONF_PORT])
        if engine.id == await self.hass.async_add_executor_job(self._managed_id):
            raise _UnfitError("own_engine")
        if entry and engine.unique_id != entry.unique_id:
            raise _UnfitError("other_engine")
        if not engine.is_compatible:
            raise _UnfitError("version_mismatch", **engine.version_words)
        if not engine.holds(data[CONF_TOKEN]):
            raise _UnfitError("invalid_auth")
        if entry:
            # Not the flow's own reload, which is refused for an entry with an update listener.
            result = self.async_update_and_abort(entry, data=data)
            self.hass.config_entries.async_schedule_reload(entry.entry_id)
            return result
        await self.async_set_unique_id(engine.unique_id, raise_on_progress=False)
        self._abort_if_unique_id_configured(error="engine_already_added")
        return self.async_create_entry(title=_title(engine), data=data)

    def _managed_id(self) -> str | None:
        with suppress(OSError, UnicodeDecodeError):
            return Path(self.hass.config.path(DOMAIN, "id")).read_text().strip()
        return None
