import json

from playwright.sync_api import expect

from tests.support.browser import MARKUP, copied_by
from tests.support.wled import loopback_address


def test_a_problem_is_explained_and_the_report_copied(engine, studio):
    page = studio("diagnostics")
    expect(page.get_by_text("All is well")).to_be_visible()
    config = {"host": loopback_address()}
    device = engine.call("add_device", driver="wled", name=MARKUP, config=config)["device"]
    problems = page.get_by_role("region", name="Problems")
    expect(problems).to_contain_text(f"{MARKUP} is not reachable")
    assert problems.inner_text().count(config["host"]) == 1
    advice = engine.call("get_devices")["devices"][0]["advice"]
    expect(problems).to_contain_text(advice, ignore_case=True)

    report = json.loads(copied_by(page.get_by_role("button", name="Copy report")))
    assert report["devices"][0]["name"] == device["name"]
    expect(page.get_by_text(report["versions"]["Python"])).to_be_visible()
    page.get_by_role("button", name="Open Devices").click()
    expect(page.get_by_role("article", name=MARKUP)).to_be_visible()
