"""The system's Chromium, and pages that note every error."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1360, "height": 860}
PHONE = {"width": 390, "height": 800}
TIMEOUT_MS = 20_000
# A name that must show as text. As HTML, it would log an error.
MARKUP = "<img src=x onerror=console.error(1)>"


@contextmanager
def chromium():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def watched_page(browser, **options):
    """Fail on any console error or uncaught exception, but those in `page.allowed_errors`."""
    with browser.new_context(**{"viewport": DESKTOP} | options) as context:
        context.set_default_timeout(TIMEOUT_MS)
        page, errors = context.new_page(), []
        page.allowed_errors = []

        def note(line):
            if line.type == "error":
                errors.append(f"{line.text} at {line.location['url']}")

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield page
    unexpected = [each for each in errors if not any(ok in each for ok in page.allowed_errors)]
    assert not unexpected, unexpected


def sign_in_link(engine):
    return f"{engine.url}/#code={engine.call('create_sign_in_code')['code']}"


def open_studio(page, engine, view="room"):
    """Sign in, and wait for a view such as "devices" or "effects/palettes"."""
    page.goto(sign_in_link(engine))
    page.locator("main").wait_for()
    page.evaluate("view => { location.hash = `/${view}` }", view)
    page.locator(f"hc-{view.partition('/')[0]}-view").wait_for()
    return page


def commit(field, text):
    field.fill(text)
    field.press("Enter")


def copied_by(button):
    """Click, and return what can then be pasted."""
    button.click()
    page = button.page
    area = page.evaluate_handle("document.body.appendChild(document.createElement('textarea'))")
    area.focus()
    page.keyboard.press("ControlOrMeta+V")
    return area.evaluate("area => { area.remove(); return area.value }")
