import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import commit
from tests.support.music import write_drums
from tests.support.waiting import wait_until


def test_a_source_is_metered_only_while_chosen_and_seen(engine, page, studio, tmp_path):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))

    def polls():
        page.wait_for_timeout(300)
        return sum("get_audio_meter" in text for text in sent)

    song = tmp_path / "drums.wav"
    studio("audio")
    expect(page.get_by_text("Nothing is listening")).to_be_visible()
    page.get_by_role("button", name="File").click()
    page.get_by_label("Path").fill(str(song))
    page.get_by_role("button", name="Listen", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Path:")
    assert not polls()

    write_drums(song)
    page.get_by_role("button", name="Listen", exact=True).click()
    bass = page.get_by_role("meter", name="Bass")
    expect(bass).to_have_attribute("aria-valuenow", re.compile(r"0\.[1-9]"))
    page.get_by_label("Delay").fill("250")
    wait_until(lambda: engine.call("get_lights")["output"]["audio"]["delay_s"] == 0.25)

    page.get_by_role("button", name="Diagnostics").click()
    expect(page.get_by_text("Versions")).to_be_visible()
    assert polls() == polls() > 0


@pytest.mark.long
def test_a_source_that_has_gone_says_why(engine, studio, tmp_path):
    write_drums(song := tmp_path / "drums.wav")
    engine.call("set_audio_source", kind="file", path=str(song))
    song.unlink()
    page = studio("audio")
    problem = wait_until(lambda: engine.call("get_audio_state")["problem"])
    expect(page.get_by_text("No signal.")).to_contain_text(problem, ignore_case=True)


def test_the_flash_limit_asks_first_and_an_input_keeps_its_other_settings(engine, studio):
    engine.call("set_ddp_receiver", enabled=True, host="127.0.0.1", port=0)
    before = engine.call("get_input_settings")["settings"]["set_ddp_receiver"]
    page = studio("audio")
    commit(page.get_by_label("Dark after"), "9")
    page.get_by_label("Flash limit").click()
    expect(page.get_by_text("seizures")).to_be_visible()
    assert engine.call("get_status")["flash_limit"]
    page.get_by_role("button", name="Turn off").click()
    wait_until(lambda: not engine.call("get_status")["flash_limit"])
    after = engine.call("get_input_settings")["settings"]["set_ddp_receiver"]
    assert after == before | {"timeout_s": 9}
