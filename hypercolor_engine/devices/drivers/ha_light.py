"""Lights that Home Assistant controls. The integration fetches their colours and sends them on."""

import asyncio
import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

import voluptuous as vol

from ...color.spaces import GAMMA
from ...model import schema
from ...model.devices import Hardware
from ...model.errors import Json
from ...model.layout import Point
from ..driver import DeviceError, Driver, Secrets

# The integration connects a moment after the engine starts, which is no outage.
_FIRST_REPORT_S = 10.0

# Called on the render thread, at each new colour of any bulb.
listeners: set[Callable[[], object]] = set()


def _entity_id(value: object) -> str:
    text: str = schema.TEXT(value).strip().lower()
    if not re.fullmatch(r"light\.[a-z0-9_]{1,249}", text):
        raise vol.Invalid(f"expected a light's entity ID, such as light.sofa, got {text[:40]!r}")
    return text


class HaLight(Driver):
    """Any light that Home Assistant has, such as a Zigbee or Matter bulb, as one LED.

    All such bulbs share four commands a second, with two under way at most, so that a mesh stays
    responsive. Each fades by itself to its newest colour, so they drift and do not follow beats.
    Home Assistant's recorder keeps two rows for each command, so about 450 a minute during a
    moving effect. Excluding the bulbs and the event `call_service` from it spares the database.

    A bulb that someone switches off stays off, until it or its Hypercolor light is switched on
    again. Releasing it puts back the state that it had. Hypercolor's own lights, and groups that
    hold one, cannot be adopted.
    """

    id = "ha_light"
    label = "Home Assistant light"
    vendor = "Home Assistant"
    transport = "bridge"
    checked_against = "Slow simulated bulbs in Home Assistant"
    advice = "check the light in Home Assistant"
    max_fps = 10
    tells_colors = True
    repeat_s = math.inf
    settings: ClassVar[schema.Fields] = {
        schema.required("entity_id", "The light's entity ID"): schema.Check(
            {"type": "string"}, _entity_id
        )
    }

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self.color: list[int] | None = None
        self._problem: str | None = "the Home Assistant integration is not connected"
        self._reported = asyncio.Event()

    @property
    def address(self) -> str:
        return str(self.config["entity_id"])

    def declared(self) -> Hardware:
        name = self.address.removeprefix("light.").replace("_", " ").capitalize()
        return Hardware(Point(), name=f"{name} bulb", gamma=GAMMA)

    def report(self, problem: str | None, rival: str | None) -> None:
        """Take the integration's word on the bulb."""
        self._problem, self.rival = problem, rival
        self._reported.set()
        if problem:
            self.on_failure(DeviceError(problem))

    async def open(self, hardware: Hardware) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._reported.wait(), _FIRST_REPORT_S)
        if self._problem:
            raise DeviceError(self._problem)

    def send(self, frame: memoryview) -> None:
        self.color = list(frame)
        for listener in listeners.copy():
            listener()

    async def close(self) -> None:
        self.color = None
