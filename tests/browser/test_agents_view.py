import json
import tomllib

from playwright.sync_api import expect

from tests.support.browser import copied_by
from tests.support.snippets import ENGINE, HOME_ASSISTANT, snippets

CLIENTS = ("Claude Desktop", "Claude Code", "Cursor", "VS Code", "Gemini CLI", "Codex")


def read(text):
    return json.loads(text) if text.startswith("{") else tomllib.loads(text)


def test_the_snippets_are_the_documented_ones_and_hide_the_token(engine, page, studio):
    documented = [
        read(
            text.replace(ENGINE, engine.url)
            .replace(f"{HOME_ASSISTANT}/api/hypercolor", engine.url)
            .replace("YOUR_TOKEN", engine.token)
        )
        for through in (True, False)
        for _, text in snippets(through_home_assistant=through)
    ]
    # As on a page that is served over plain HTTP.
    page.add_init_script("delete Navigator.prototype.clipboard")
    studio("agents")
    copies = set()
    for client in CLIENTS:
        page.get_by_role("button", name=client).click()
        copies.add(copied := copied_by(page.get_by_role("button", name="Copy with token")))
        assert read(copied) in documented
        expect(page.locator("pre")).not_to_contain_text(engine.token)
    assert len(copies) == len(CLIENTS)

    page.get_by_role("button", name="Show token").click()
    page.get_by_label("All tools").uncheck()
    expect(page.locator("pre")).to_contain_text(engine.token)
    expect(page.locator("pre")).to_contain_text(f'"{engine.url}/mcp"')
