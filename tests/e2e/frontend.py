"""Home Assistant's own frontend, in a browser."""

from contextlib import contextmanager

from tests.e2e.test_home_assistant import command
from tests.support.browser import watched_page

GUEST, GUEST_PASSWORD = "guest", "a guest's password"
DASHBOARD = "our-lights"


@contextmanager
def signed_in(browser, home, username, password, path, **options):
    with watched_page(browser, base_url=home.url, **options) as page:
        page.goto(path)
        page.locator("input[name=username]").fill(username)
        page.locator("input[name=password]").fill(password)
        page.keyboard.press("Enter")
        page.locator("home-assistant-main").wait_for(state="attached")
        yield page


def add_guest(home):
    user = command(home, "config/auth/create", name="Guest", group_ids=["system-users"])["user"]
    login = {"user_id": user["id"], "username": GUEST, "password": GUEST_PASSWORD}
    command(home, "config/auth_provider/homeassistant/create", **login)


def add_dashboard(home, *views):
    command(home, "lovelace/dashboards/create", url_path=DASHBOARD, title="Lights")
    command(home, "lovelace/config/save", url_path=DASHBOARD, config={"views": views})
