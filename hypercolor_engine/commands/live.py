"""Commands for a live picture of the LEDs. It is pulled, so no queue grows and none runs idle."""

import asyncio
import base64
import time
import zlib
from weakref import WeakKeyDictionary

import numpy as np

from ..engine import Engine
from ..model import schema
from ..model.errors import Json
from ..model.schema import optional
from ..render.live import LiveLeds, placed_of
from ..render.plan import Plan
from .changes import LONGEST_WAIT_S, wait_until
from .table import command

_PERIOD_S = 1 / 30


class _Camera:
    """What an engine's viewers share."""

    def __init__(self) -> None:
        self._devices: object = None
        self._leds = LiveLeds([])
        self._drawing = asyncio.Lock()

    def leds(self, engine: Engine) -> LiveLeds:
        if self._devices is not engine.state.devices:
            self._devices = engine.state.devices
            if (placed := placed_of(engine.state.devices.values())) != self._leds.placed:
                self._leds = LiveLeds(placed)
        return self._leds

    async def colors(self, engine: Engine, leds: LiveLeds) -> bytes:
        stage = engine.renderer.drawn
        if not (engine.desktop.presses.choice or _takes_presses(stage.plan)):
            return leds.read(stage.frames)
        # The devices' own bytes could give away which keys were pressed.
        async with self._drawing:
            now = time.monotonic()
            return await asyncio.to_thread(leds.draw, stage.plan, now, engine.sense(now))


_cameras: WeakKeyDictionary[Engine, _Camera] = WeakKeyDictionary()


def _camera(engine: Engine) -> _Camera:
    return _cameras.get(engine) or _cameras.setdefault(engine, _Camera())


def _takes_presses(plan: Plan) -> bool:
    return any(source.setting.effect.takes_presses for source in plan.shown)


@command("Get LED positions", role="read", mcp=None)
async def get_led_positions(engine: Engine) -> Json:
    """Return where the LEDs of wait_for_led_colors are. A rig of over 8,192 is thinned out.

    `positions` is base64 of an x and a y on the canvas for each, as little-endian 32-bit floats.
    They come device after device, each in wire order, and `devices` says how many each has.
    For one that was thinned out, `kept` says which.
    """
    leds = _camera(engine).leds(engine)
    places = leds.positions()
    return {
        "geometry": leds.revision,
        "devices": [
            {"id": each.id, "count": len(kept)}
            | ({"kept": kept.tolist()} if len(kept) < each.led_count else {})
            for each, kept in zip(leds.placed, leds.kept, strict=True)
        ],
        "positions": _text(b"".join(np.asarray(each, "<f4").tobytes() for each in places)),
    }


@command(
    "Wait for LED colors",
    {optional("known", "The `revision` of the last reply"): schema.TEXT},
    role="read",
    mcp=None,
)
async def wait_for_led_colors(engine: Engine, known: str | None = None) -> Json:
    """Return the LEDs' colours once they differ, at most 30 times a second, or after 20 s.

    `colors` is base64 of a red, a green and a blue byte for each LED of get_led_positions. Ask
    for that again when `geometry` changes. Key presses never show.
    """
    camera, gives_up_at = _camera(engine), time.monotonic() + LONGEST_WAIT_S
    while True:
        if known:
            await asyncio.sleep(-time.monotonic() % _PERIOD_S)
        plan, stage = engine.plan, engine.renderer.drawn
        is_still = stage.plan is plan and not (stage.moving.frames or stage.still.is_softened)
        leds = camera.leds(engine)
        colors = await camera.colors(engine, leds)
        revision = f"{leds.revision}-{zlib.crc32(colors):x}"
        if revision != known or (left_s := gives_up_at - time.monotonic()) <= 0:
            return {"revision": revision, "geometry": leds.revision, "colors": _text(colors)}
        if is_still:
            await _wait_for_new_plan(engine, plan, left_s)


async def _wait_for_new_plan(engine: Engine, old: Plan, longest_s: float) -> None:
    await wait_until(engine, lambda: engine.plan is not old, longest_s)


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
