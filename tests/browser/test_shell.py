import urllib.request

from playwright.sync_api import expect

from tests.support.browser import commit, sign_in_link, watched_page
from tests.support.waiting import wait_until


def test_a_link_signs_one_browser_in_for_good(engine, page, browser):
    link = sign_in_link(engine)
    page.goto(link)
    expect(page.locator("hc-room-view")).to_be_visible()
    assert "code" not in page.url
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("hc-room-view")).to_be_visible()

    with watched_page(browser) as other:
        other.goto(link)
        expect(other.get_by_role("alert")).to_contain_text("has been used")
        other.get_by_label("Link or token").fill("wrong")
        other.keyboard.press("Enter")
        expect(other.get_by_role("alert")).to_contain_text("does not accept")
        other.get_by_label("Link or token").fill(engine.token)
        other.keyboard.press("Enter")
        other.get_by_role("button", name="Sign out").click()
        other.reload()
        expect(other.get_by_role("heading", name="Sign in")).to_be_visible()

    with urllib.request.urlopen(engine.url) as reply:
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]


def test_it_recovers_when_the_engine_restarts(engine, studio):
    engine.call("add_demo_room")
    page = studio()
    page.allowed_errors.append("WebSocket connection")
    engine.command += ["--port", engine.url.rpartition(":")[2]]
    page.get_by_role("button", name="Save as scene").click()
    engine.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    commit(page.get_by_placeholder("name"), "Evening")
    expect(page.get_by_role("alert")).to_contain_text("not connected")
    engine.start()
    engine.call("set_favorite", effect="candle")
    engine.call("set_light", effect="plasma", controls={"speed": 0.2})
    expect(page.get_by_label("Speed")).to_have_value("0.2")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.locator(".looks")).to_have_text("Candle")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Evening")).to_be_visible()
    room = page.locator("hc-room")
    drawn = room.evaluate("room => room.frames")
    wait_until(lambda: room.evaluate("room => room.frames") > drawn + 2, 20)
