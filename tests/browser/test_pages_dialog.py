from playwright.sync_api import expect

from tests.support import pages
from tests.support.pictures import add_asset, bands, saved
from tests.support.waiting import wait_until


def test_a_page_is_installed_refused_replaced_and_removed(engine, studio):
    def choose(name, text):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose files").click()
        chooser.value.set_files({"name": name, "mimeType": "text/html", "buffer": text.encode()})

    page, stored = studio("effects"), engine.data_dir / "effects" / "tide.html"
    page.get_by_label("Search effects").fill("tide of")
    page.get_by_role("button", name="Install a page").click()
    choose("tide.html", "<p>No title</p>")
    expect(page.get_by_role("alert")).to_contain_text("tide.html cannot be used")
    choose("tide.html", pages.page("<i>Ebb</i>"))
    expect(page.get_by_role("listitem").filter(has_text="Ebb")).to_be_visible()

    choose("Tide.html", pages.page("Tide of ours"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Kept tide.html.")).to_be_visible()
    assert "Ebb" in stored.read_text()
    choose("Tide.html", pages.page("Tide of ours"))
    page.get_by_role("button", name="Replace").click()
    expect(page.get_by_text("Installed Tide of ours.")).to_be_visible()
    expect(page.locator("hc-thumbnail[effect=tide] img")).to_be_attached(timeout=60_000)

    page.get_by_role("button", name="Remove Tide of ours").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("hc-thumbnail[effect=tide]")).not_to_be_attached()
    assert not stored.exists()
    assert not list((engine.data_dir / "uploads").iterdir())


def test_a_page_s_controls_offer_uploads_and_its_own_palettes(engine, studio):
    head = """<meta property="logo" label="Logo" type="asset">
        <meta property="palette" label="Colours" type="combobox" values="Ice,Brine">"""
    pages.install(engine, "tide.html", pages.page("Tide", head=head))
    asset = add_asset(engine, "Flag", saved(bands((255, 0, 0))))
    engine.call("set_effect", query="tide")
    page = studio("effects")
    page.get_by_label("Logo").select_option(label="Flag")
    page.get_by_label("Colours").select_option(label="Brine")
    expected = f"Tide (logo={asset['id']}, palette=Brine)"
    wait_until(lambda: engine.call("get_lights")["output"]["light"]["effect"] == expected)
