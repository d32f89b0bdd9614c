"""A repair for each device that no longer takes its key, which pairs it again."""

from typing import override

from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.const import CONF_DEVICE
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .client import Payload
from .const import DOMAIN
from .flow_steps import DeviceSteps
from .forms import Answers
from .hub import Hub, Update

_UNPAIRED = "unpaired"


@callback
def async_watch_keys(hass: HomeAssistant, hub: Hub) -> None:
    """Keep an issue raised for as long as a device needs pairing."""
    raised: set[str] = set()

    @callback
    def follow(wanted: set[str]) -> None:
        for device_id in raised - wanted:
            ir.async_delete_issue(hass, DOMAIN, f"{_UNPAIRED}_{device_id}")
        for device_id in wanted - raised:
            ir.async_create_issue(
                hass,
                DOMAIN,
                f"{_UNPAIRED}_{device_id}",
                data={"engine": hub.entry.unique_id, CONF_DEVICE: device_id},
                is_fixable=True,
                severity=ir.IssueSeverity.WARNING,
                translation_key=_UNPAIRED,
                translation_placeholders={"title": hub.devices[device_id]["name"]},
            )
        raised.clear()
        raised.update(wanted)

    @callback
    def on_update(_: Update) -> None:
        follow({key for key, device in hub.devices.items() if device["remedy"] == "pair"})

    hub.async_on_update(on_update)
    hub.entry.async_on_unload(lambda: follow(set()))


class PairAgainFlow(DeviceSteps[RepairsFlowResult], RepairsFlow):
    """Asks first, since pairing gives Hypercolor access again."""

    def __init__(self, engine: str, device_id: str) -> None:
        self._unique_id, self._device_id = engine, device_id

    @property
    @override
    def _engine(self) -> str:
        return self._unique_id

    async def async_step_init(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return await self.async_step_confirm()

    async def async_step_confirm(self, user_input: Answers | None = None) -> RepairsFlowResult:
        if (device := self._hub.devices.get(self._device_id)) is None:
            return self.async_abort(reason="device_removed")
        self._subject = device["name"]

        async def submit(_: Answers) -> RepairsFlowResult:
            return await self._send("pair_device", {CONF_DEVICE: self._device_id})

        return await self._form("confirm", {}, user_input, submit)

    @override
    async def _succeeded(self, reply: Payload) -> RepairsFlowResult:
        return self.async_create_entry(data={})
