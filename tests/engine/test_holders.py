from tests.support.waiting import wait_until
from tests.support.wled import FakeWled


def test_a_released_device_is_asked_who_has_it(engine, desk):
    def holders():
        return {
            each["name"]: (each["holder"], each["problem"])
            for each in engine.call("list_holders")["devices"]
        }

    with FakeWled(name="TV") as wled:
        engine.call("add_device", driver="wled", name="TV", config=wled.config)
        engine.call("set_color", color="red")
        wait_until(lambda: wled.live)
        assert holders() == {}

        for name in ("TV", "Desk"):
            engine.call("update_device", device=name, released=True)
        wait_until(lambda: holders() == {"TV": ("its own firmware", None), "Desk": (None, None)})
        wled.rival, sent = ("Hyperion", "127.0.0.9"), (len(wled.posts), len(wled.sink.frames))
        assert holders()["TV"] == ("Hyperion from 127.0.0.9", None)
        assert (len(wled.posts), len(wled.sink.frames)) == sent
    assert holders()["TV"][1].endswith(f"{wled.host}:{wled.port} failed: connection refused")
