"""Moving in through Home Assistant's own frontend, and then a guest at the card.

It is one test, because each start of Home Assistant and of its frontend costs many seconds.
"""

import sys
import zipfile
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scripts.lib.home_assistant import OLDEST, USERNAME, HomeAssistant
from tests.e2e.frontend import (
    DASHBOARD,
    GUEST,
    GUEST_PASSWORD,
    add_dashboard,
    add_guest,
    signed_in,
)
from tests.e2e.moving_in import INSTALL_MS, LEDS, ROOMS, engine, move_in
from tests.e2e.releases import on_each_release
from tests.e2e.test_home_assistant import (
    MASTER,
    command,
    complaints,
    our_entity_ids,
    states,
    wait_for_state,
)
from tests.support.appliance import announcing
from tests.support.browser import MARKUP, PHONE, chromium
from tests.support.sound_servers import write_song
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

FORBIDDEN = -32003


@pytest.fixture
def home(isolated, release, release_zip, tmp_path):
    home = HomeAssistant(tmp_path / "config", 8123, release)
    home.install(release_zip)
    try:
        home.start()
        yield home
    finally:
        home.stop()
        sys.stdout.write(home.log_file.read_text())


@pytest.fixture
def strips(isolated):
    with ExitStack() as house:
        strips = {name: house.enter_context(FakeWled(name, led_count=LEDS)) for name in ROOMS}
        for name, wled in strips.items():
            service = ("_wled._tcp.local.", name, wled.host, wled.port, {"mac": wled.mac})
            house.enter_context(announcing(*service))
        yield strips


def add_card(page, home):
    add_dashboard(home, {"type": "sections", "sections": [{"type": "grid", "cards": []}]})
    page.goto(f"/{DASHBOARD}/0?edit=1")
    page.get_by_role("button", name="Add card").click()
    page.get_by_role("tab", name="By card").click()
    page.get_by_placeholder("Search cards").fill("hypercolor")
    page.locator("hui-card-picker .card", has_text="Hypercolor").first.click()
    editor = page.locator("hui-form-editor")
    editor.get_by_role("textbox", name="Name").fill(MARKUP)
    expect(page.locator("hui-dialog-edit-card").get_by_role("heading", name=MARKUP)).to_be_visible()
    page.get_by_role("button", name="Save").click()

    def cards():
        (view,) = command(home, "lovelace/config", url_path=DASHBOARD)["views"]
        return view["sections"][0]["cards"]

    assert wait_until(cards) == [{"type": "custom:hypercolor-card", "name": MARKUP}]


def play_as_a_guest(page, home, strips):
    card, sofa = page.locator("hypercolor-card"), strips["Sofa"]
    for effect in ("plasma", "spectrum"):
        engine(home, "set_favorite", effect=effect)
    card.get_by_role("button", name="Plasma").click()
    wait_for_state(home, MASTER, effect="Plasma")
    expect(card.get_by_role("button", name="Plasma").locator("img")).to_be_visible()
    wait_until(lambda: card.locator("hc-room").evaluate("room => room.frames") > 5, 20)
    card.get_by_label("Speed").fill("0.8")
    wait_for_state(home, MASTER, effect="Plasma (speed=0.8)")
    card.get_by_label("Brightness").fill("40")
    expect(card.get_by_role("status")).to_have_text("Plasma · 40%")
    card.get_by_role("switch").uncheck()
    wait_until(lambda: sofa.showing() == "off")

    engine(home, "set_audio_source", kind="file", path=write_song(home.folder / "song.wav", 4))
    expect(card.get_by_role("meter")).to_have_count(0)
    card.get_by_role("button", name="Spectrum").click()
    expect(card.get_by_text("song.wav")).to_be_visible()
    expect(card.get_by_role("meter")).not_to_have_attribute("aria-valuenow", "0")
    card.get_by_label("Delay").fill("250")
    wait_until(lambda: engine(home, "get_lights")["output"]["audio"]["delay_s"] == 0.25)
    card.get_by_role("button", name="Evening").click()
    expect(card.get_by_role("button", name="Evening")).to_have_attribute("aria-pressed", "true")
    expect(card.get_by_role("meter")).to_have_count(0)

    sofa.rival = ("Hyperion", "127.0.0.9")
    engine(home, "update_device", device="Sofa", released=True)
    expect(card.get_by_text("Released to Hyperion from 127.0.0.9")).to_be_visible()
    sofa.rival = None
    engine(home, "update_device", device="Sofa", released=False)

    assert (
        page.evaluate("'hypercolor' in document.querySelector('home-assistant').hass.panels")
        is False
    )
    removal = "card => card.engine.call('remove_device', {device: 'Sofa'}).catch(no => no.code)"
    assert card.evaluate(removal) == FORBIDDEN


def upgrade(home):
    """Change the card's script in the installed release, as a new version would."""
    (path,) = (home.folder / "custom_components/hypercolor/engine").glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    files["hypercolor_engine/server/studio/home-assistant.js"] += b"\nwindow.isUpgraded = true;"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)


def restart_with_an_upgrade(page, home):
    card = page.locator("hypercolor-card")
    page.allowed_errors += ["ERR_CONNECTION_REFUSED", "/frontend_latest/"]
    if home.release == OLDEST:  # Its frontend ends its notifications on the wrong socket.
        page.allowed_errors.append("Subscription not found")
    home.stop()
    expect(card.get_by_role("status")).to_have_text("Unavailable")
    upgrade(home)
    home.start()
    expect(card.get_by_role("switch")).to_be_checked(timeout=INSTALL_MS)
    assert not page.evaluate("window.isUpgraded")
    page.reload()
    expect(card.get_by_role("switch")).to_be_checked()
    assert page.evaluate("window.isUpgraded")


def all_that_is_set_up(home):
    for name in ROOMS:
        wait_for_state(home, f"light.{name.lower()}")
    return engine(home, "get_layout"), our_entity_ids(home), states(home)[MASTER]["attributes"]


@on_each_release
@pytest.mark.timeout(600)
def test_moving_in_and_a_guest_at_the_card(home, strips):
    with ExitStack() as house, chromium() as browser:
        with signed_in(browser, home, USERNAME, home.password, "/config/integrations") as page:
            move_in(page, home, strips, house)
            add_card(page, home)
        add_guest(home)
        with signed_in(
            browser, home, GUEST, GUEST_PASSWORD, f"/{DASHBOARD}", viewport=PHONE
        ) as page:
            play_as_a_guest(page, home, strips)
            before = all_that_is_set_up(home)
            restart_with_an_upgrade(page, home)
            assert all_that_is_set_up(home) == before
            assert len({tuple(frame) for frame in strips["Window"].sink.next_frames(20)}) > 1
    assert complaints(home) == []


@pytest.mark.long
@pytest.mark.timeout(600)
def test_an_upgrade_gets_past_the_service_worker(home):
    home.add_integration()
    add_dashboard(home, {"cards": [{"type": "custom:hypercolor-card"}]})
    # The frontend has its service worker only over HTTPS or under this name.
    origin = f"http://localhost:{home.port}"
    with (
        chromium() as browser,
        signed_in(browser, home, USERNAME, home.password, f"/{DASHBOARD}", base_url=origin) as page,
    ):
        page.wait_for_function("navigator.serviceWorker.controller", timeout=400_000)
        page.reload()
        expect(page.locator("hypercolor-card").get_by_role("switch")).to_be_checked()
        restart_with_an_upgrade(page, home)
