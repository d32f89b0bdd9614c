"""The parts of the Studio's views that differ inside Home Assistant."""

import asyncio

import pytest
from playwright.sync_api import expect

from scripts.lib.home_assistant import USERNAME
from tests.e2e.frontend import signed_in
from tests.e2e.test_home_assistant import empty_home  # noqa: F401
from tests.support.browser import chromium, copied_by
from tests.support.engine import Api
from tests.support.snippets import client_from
from tests.support.waiting import wait_until


async def version_through(snippet, home):
    async with client_from(("json", snippet), home.url, "", {}) as client:
        return (await client.call_tool("get_status", {})).structured_content["version"]


@pytest.mark.long
def test_entities_are_offered_and_snippets_connect(empty_home):  # noqa: F811
    home, engine = empty_home, Api.of(empty_home.folder / "hypercolor")
    engine.call("add_demo_room")
    for entity_id, state in (("sensor.washer", "40"), ("light.porch", "off")):
        named = {"state": state, "attributes": {"friendly_name": f"Our {entity_id}"}}
        home.request("POST", f"/api/states/{entity_id}", json=named)

    with (
        chromium() as browser,
        signed_in(browser, home, USERNAME, home.password, "/hypercolor") as page,
    ):
        views = page.get_by_role("navigation", name="Views")
        views.get_by_role("button", name="Layers").click()
        page.get_by_role("button", name="Add a binding").click()
        page.get_by_label("With", exact=True).select_option("sensor")
        expect(page.locator("option[value='sensor.washer']")).to_be_attached()
        page.get_by_label("Sensor or entity").fill("sensor.washer")
        page.get_by_role("button", name="Bind", exact=True).click()
        wait_until(lambda: engine.call("list_sensors")["sensors"].get("sensor.washer") == 40, 20)

        views.get_by_role("button", name="Devices").click()
        page.get_by_role("button", name="Add a device").click()
        page.get_by_role("button", name="Home Assistant light").click()
        page.get_by_label("Light", exact=True).select_option("light.porch")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("article", name="Our light.porch")).to_be_visible()

        views.get_by_role("button", name="Agents").click()
        expect(page.locator("hc-agents-view pre")).to_contain_text("YOUR_TOKEN")
        page.get_by_label("Paste the token").fill(home.token)
        snippets = []
        for client in ("Claude Desktop", "Gemini CLI"):
            page.get_by_role("button", name=client).click()
            snippets.append(copied_by(page.get_by_role("button", name="Copy with token")))
        expect(page.locator("hc-agents-view pre")).not_to_contain_text(home.token)

    for snippet in snippets:
        assert asyncio.run(version_through(snippet, home)) == engine.call("get_status")["version"]
