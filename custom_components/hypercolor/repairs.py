"""The fixes for issues. For a failed installation or a crash loop, install the engine afresh."""

import asyncio
from typing import Any

from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.const import CONF_DEVICE
from homeassistant.core import HomeAssistant

from .const import DOMAIN, MANAGED
from .environment import BuildError, async_discard_environments
from .issues import async_install, code_block
from .pairing import PairAgainFlow


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Return the flow that fixes an issue."""
    if data and CONF_DEVICE in data:
        return PairAgainFlow(data["engine"], data[CONF_DEVICE])
    return ReinstallFlow(str((data or {}).get("cause", "")))


class ReinstallFlow(RepairsFlow):
    """Shows the cause, and reinstalls when asked until that works."""

    def __init__(self, cause: str) -> None:
        self._cause = cause
        self._attempt: asyncio.Task[bool] | None = None

    async def async_step_init(self, user_input: dict[str, Any] | None = None) -> RepairsFlowResult:
        return self.async_show_form(
            step_id="confirm", description_placeholders={"cause": self._cause}
        )

    async def async_step_confirm(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        if user_input is None:
            return await self.async_step_init()
        return await self.async_step_install()

    async def async_step_install(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        if self._attempt is None:
            self._attempt = self.hass.async_create_background_task(
                self._reinstall(), "hypercolor reinstall", eager_start=False
            )
        if not self._attempt.done():
            return self.async_show_progress(
                step_id="install", progress_action="install", progress_task=self._attempt
            )
        attempt, self._attempt = self._attempt, None
        return self.async_show_progress_done(next_step_id="finish" if attempt.result() else "init")

    async def async_step_finish(
        self, user_input: dict[str, Any] | None = None
    ) -> RepairsFlowResult:
        return self.async_create_entry(data={})

    async def _reinstall(self) -> bool:
        await async_discard_environments(self.hass)
        try:
            await async_install(self.hass)
        except BuildError as error:
            self._cause = code_block(error)
            return False
        entries = self.hass.config_entries
        if entry := entries.async_entry_for_domain_unique_id(DOMAIN, MANAGED):
            entries.async_schedule_reload(entry.entry_id)
        return True
