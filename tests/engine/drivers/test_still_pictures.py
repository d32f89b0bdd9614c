"""Receivers drop a stream that pauses, so a still colour must keep coming."""

import time
from contextlib import ExitStack

import pytest

from tests.engine.drivers.lamps import add
from tests.support.dmx import DmxSink
from tests.support.govee import FakeGovee
from tests.support.hue import FakeBridge
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.serial_board import FakeBoard
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled


@pytest.mark.long
def test_no_stream_pauses_for_a_second_in_a_minute(engine, desk):
    with ExitStack() as stack:
        fakes = FakeWled(), FakeBridge(), FakeNanoleaf(), FakeGovee(), FakeBoard("adalight")
        wled, bridge, panels, lamp, board = map(stack.enter_context, fakes)
        for driver, fake in (("wled", wled), ("hue", bridge), ("nanoleaf", panels)):
            add(engine, driver, fake)
        add(engine, "govee", lamp, accept_risk=True, segments=5)
        engine.call("add_device", driver="adalight", config={"path": board.path, "led_count": 4})
        heard = {
            "ddp": desk.times,
            "wled": wled.sink.times,
            "hue": bridge.times,
            "nanoleaf": panels.times,
            "govee": lamp.commands,
            "adalight": board.times,
        }
        for driver in ("e131", "artnet"):
            sink = stack.enter_context(DmxSink(driver))
            config = {"host": sink.host, "port": sink.port, "led_count": 4}
            engine.call("add_device", driver=driver, config=config)
            heard[driver] = sink.packets
        engine.call("set_color", color="red")
        wait_until(lambda: all(len(each) > 5 for each in heard.values()), 20)

        counts = []
        for _ in range(600):
            counts.append({driver: len(each) for driver, each in heard.items()})
            time.sleep(0.1)
    for before, after in zip(counts, counts[10:], strict=False):
        assert [driver for driver in heard if after[driver] == before[driver]] == []
