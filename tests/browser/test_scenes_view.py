from playwright.sync_api import expect

from tests.support.browser import MARKUP, commit
from tests.support.waiting import wait_until


def effect_of(engine, scene):
    return engine.call("get_scene", scene=scene)["zones"][0]["layers"][0]["source"]["effect_id"]


def test_a_scene_is_saved_activated_overwritten_and_deleted(engine, studio):
    engine.call("set_effect", query="plasma")
    page = studio("scenes")
    expect(page.get_by_text("No scenes yet")).to_be_visible()
    page.get_by_role("button", name="Save as scene").click()
    commit(page.get_by_label("Name"), MARKUP)
    card = page.get_by_role("article", name=MARKUP)
    expect(card).to_contain_text("Plasma")

    engine.call("set_effect", query="rainbow")
    card.get_by_text(MARKUP).click()
    expect(card).to_contain_text("Active")
    assert engine.call("get_status")["effect"]["id"] == "plasma"

    engine.call("set_light", effect="rainbow")
    page.get_by_role("button", name="Save as scene").click()
    commit(page.get_by_label("Name"), MARKUP.upper())
    expect(page.get_by_role("heading", name="Replace")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    assert effect_of(engine, MARKUP) == "plasma"

    card.get_by_role("button", name="Settings").click()
    commit(page.get_by_label("Name"), "Evening")
    commit(page.get_by_label("Fade"), "2.5")
    expect(page.get_by_role("article", name="Evening")).to_be_attached()
    page.get_by_role("button", name="Replace with").click()
    page.get_by_role("button", name="Replace", exact=True).click()
    wait_until(lambda: effect_of(engine, "Evening") == "rainbow")
    assert engine.call("get_scene", scene="Evening")["transition"]["duration_ms"] == 2500

    page.get_by_role("button", name="Delete scene").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("No scenes yet")).to_be_visible()


def test_a_playlist_is_built_reordered_and_played(engine, studio):
    engine.call("set_effect", query="rainbow")
    engine.call("save_scene", name="Evening")
    page = studio("scenes")
    page.get_by_role("button", name="New playlist").click()
    commit(page.get_by_placeholder("Playlist name"), MARKUP)
    page.get_by_role("button", name="Add Evening").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.locator("hc-look-picker").get_by_role("button", name="Effects").click()
    page.get_by_role("button", name="Add Plasma").click()
    page.get_by_role("listitem", name="Plasma").get_by_role("button", name="Move up").click()
    expect(page.get_by_role("listitem").first).to_contain_text("Plasma")
    page.get_by_label("Move on").select_option("beats")
    commit(page.get_by_label("Beats"), "16")
    wait_until(lambda: engine.call("list_playlists")["playlists"][0]["beats"] == 16)

    page.get_by_role("button", name="All scenes").click()
    card = page.get_by_role("article", name=MARKUP)
    card.get_by_role("button", name="Play", exact=True).click()
    expect(card).to_contain_text("Playing Plasma")
    card.get_by_role("button", name="Skip").click()
    expect(card).to_contain_text("Playing Evening")
    card.get_by_role("button", name="Stop").click()
    expect(card).to_contain_text("16 beats each")
    status = engine.call("get_status")
    assert (status["playlist"], status["effect"]["id"]) == (None, "rainbow")
