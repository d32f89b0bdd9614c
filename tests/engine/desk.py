"""What the tests of the screen and of the keyboard share."""

from contextlib import ExitStack, contextmanager

from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.waiting import wait_until

PATIENCE_S = 20


@contextmanager
def engine_with(folder, env, usb=None, **devices):
    """Yield an engine, with a DDP sink for each topology as an attribute of that name."""
    with ExitStack() as stack:
        process = EngineProcess(folder / "data", env=env, usb=usb, discovers=bool(usb))
        engine = stack.enter_context(process)
        for name, (led_count, placement) in devices.items():
            sink = stack.enter_context(DdpSink())
            config = {"host": sink.host, "port": sink.port, "led_count": led_count}
            engine.call("add_device", driver="ddp", name=name, config=config)
            if placement:
                engine.call("update_device", device=name, placement=placement)
            setattr(engine, name, sink)
        engine.call("set_flash_limit", enabled=False)
        yield engine
    assert "Traceback" not in engine.log


def source(engine, kind):
    sources = engine.call("get_status")["inputs"]["sources"]
    return next((each for each in sources if each["kind"] == kind), None)


def wait_for_state(engine, kind, state):
    def reached():
        found = source(engine, kind)
        return found["state"] == state and found

    return wait_until(reached, PATIENCE_S, lambda: source(engine, kind))


def warnings(engine):
    checks = engine.call("diagnose")["checks"]
    return {each["name"]: each["detail"] for each in checks if each["status"] != "pass"}
