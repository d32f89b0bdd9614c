from tests.engine.helpers import RED, refusal
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.waiting import wait_until


def test_it_pairs_and_streams(engine):
    with FakeNanoleaf() as panels:
        error = refusal(engine, "add_device", driver="nanoleaf", config=panels.config)
        assert error["details"]["kind"] == "pairing"
        panels.press_button()
        device = engine.call("add_device", driver="nanoleaf", config=panels.config)["device"]
        engine.call("set_color", color="red")
        wait_until(lambda: panels.showing() == dict.fromkeys([7, 300, 40001], RED))
        engine.call("update_device", device=device["id"], released=True)
        wait_until(lambda: (panels.showing(), panels.state["brightness"]) == ("Forest", 40))
