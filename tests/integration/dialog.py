"""Works through a flow as a person does: by the words on the screen."""

import json
from html import unescape
from pathlib import Path

from markdown_it import MarkdownIt

from custom_components import hypercolor
from tests.integration.rig import until

WORDS = json.loads((Path(hypercolor.__file__).parent / "translations/en.json").read_text())


class Dialog:
    """Every step that it reaches must have all of its words and placeholders."""

    def __init__(self, manager, words, result):
        self._manager, self._words = manager, words
        self._show(result)

    @classmethod
    async def add_device(cls, hass, *steps):
        flows = hass.config_entries.flow
        first = await flows.async_init("hypercolor", context={"source": "user"})
        return await cls(flows, WORDS["config"], first).walk(*steps)

    @classmethod
    async def of_card(cls, hass, card):
        flows = hass.config_entries.flow
        return cls(flows, WORDS["config"], await flows.async_configure(card["flow_id"]))

    @classmethod
    async def configure(cls, rig, *steps):
        flows = rig.hass.config_entries.options
        first = await flows.async_init(rig.entry.entry_id)
        return await cls(flows, WORDS["options"], first).walk(*steps)

    def _show(self, result):
        self.result, self.type, self.step = result, result["type"], result.get("step_id")
        self.step = result.get("reason", self.step)
        words = self._words["step"][self.step] if "step_id" in result else {}

        def fill(text):
            return text.format_map(result.get("description_placeholders") or {})

        body = words.get("description", "")
        if self.type == "abort":
            body = self._words["abort"][self.step]
        elif self.type == "progress":
            body = self._words["progress"][result["progress_action"]]
        self.title = fill(words.get("title", ""))
        self.html = MarkdownIt().render(fill(body))
        self.text = unescape(self.html)
        errors = (result.get("errors") or {}).values()
        self.error = " ".join(fill(self._words["error"][key]) for key in errors)
        self.menu = list(result.get("menu_options", ()))
        assert all(words["menu_options"][option] for option in self.menu)
        schema = result["data_schema"] if self.type == "form" else None
        self._schema = schema.schema if schema else {}
        self.fields = {fill(words["data"][key]): key for key in self._schema}
        self.helps = [fill(words["data_description"][key]) for key in self._schema]
        assert len(self.fields) == len(self._schema)

    @property
    def values(self):
        """What the fields hold, by label."""
        filled = {label: key.description for label, key in self.fields.items() if key.description}
        return {label: each["suggested_value"] for label, each in filled.items()}

    def choices(self, label):
        options = self._schema[self.fields[label]].config["options"]
        return {option["label"]: option["value"] for option in options}

    async def walk(self, *steps):
        """Take menu choices, and change fields by label (None empties one), in turn."""
        for step in steps:
            if isinstance(step, str):
                answer = {"next_step_id": step}
            else:
                typed = (self.values | step).items()
                answer = {str(self.fields[key]): value for key, value in typed if value is not None}
            self._show(await self._manager.async_configure(self.result["flow_id"], answer))
        return self

    async def wait(self):
        """Follow a progress step to what comes after it."""
        flow_id = self.result["flow_id"]
        assert self.type == "progress"
        await until(lambda: self._manager.async_get(flow_id)["step_id"] != self.step, 30)
        self._show(await self._manager.async_configure(flow_id))
        return self


async def add_by_hand(hass, driver, *steps):
    return await Dialog.add_device(hass, "pick_driver", {"Kind of device": driver}, *steps)


async def change(rig, name, *steps):
    devices = (await rig.engine("get_lights"))["devices"]
    (device_id,) = (key for key, device in devices.items() if device["name"] == name)
    return await Dialog.configure(rig, "pick_device", {"Device": device_id}, *steps)
