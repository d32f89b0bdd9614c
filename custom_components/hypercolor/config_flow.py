"""Setting up an engine, and adding devices to the managed one."""

import asyncio
from datetime import datetime
from pathlib import Path
from typing import Any, override

from homeassistant.config_entries import ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_ID
from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from homeassistant.helpers.typing import DiscoveryInfoType

from .add_steps import AddSteps
from .const import DOMAIN, MANAGED, NAME
from .discovery import async_offers, async_remember
from .environment import BuildError, MissingBundleError
from .hub import running_hub
from .issues import async_install, code_block
from .options_flow import HypercolorOptionsFlow
from .remote_steps import SERVICE, RemoteSteps

# How long a card that has paired its device waits for its dialog, which may have been closed.
PAIRED_CARD_WAIT = 10.0


class HypercolorConfigFlow(AddSteps, RemoteSteps, ConfigFlow, domain=DOMAIN):
    """Offers to install the engine, and once that is done, to add devices to it."""

    _also_adds = ("remote",)
    _install: asyncio.Task[Path] | None = None
    _build_error: BuildError | None = None
    _cancel_expiry: CALLBACK_TYPE | None = None

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> HypercolorOptionsFlow:
        return HypercolorOptionsFlow()

    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if running_hub(self.hass, MANAGED):
            return await self.async_step_add()
        if self.hass.config_entries.async_entry_for_domain_unique_id(DOMAIN, MANAGED):
            return await self.async_step_engine_away()
        return self.async_show_menu(step_id="user", menu_options=["managed", "remote"])

    async def async_step_engine_away(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        """A second machine does not need the managed engine, which may be disabled or broken."""
        return self.async_show_menu(step_id="engine_away", menu_options=["user", "remote"])

    async def async_step_managed(
        self, user_input: dict[str, Any] | None = None
    ) -> ConfigFlowResult:
        # A dialog left open in a closed browser must not block a second try.
        await self.async_set_unique_id(MANAGED, raise_on_progress=False)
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
            self._build_error = error
            return self.async_show_progress_done(next_step_id="failed")
        return self.async_show_progress_done(next_step_id="finish")

    async def async_step_finish(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        self._abort_if_unique_id_configured()
        return self.async_create_entry(title=NAME, data={})

    async def async_step_failed(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if isinstance(self._build_error, MissingBundleError):
            return self.async_abort(reason="source_checkout")
        return self.async_show_form(
            step_id="retry", description_placeholders={"cause": code_block(self._build_error)}
        )

    async def async_step_retry(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        if user_input is None:
            return await self.async_step_failed()
        return await self.async_step_install()

    @override
    async def async_step_zeroconf(self, discovery_info: ZeroconfServiceInfo) -> ConfigFlowResult:
        if discovery_info.type == SERVICE:
            return await self._engine_announced(discovery_info)
        if (key := async_remember(self.hass, discovery_info)) is None:
            return self.async_abort(reason="unidentified")
        return await self.async_step_integration_discovery({CONF_ID: key})

    @override
    async def async_step_integration_discovery(
        self, discovery_info: DiscoveryInfoType
    ) -> ConfigFlowResult:
        key = discovery_info[CONF_ID]
        await self.async_set_unique_id(key)
        # The only entries with a device's key for an ID are ignored cards.
        self._abort_if_unique_id_configured(error="already_added")
        # Without an engine this ends here, and the device is offered again when one connects.
        # Nothing is awaited later, so the device cannot be added before its card shows.
        await self._drivers()
        if (find := async_offers(self.hass, self._hub).get(key)) is None:
            return self.async_abort(reason="already_added")
        self.context["title_placeholders"] = {"name": find["name"]}
        return await self._adopt(key, find)

    @override
    async def async_step_pair(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        @callback
        def expire(_: datetime) -> None:
            self.hass.config_entries.flow.async_abort(self.flow_id)

        result = await super().async_step_pair()
        if self.unique_id and result["step_id"] == "paired":
            self._cancel_expiry = async_call_later(self.hass, PAIRED_CARD_WAIT, expire)
        return result

    @callback
    @override
    def async_remove(self) -> None:
        if self._cancel_expiry:
            self._cancel_expiry()
