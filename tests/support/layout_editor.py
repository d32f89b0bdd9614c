"""Drives the Layout view by places on the canvas, and reads the result from the engine."""

import base64

import numpy as np

from .waiting import wait_until


def lit_at(sink, since):
    """Return when the sweep's white bar first reached each LED."""
    frames = [*zip(sink.times, sink.frames, strict=False)]
    return [
        next((at for at, frame in frames if at > since and frame[led][1] > 10), None)
        for led in range(len(sink.pixels))
    ]


class LayoutEditor:
    def __init__(self, page, engine):
        self.page, self.engine = page, engine
        self.stage = page.get_by_role("application")
        self.stage.wait_for()

    def pixel(self, x, y):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        board = self.page.locator(".board").bounding_box()
        return board["x"] + x * board["width"], board["y"] + y * board["height"]

    def handle(self, name):
        box = self.page.locator(f"[data-handle={name}]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end, release=True):
        """Drag from a place on the canvas, or from a handle by its name."""
        mouse = self.page.mouse
        mouse.move(*(self.handle(start) if isinstance(start, str) else self.pixel(*start)))
        mouse.down()
        mouse.move(*self.pixel(*end), steps=3)
        if release:
            mouse.up()

    def click(self, x, y, count=1):
        self.page.mouse.click(*self.pixel(x, y), click_count=count)

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pieces(self, name):
        devices = self.engine.call("get_placements")["devices"]
        return next(each["pieces"] for each in devices if each["name"] == name)

    def leds(self, name):
        """Return where the engine has a device's LEDs, in wire order."""
        reply = self.engine.call("get_led_positions")
        places = np.frombuffer(base64.b64decode(reply["positions"]), "<f4").reshape(-1, 2)
        stops = np.cumsum([each["count"] for each in reply["devices"]])
        names = [each["name"] for each in self.engine.call("get_layout")["zones"]]
        return np.split(places, stops)[names.index(name)]

    def until_leds(self, name, expected, leds=slice(None), tolerance=0.004):
        wait_until(
            lambda: np.allclose(self.leds(name)[leds], expected, atol=tolerance),
            15,
            lambda: f"(they are at {self.leds(name)[leds].round(3).tolist()})",
        )

    def until_pieces(self, name, is_so):
        wait_until(lambda: is_so(self.pieces(name)), 15, lambda: f"({self.pieces(name)})")
