import json

from playwright.sync_api import expect

from tests.support.browser import MARKUP, commit
from tests.support.import_files import HUE_KEY, SHAPES, SHOW, ledfx


def choose(page, files):
    page.get_by_label("Files to import").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    return [page.get_by_role("article", name=name) for name in files]


def segments(engine):
    devices = engine.call("get_devices")["devices"]
    return {each["name"]: [run["name"] for run in each["segment_list"]] for each in devices}


def test_a_configuration_and_a_map_are_previewed_imported_and_exported(engine, studio):
    page = studio("import")
    letter = json.dumps(json.loads(SHAPES["ledmap.json"]) | {"n": MARKUP}).encode("utf-16")
    files = {"config.json": json.dumps(ledfx()).encode(), "ledmap.json": letter, "a.txt": b"hello"}
    config, ledmap, other = choose(page, files)

    expect(other.get_by_role("alert")).to_contain_text("Its format is unknown")
    expect(config).to_contain_text("There is no driver for LedFx's type 'launchpad'.")
    expect(ledmap.get_by_role("img", name=MARKUP)).to_be_visible()
    assert not segments(engine)
    config.get_by_role("button", name="Import").click()
    expect(config.get_by_role("status")).to_contain_text("Added 5 devices")

    ledmap.get_by_label("Put it on").select_option(label="Shelf (12 LEDs)")
    expect(ledmap).to_contain_text("LEDs 0 to 6 of Shelf")
    ledmap.get_by_role("button", name="Import").click()
    expect(ledmap.get_by_role("status")).to_have_text("Added 1 shape.")
    assert segments(engine)["Shelf"] == [MARKUP, "Shelf"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    saved = download.value.path().read_bytes()
    assert HUE_KEY.encode() not in saved
    (again,) = choose(page, {"saved.json": saved})
    expect(again.get_by_role("status")).to_contain_text("Nothing changes.")


def test_a_dropped_show_is_bound_model_by_model(engine, studio):
    engine.call("add_device", driver="virtual", name="Porch", config={"led_count": 40})
    page = studio("import")
    transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "show.xml"));
            return transfer;
        }""",
        SHOW,
    )
    page.get_by_text("Bring your set-up along").dispatch_event("drop", {"dataTransfer": transfer})
    page.get_by_role("button", name="Leave all out").click()
    expect(page.get_by_role("button", name="Import", exact=True).last).to_be_disabled()

    tree = page.get_by_role("region", name="Tree")
    tree.get_by_label("Put it on").select_option(label="Porch (40 LEDs)")
    expect(tree).to_contain_text("It has 48 LEDs, and Porch has 40.")
    tree.get_by_label("LED counts differ").select_option("stretch")
    commit(tree.get_by_label("Start at LED"), "10")
    expect(tree).to_contain_text("LEDs 10 to 39 of Porch")
    page.get_by_role("region", name="Eave").get_by_label("Put it on").select_option(index=1)
    card = page.get_by_role("article")
    expect(card.get_by_role("status")).to_contain_text("Adds 2 shapes.")
    card.get_by_role("button", name="Import").click()
    expect(card.get_by_role("status")).to_contain_text("Added 2 shapes.")
    assert segments(engine) == {"Porch": ["Eave", "Tree"]}
