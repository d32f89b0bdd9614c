"""Setting up the managed engine, and adding a discovered WLED to it."""

import asyncio
from pathlib import Path
from typing import Any, override

from homeassistant.config_entries import ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_MAC
from homeassistant.core import callback
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from homeassistant.helpers.typing import DiscoveryInfoType

from .const import DOMAIN, MANAGED, NAME
from .discovery import WLED, FoundWled, async_found_wleds, async_remember
from .environment import BuildError, MissingBundleError
from .errors import EngineUnavailableError, RefusedError
from .hub import running_managed_hub
from .issues import async_install, code_block
from .options_flow import HypercolorOptionsFlow


class HypercolorConfigFlow(ConfigFlow, domain=DOMAIN):
    """Asks for nothing: the integration installs and runs the engine itself."""

    _install: asyncio.Task[Path] | None = None
    _failure: BuildError | None = None
    _wled: FoundWled

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> HypercolorOptionsFlow:
        return HypercolorOptionsFlow()

    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        # A dialog left open in a closed browser must not block a second try.
        await self.async_set_unique_id(MANAGED, raise_on_progress=False)
        self._abort_if_unique_id_configured()
        if user_input is None:
            return self.async_show_form(step_id="user")
        return await self.async_step_install()

    async def async_step_install(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        if self._install is None:
            self._install = self.hass.async_create_background_task(
                async_install(self.hass), "hypercolor install", eager_start=False
            )
        if not self._install.done():
            return self.async_show_progress(
                step_id="install", progress_action="install", progress_task=self._install
            )
        install, self._install = self._install, None
        try:
            install.result()
        except BuildError as error:
            self._failure = error
            return self.async_show_progress_done(next_step_id="failed")
        return self.async_show_progress_done(next_step_id="finish")

    async def async_step_finish(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        self._abort_if_unique_id_configured()
        return self.async_create_entry(title=NAME, data={})

    async def async_step_failed(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if isinstance(self._failure, MissingBundleError):
            return self.async_abort(reason="source_checkout")
        return self.async_show_form(
            step_id="retry", description_placeholders={"cause": code_block(self._failure)}
        )

    async def async_step_retry(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is None:
            return await self.async_step_failed()
        return await self.async_step_install()

    @override
    async def async_step_zeroconf(self, discovery_info: ZeroconfServiceInfo) -> ConfigFlowResult:
        if (mac := async_remember(self.hass, discovery_info)) is None:
            return self.async_abort(reason="unidentified")
        return await self.async_step_integration_discovery({CONF_MAC: mac})

    @override
    async def async_step_integration_discovery(
        self, discovery_info: DiscoveryInfoType
    ) -> ConfigFlowResult:
        await self.async_set_unique_id(discovery_info[CONF_MAC])
        # The only entries with a MAC for an ID are ignored cards.
        self._abort_if_unique_id_configured(error="already_added")
        hub = running_managed_hub(self.hass)
        wled = async_found_wleds(self.hass).get(discovery_info[CONF_MAC])
        if hub is None or wled is None:
            # It is offered again when the engine next connects.
            return self.async_abort(reason="engine_unavailable")
        if wled.is_in(hub):
            return self.async_abort(reason="already_added")
        self._wled = wled
        self.context["title_placeholders"] = {"name": wled.name}
        return await self.async_step_confirm_wled()

    async def async_step_confirm_wled(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        # The address may have changed while the card was waiting.
        wled = async_found_wleds(self.hass).get(self._wled.mac, self._wled)
        placeholders = {"name": wled.name, "address": wled.address}
        errors = {}
        if user_input is not None:
            try:
                await self._add(wled)
            except EngineUnavailableError:
                errors["base"] = "engine_unavailable"
            except RefusedError as error:
                errors["base"], placeholders["error"] = "refused", str(error)
            else:
                return self.async_abort(reason="wled_added", description_placeholders=placeholders)
        return self.async_show_form(
            step_id="confirm_wled", errors=errors, description_placeholders=placeholders
        )

    async def _add(self, wled: FoundWled) -> None:
        if (hub := running_managed_hub(self.hass)) is None:
            raise EngineUnavailableError("it is not running")
        await hub.call("add_device", {"driver": WLED, "config": wled.config})
