import os

from playwright.sync_api import expect

from tests.support.browser import MARKUP, open_studio
from tests.support.engine import EngineProcess
from tests.support.pages import install
from tests.support.pages import page as scripted_page
from tests.support.waiting import wait_until


def shown(engine):
    return engine.call("get_lights")["output"]["light"]["effect"]


def test_the_gallery_finds_marks_plays_and_keeps_a_preset(engine, studio):

    page = studio("effects")
    tiles = page.locator("hc-gallery .tile")
    expect(tiles.first.locator("img")).to_be_visible()
    assert tiles.count() > 90
    assert not tiles.last.locator("img").count()

    page.get_by_label("Search effects").fill("polar NIGHT")
    expect(tiles).to_have_count(1)
    tiles.click()
    page.get_by_label("Favourite: Polar Night").click()
    expect(page.get_by_role("heading", name="Polar Night")).to_be_visible()
    page.get_by_label("Speed").fill("0.9")
    page.get_by_role("button", name="Save preset").click()
    page.get_by_label("Name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    assert engine.call("get_lights")["output"]["controls"]["speed"] == 0.9

    engine.call("set_favorite", effect="candle")
    page.get_by_role("button", name="Favourites").click()
    page.get_by_label("Search effects").fill("")
    expect(tiles).to_contain_text(["Candle", "Polar Night"])
    expect(tiles).to_have_count(2)


def test_an_effect_that_cannot_run_says_why(tmp_path, page):
    with EngineProcess(tmp_path / "data", env=os.environ | {"PATH": str(tmp_path)}) as engine:
        install(engine, "sea.html", scripted_page("A Sea"))
        entry = open_studio(page, engine, "effects").locator(".entry", has_text="A Sea")
        expect(entry).to_contain_text("It needs Chromium")
        expect(entry.locator(".tile")).to_be_disabled()
        page.close()


def test_a_palette_and_a_formula_that_uses_it(engine, studio):
    engine.call("set_light", effect="plasma")
    page = studio("effects/palettes")
    page.get_by_role("button", name="New palette").click()
    page.get_by_label("Name").fill("Mine")
    page.get_by_label("Hex colour").fill("#112233")
    for button in ("Add a colour", "Move right", "Reverse", "Save and show"):
        page.get_by_role("button", name=button).click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    mine = engine.call("list_palettes")["palettes"][-1]
    assert mine["colors"] == ["#00c8ff", "#112233", "#7a3cff", "#112233"]
    assert engine.call("get_lights")["output"]["controls"]["palette"] == "Mine"

    page.get_by_role("button", name="Formulas").click()
    page.get_by_label("Name").fill("Sky")
    values = page.get_by_label("Values")
    values.fill("# A comment\n\ncloud = nois(x, t) * scale")
    expect(page.get_by_role("alert")).to_have_text("Unknown function 'nois'; did you mean noise?")
    expect(page.locator(".faulty .wrong")).to_have_text("nois")
    values.fill("# Kept\ncloud = noise(x, t) * scale")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.get_by_alt_text("whole canvas")).to_be_visible()
    page.get_by_label("Palette").click()
    page.get_by_role("button", name="Mine").click()
    page.get_by_role("button", name="Save and show").click()
    wait_until(lambda: shown(engine) == "Sky", 20)

    page.reload()
    page.get_by_role("button", name="Sky").click()
    expect(values).to_have_value("cloud = noise(x, t) * scale  # Kept")
    page.get_by_label("Colour of each LED").fill("cycle(cloud)")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    formula = engine.call("get_effect", effect="sky")["formula"]
    assert (formula["color"], formula["palette"]) == ("cycle(cloud)", "Mine")
    page.get_by_role("button", name="Delete").click()
    page.locator("hc-dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("alert")).to_contain_text("is used by")
