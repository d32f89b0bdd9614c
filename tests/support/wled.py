"""A stand-in for a WLED controller, with the firmware's rules for live data and its time-out."""

import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import TCPServer, ThreadingMixIn

from .ddp import DdpSink

DDP_PORT = 4048
LIVE_TIMEOUT_S = 2.5


def loopback_address():
    """Return an address of its own, since every WLED takes DDP on the same port."""
    return "127." + ".".join(str(1 + secrets.randbelow(250)) for _ in range(3))


class _Server(ThreadingMixIn, HTTPServer):
    daemon_threads = True

    def server_bind(self):
        TCPServer.server_bind(self)  # HTTPServer would look the address up in DNS.

    def handle_error(self, *_request):
        pass  # A client that gave up on a slow answer.


def panel(w, h, x=0, y=0, wiring=""):
    """`wiring` has a letter for each of bottom start, right start, vertical and serpentine."""
    return {"w": w, "h": h, "x": x, "y": y} | {flag: flag in wiring for flag in "brvs"}


def segment(number, start, stop, **more):
    defaults = {"len": stop - start, "grp": 1, "spc": 0, "on": True, "bri": 255, "sel": True}
    colors = [[255, 160, 0], [0, 0, 0], [0, 0, 0]]
    return {"id": number, "start": start, "stop": stop, "col": colors} | defaults | more


class FakeWled:
    def __init__(
        self,
        name="Desk",
        led_count=30,
        matrix=None,
        rgbw=False,
        host=None,
        port=0,
        mac=None,
        delay=0,
        panels=None,
    ):
        self.host, self.mac, self.delay = (
            host or loopback_address(),
            mac or secrets.token_hex(6),
            delay,
        )
        leds = {"count": led_count, "fps": 42, "lc": 3 if rgbw else 1, "rgbw": rgbw}
        outputs, whole = {"ins": [{"type": 30 if rgbw else 22}]}, segment(0, 0, led_count)
        if matrix:
            leds |= {"count": matrix[0] * matrix[1], "matrix": {"w": matrix[0], "h": matrix[1]}}
            outputs["matrix"] = {"panels": panels or [panel(*matrix)]}
            whole = segment(0, 0, matrix[0], startY=0, stopY=matrix[1])
        self.info = {"ver": "0.15.1", "name": name, "mac": self.mac, "leds": leds, "brand": "WLED"}
        self.info |= {"uptime": 100, "fs": {"u": 12, "t": 983, "pmt": 0}}
        self.state = {"on": True, "bri": 255, "lor": 0, "mainseg": 0, "seg": [whole]}
        self.state |= {"nl": {"on": False}, "udpn": {"send": False}}
        self.realtime = {"en": True, "mso": False, "rlm": True, "no-gc": True, "maxbri": False}
        self.realtime |= {"offset": 0, "timeout": 25, "dmx": {"addr": 1}}
        self.cfg = {
            "hw": {"led": outputs},
            "if": {"live": self.realtime},
            "light": {"gc": {"bri": 1, "col": 2.8, "val": 2.8}},
        }
        self.gaps = None
        self.ledmap, self.is_compact = None, True
        # The protocol and address of another program that streams to it.
        self.rival = None
        self.is_firewalled = False
        self.posts = []
        self.garbage = None
        self._live_ended = 0
        self._live_when_switched_off = False
        self._server = _Server((self.host, port), self._handler())
        self.port = self._server.server_address[1]
        self.sink = DdpSink(self.host, DDP_PORT)
        self._thread = threading.Thread(
            target=self._server.serve_forever, args=(0.02,), daemon=True
        )

    def __enter__(self):
        self.sink.__enter__()
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()
        self.sink.__exit__(*error)

    @property
    def config(self):
        return {"host": self.host, "port": self.port}

    @property
    def live(self):
        last = self.sink.times[-1] if self.sink.times and not self.is_firewalled else 0
        return last > max(self._live_ended, time.monotonic() - LIVE_TIMEOUT_S)

    def showing(self):
        """Return "off", "preset" or the live pixels as they were sent."""
        if self.realtime["mso"] and not self._main["on"]:
            return "off"
        if not self.live or self.state["lor"]:
            return "preset" if self.state["on"] else "off"
        # Live data lights a strip that was off, but switching off during it dims that too.
        return "off" if not self.state["on"] and self._live_when_switched_off else self.sink.pixels

    def leds(self):
        """Return the duty cycles of the LEDs that live data has set, by their place on the wire."""
        pixels, realtime, lit = self.sink.pixels, self.realtime, {}
        gamma = 1 if realtime["no-gc"] else self.cfg["light"]["gc"]["col"]
        brightness = 255 if realtime["maxbri"] else self.state["bri"]
        wiring = self.wiring() if realtime["rlm"] and "matrix" in self.info["leds"] else None
        if realtime["rlm"] and self.ledmap:
            wiring = dict(enumerate([*self.ledmap, *range(len(self.ledmap), len(pixels))]))
        for index, pixel in enumerate(pixels):
            if pixel is None:
                continue
            index += realtime["dmx"]["addr"] // len(pixel) + realtime["offset"]
            duty = tuple(int((v / 255) ** gamma * 255 + 0.5) * brightness // 255 for v in pixel)
            for cell in self._in_main_segment(index) if realtime["mso"] else [index]:
                place = cell if wiring is None else wiring.get(cell, -1)
                if 0 <= place < self.info["leds"]["count"]:
                    lit[place] = duty
        return lit

    def wiring(self):
        """Return the place on the wire of each cell of the matrix, by walking along the wire."""
        places, place = {}, 0
        for each in self.cfg["hw"]["led"]["matrix"]["panels"]:
            run = each["h"] if each["v"] else each["w"]
            for step in range(each["w"] * each["h"]):
                line, along = divmod(step, run)
                along = run - 1 - along if each["s"] and line % 2 else along
                x, y = (line, along) if each["v"] else (along, line)
                x = each["x"] + (each["w"] - 1 - x if each["r"] else x)
                y = each["y"] + (each["h"] - 1 - y if each["b"] else y)
                cell = y * self.info["leds"]["matrix"]["w"] + x
                use = self.gaps[cell] if self.gaps else 1
                if use == 1:
                    places[cell] = place
                place += use >= 0
        return places

    def switch(self, on):
        """Press its power button."""
        if self.state["on"] and not on:
            self._live_when_switched_off = self.live
        self.state["on"] = on

    @property
    def _main(self):
        return self.state["seg"][self.state["mainseg"]]

    def _in_main_segment(self, index):
        main, grid = self._main, self.info["leds"].get("matrix")
        if grid:
            y, x = divmod(index, main["len"])
            is_inside = 0 <= y < main["stopY"] - main["startY"]
            return [(main["startY"] + y) * grid["w"] + main["start"] + x] * is_inside
        first = main["start"] + index * (main["grp"] + main["spc"])
        cells = [n for n in range(first, first + main["grp"]) if main["start"] <= n < main["stop"]]
        return cells + [main["stop"] - 1 - (n - main["start"]) for n in cells if main.get("mi")]

    def _post(self, body):
        self.posts.append(body)
        if "on" in body:
            self.switch(body["on"])
        for change in body.get("seg", []):
            self.state["seg"][change["id"]] |= change
        if body.get("live") is False:
            self._live_ended = time.monotonic()

    def _page(self, path):
        protocol, source = self.rival or (("DDP", "127.0.0.1") if self.live else ("", ""))
        info = self.info | {"live": bool(protocol), "lm": protocol, "lip": source}
        info["liveseg"] = self.state["mainseg"] if self.realtime["mso"] else -1
        both = {"state": self.state, "info": info}
        return {
            "/json": both | {"effects": ["Solid"], "palettes": ["Default"]},
            "/json/si": both,
            "/json/info": info,
            "/json/state": self.state,
            "/json/cfg": self.cfg,
            "/presets.json": {"0": {}},
            "/2d-gaps.json": self.gaps,
            "/ledmap.json": self.ledmap and {"map": self.ledmap},
        }.get(path)

    def _handler(self):
        wled = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._answer(wled._page(self.path))

            def do_POST(self):
                assert self.path == "/json/state"
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                wled._post(body)
                self._answer(wled.state if body.get("v") else {"success": True})

            def _answer(self, document):
                time.sleep(wled.delay)
                marks = (",", ":") if wled.is_compact else None
                content = wled.garbage or json.dumps(document, separators=marks).encode()
                self.send_response(404 if document is None else 200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_line):
                pass

        return Handler
