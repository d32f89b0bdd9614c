"""Takes the README's picture of the Studio."""

from benchmarks.preview import studio_of
from benchmarks.programs import Hypercolor
from scripts.lib.reference import ROOT

FAVORITES = ("borealis", "plasma", "fireplace", "caustics", "lava_lamp", "kaleidoscope", "bubbles")
SCENES = {"Evening": "fireplace", "Film night": "embers", "Party": "spectrum"}

if __name__ == "__main__":
    with Hypercolor.running() as engine:
        engine.call("add_demo_room")
        for effect in FAVORITES:
            engine.call("set_favorite", effect=effect)
        for name, effect in SCENES.items():
            engine.call("set_light", effect=effect)
            engine.call("save_scene", name=name)
        engine.call("set_light", effect="plasma")
        with studio_of(engine) as page:
            page.set_viewport_size({"width": 1440, "height": 990})
            page.locator(".looks img").nth(len(FAVORITES) - 1).wait_for()
            page.wait_for_timeout(1000)
            page.screenshot(path=ROOT / "docs" / "images" / "studio.png")
