"""What the tests of the network lamps share."""

from contextlib import contextmanager

import pytest

from tests.support.devices import only_device
from tests.support.engine import EngineProcess
from tests.support.waiting import wait_until

# The engine as it is, but with routine checks four times a second.
_BRISK = """
import runpy, sys
from hypercolor_engine.devices.drivers import DRIVERS
for driver in DRIVERS.values():
    driver.check_s = 0.25
if (program := sys.argv.pop(1)) == "-m":
    runpy.run_module(sys.argv.pop(1), run_name="__main__")
else:
    runpy.run_path(program, run_name="__main__")
"""


@contextmanager
def brisk_engine(folder, **options):
    engine = EngineProcess(folder / "data", **options)
    engine.command[2:2] = ["-c", _BRISK]
    with engine:
        yield engine
    assert "Traceback" not in engine.log


def shared_engine_fixtures():
    """Return two fixtures: `running`, a module's engine, and a test's loan of it, lit in red."""

    @pytest.fixture(scope="module")
    def running(tmp_path_factory):
        with brisk_engine(tmp_path_factory.mktemp("lamps")) as engine:
            yield engine

    @pytest.fixture
    def lent(running):
        running.call("set_color", color="red")
        yield running
        for device in running.call("get_devices")["devices"]:
            running.call("remove_device", device=device["id"])

    return running, lent


def add(engine, driver, fake, accept_risk=False, **config):
    if hasattr(fake, "press_button"):
        fake.press_button()
    reply = engine.call(
        "add_device", driver=driver, config=fake.config | config, accept_risk=accept_risk
    )
    return reply["device"]["id"]


def device_when(engine, predicate, timeout=15):
    def match():
        device = only_device(engine)
        return device if predicate(device) else None

    return wait_until(match, timeout, lambda: only_device(engine))


def shows(fake, wanted, timeout=15):
    wait_until(lambda: fake.showing() == wanted, timeout, fake.showing)


def shows_all(fake, color, timeout=20):
    """Wait for one colour on every LED, however the fake lists them."""

    def colors():
        showing = fake.showing()
        showing = list(showing.values()) if isinstance(showing, dict) else showing
        return set(showing) if isinstance(showing, list) else {showing}

    wait_until(lambda: colors() == {color}, timeout, fake.showing)


def switch(engine, *, on):
    engine.call("set_light", device=only_device(engine)["id"], on=on)


def release(engine):
    engine.call("update_device", device=only_device(engine)["id"], released=True)


def positions(engine):
    (zone,) = engine.call("get_layout")["zones"]
    return [(at["x"], at["y"]) for at in zone["topology"]["positions"]]
