import time
from dataclasses import replace

from hypercolor_engine.devices.driver import Driver
from hypercolor_engine.effects.registry import Catalog
from hypercolor_engine.model import showing
from hypercolor_engine.model.devices import Device, Hardware, Screen
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.model.state import State
from hypercolor_engine.render.displays import DisplayLoop
from tests.support.waiting import wait_until

from .plans import CATALOG, planned


class Panel:
    fps = 60
    driver = Driver({})

    def __init__(self):
        self.frames = set()

    def show(self, picture, _now):
        self.frames.add(picture.tobytes())


def test_a_display_prepares_its_effect_once():
    plasma, prepared = CATALOG.listings["plasma"], []

    def counted(*arguments, **controls):
        prepared.append(arguments)
        return plasma.prepare(*arguments, **controls)

    catalog = Catalog({"plasma": replace(plasma, prepare=counted)}, {})
    device = Device("virtual_display", {}, Hardware(screen=Screen(8, 8)))
    state = showing.set_primary(State().with_devices(device), Layer(EffectSource("plasma")))
    loop, panel = DisplayLoop(lambda _now: NOTHING), Panel()
    loop.show(planned(state, time.monotonic(), catalog=catalog), {device.id: panel})
    try:
        wait_until(lambda: len(panel.frames) >= 5)
    finally:
        loop.stop()
    assert len(prepared) == 1
