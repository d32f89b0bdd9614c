from contextlib import ExitStack

import pytest

from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.usb import FakeBus
from tests.support.x_server import XServer


@pytest.fixture
def engine(tmp_path):
    with EngineProcess(tmp_path / "data") as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
def usb():
    with FakeBus() as bus:
        yield bus


@pytest.fixture
def usb_engine(tmp_path, usb):
    """An engine that looks for devices, with the fake bus in place of the machine's USB."""
    with EngineProcess(tmp_path / "data", usb=usb, discovers=True) as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """One engine for a module's tests, which must not depend on each other's changes."""
    with EngineProcess(tmp_path_factory.mktemp("demo") / "data", "--demo") as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture(scope="module")
def x():
    with XServer() as server:
        yield server


@pytest.fixture
def add_strip(engine):
    with ExitStack() as sinks:

        def add(name, led_count=12, **config):
            sink = sinks.enter_context(DdpSink())
            config |= {"host": sink.host, "port": sink.port, "led_count": led_count}
            sink.id = engine.call("add_device", driver="ddp", name=name, config=config)["device"][
                "id"
            ]
            return sink

        yield add


@pytest.fixture
def desk(add_strip):
    return add_strip("Desk")


@pytest.fixture
def shelf(add_strip):
    return add_strip("Shelf")
