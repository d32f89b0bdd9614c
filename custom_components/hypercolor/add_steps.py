"""The steps that add devices: by scanning, by asking a host, by hand or from a card."""

import asyncio
from copy import deepcopy
from typing import override

import probatio
from homeassistant.config_entries import ConfigFlowResult
from homeassistant.const import CONF_HOST, CONF_NAME
from homeassistant.helpers.selector import TextSelector

from .address import format_address, parse_address
from .client import Payload
from .discovery import async_offers
from .errors import CONFLICT, EngineUnavailableError, RefusedError
from .flow_steps import DeviceSteps, health
from .forms import Answers, Fields, SettingsForm, choice
from .markdown import paragraphs, plain, sentence
from .models import Find

_DRIVER = "driver"
_DEVICES = "devices"


def _described(find: Find) -> str:
    config = find["config"]
    where = f" at {format_address(config)}" if CONF_HOST in config else ""
    serial = f", serial number {config['serial']}" if "serial" in config else ""
    return f"{find['name']} ({find['family']}{where}{serial})"


def _driver_choice(drivers: dict[str, Payload]) -> Fields:
    return {probatio.Required(_DRIVER): choice({key: d["label"] for key, d in drivers.items()})}


class AddSteps(DeviceSteps[ConfigFlowResult]):
    """Ends without an entry, because the engine is the only store of devices."""

    _scan: asyncio.Task[Payload] | None = None
    _driver: Payload
    # The key of the found device that is being added. One that is added by hand has none.
    _key: str | None = None
    _find: Find | None = None
    _silence = ""
    # Further choices of the first menu.
    _also_adds: tuple[str, ...] = ()

    def __init__(self) -> None:
        self._finds: dict[str, Find] = {}
        self._problems: dict[str, str] = {}
        self._queue: list[str] = []
        self._added: list[Payload] = []

    async def async_step_add(self, user_input: Answers | None = None) -> ConfigFlowResult:
        can_ask = any(each["lists_at_host"] for each in (await self._drivers()).values())
        options = ["scan", "ask_host", "pick_driver"] if can_ask else ["scan", "pick_driver"]
        return self.async_show_menu(step_id="add", menu_options=[*options, *self._also_adds])

    async def async_step_scan(self, user_input: Answers | None = None) -> ConfigFlowResult:
        if self._scan is None:
            self._scan = self.hass.async_create_background_task(
                self._hub.call("discover_devices"), "hypercolor scan", eager_start=False
            )
        if not self._scan.done():
            return self.async_show_progress(
                step_id="scan", progress_action="scan", progress_task=self._scan
            )
        scan, self._scan = self._scan, None
        try:
            self._problems = scan.result()["problems"]
        except (EngineUnavailableError, RefusedError) as error:
            self._problems = {"": str(error)}
        return self.async_show_progress_done(next_step_id="scanned")

    async def async_step_scanned(self, user_input: Answers | None = None) -> ConfigFlowResult:
        self._finds = async_offers(self.hass, self._hub)
        return await (self.async_step_found() if self._finds else self.async_step_none_found())

    async def async_step_none_found(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return self.async_show_menu(
            step_id="none_found",
            menu_options=["scan", "pick_driver"],
            description_placeholders={"problems": await self._search_problems()},
        )

    async def _search_problems(self) -> str:
        labels = {key: f"{each['label']}: " for key, each in (await self._drivers()).items()}
        return paragraphs(*(labels.get(key, "") + text for key, text in self._problems.items()))

    async def async_step_ask_host(self, user_input: Answers | None = None) -> ConfigFlowResult:
        async def submit(answers: Answers) -> ConfigFlowResult:
            question = {_DRIVER: answers[_DRIVER]} | parse_address(answers[CONF_HOST])
            reply = await self._hub.call("discover_devices", question)
            if problem := reply["problems"].get(answers[_DRIVER]):
                raise RefusedError(CONFLICT, problem)
            self._finds = {find["id"]: find for find in reply["found"]}
            return await (self.async_step_found() if self._finds else self.async_step_none_found())

        drivers = {key: d for key, d in (await self._drivers()).items() if d["lists_at_host"]}
        fields = _driver_choice(drivers) | {probatio.Required(CONF_HOST): TextSelector()}
        return await self._form("ask_host", fields, user_input, submit)

    async def async_step_found(self, user_input: Answers | None = None) -> ConfigFlowResult:
        if chosen := (user_input or {}).get(_DEVICES):
            self._queue = list(dict.fromkeys(chosen))
            # Several are added without a form each, unless there is something to ask or to say.
            return await self._adopt_next(quietly=len(self._queue) > 1)
        labels = {key: _described(find) for key, find in self._finds.items()}
        return self.async_show_form(
            step_id="found",
            data_schema=probatio.Schema(
                {probatio.Optional(_DEVICES): choice(labels, several=True)}
            ),
            errors={} if user_input is None else {"base": "none_chosen"},
            description_placeholders={"problems": await self._search_problems()},
        )

    async def _adopt(self, key: str, find: Find, *, quietly: bool = False) -> ConfigFlowResult:
        self._key, self._find, self._subject, self._typed = key, find, find["name"], None
        self._driver = (await self._drivers())[find["driver"]]
        is_plain = quietly and not find["needs"] and not find["warning"]
        return await self.async_step_device({} if is_plain else None)

    async def _adopt_next(self, *, quietly: bool) -> ConfigFlowResult:
        key = self._queue.pop(0)
        return await self._adopt(key, self._finds[key], quietly=quietly)

    async def async_step_pick_driver(self, user_input: Answers | None = None) -> ConfigFlowResult:
        drivers = await self._drivers()

        async def submit(answers: Answers) -> ConfigFlowResult:
            self._driver = drivers[answers[_DRIVER]]
            self._subject = self._driver["label"]
            return await self.async_step_device()

        return await self._form("pick_driver", _driver_choice(drivers), user_input, submit)

    async def async_step_device(self, user_input: Answers | None = None) -> ConfigFlowResult:
        # The address may have changed while a card was waiting.
        find = async_offers(self.hass, self._hub).get(self._key or "", self._find)
        known = find["config"] if find else {}
        # Where a found device is, and which one, is settled. A key left out there is a default.
        settled = (
            {*known, "port", "vendor", "serial", "twin"} - set(find["needs"]) if find else set()
        )
        self._list_choices()
        form = SettingsForm(self._driver["config"], without=settled)

        async def submit(answers: Answers) -> ConfigFlowResult:
            device = {_DRIVER: self._driver["id"], "config": known | form.values(answers)}
            name = answers.get(CONF_NAME, "").strip()
            self._request = "add_device", device | ({CONF_NAME: name} if name else {})
            if not find and await self._is_silent(device):
                return await self.async_step_silent()
            return await self._resend()

        about = sentence(self._driver["description"])
        if find:
            about = "\n\n".join([plain(_described(find)), paragraphs(find["warning"])]).strip()
        fields = form.fields | {probatio.Optional(CONF_NAME): TextSelector()}
        words = form.placeholders | {"about": about}
        return await self._form("device", fields, user_input, submit, form.shown({}), words)

    def _list_choices(self) -> None:
        """Offer the values that the device named in refusing, such as a Hue bridge's areas."""
        details = self._failure.details if isinstance(self._failure, RefusedError) else {}
        if details.get("kind") == "choice":
            # A copy, since the next device of this kind has other values.
            self._driver = deepcopy(self._driver)
            self._driver["config"]["properties"][details["setting"]]["enum"] = details["choices"]

    async def _is_silent(self, device: Payload) -> bool:
        """Catch a mistyped address, which the engine would add and wait for."""
        if self._driver["pairing"]:
            return False
        try:
            await self._hub.call("probe_device", device)
        except RefusedError as error:
            self._silence = error.reason
            return error.code == CONFLICT and "kind" not in error.details
        return False

    async def async_step_silent(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return self.async_show_menu(
            step_id="silent",
            menu_options=["device", "add_anyway"],
            description_placeholders={"problem": sentence(self._silence)},
        )

    async def async_step_add_anyway(self, user_input: Answers | None = None) -> ConfigFlowResult:
        return await self._resend()

    @override
    async def _succeeded(self, reply: Payload) -> ConfigFlowResult:
        self._added.append(reply["device"])
        if self._queue:
            return await self._adopt_next(quietly=True)
        lines = (f"- **{plain(each['name'])}** {_one_line(health(each))}" for each in self._added)
        return self.async_abort(
            reason="added", description_placeholders={"devices": "\n".join(lines)}
        )


def _one_line(markdown: str) -> str:
    return " ".join(markdown.split())
