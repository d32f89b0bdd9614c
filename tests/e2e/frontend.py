"""Home Assistant's own frontend, in a browser."""

from contextlib import contextmanager

from tests.e2e.test_home_assistant import command
from tests.support.browser import watched_page

GUEST, GUEST_PASSWORD = "guest", "a guest's password"
DASHBOARD = "our-lights"
# The frontend takes pictures from the internet, and asks components that are not loaded here.
NOT_OURS = ["/api/brands/integration/", "https://demo.home-assistant.io/", "unknown_command"]
# A refused WebSocket command is a plain object, which would be reported as just "Object".
SPELL_OUT_REFUSALS = """addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Error) return;
  event.preventDefault();
  console.error(JSON.stringify(event.reason));
})"""


@contextmanager
def signed_in(browser, home, username, password, path, **options):
    with watched_page(browser, **{"base_url": home.url} | options) as page:
        page.allowed_errors += NOT_OURS
        page.add_init_script(SPELL_OUT_REFUSALS)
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
