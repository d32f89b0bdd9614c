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
    ):
        self.host, self.mac, self.delay = (
            host or loopback_address(),
            mac or secrets.token_hex(6),
            delay,
        )
        leds = {"count": led_count, "fps": 42, "lc": 3 if rgbw else 1, "rgbw": rgbw}
        if matrix:
            leds |= {"count": matrix[0] * matrix[1], "matrix": {"w": matrix[0], "h": matrix[1]}}
        self.info = {"ver": "0.15.1", "name": name, "mac": self.mac, "leds": leds, "brand": "WLED"}
        self.state = {"on": True, "bri": 255, "lor": 0}
        self.cfg = {"if": {"live": {"no-gc": True}}, "light": {"gc": {"bri": 1, "col": 2.8}}}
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
        last = self.sink.times[-1] if self.sink.times else 0
        return last > max(self._live_ended, time.monotonic() - LIVE_TIMEOUT_S)

    def showing(self):
        """Return "off", "preset" or the live pixels."""
        if not self.live:
            return "preset" if self.state["on"] else "off"
        # Live data lights a strip that was off, but switching off during it dims that too.
        return "off" if not self.state["on"] and self._live_when_switched_off else self.sink.pixels

    def _post(self, body):
        self.posts.append(body)
        if "on" in body:
            if self.state["on"] and not body["on"]:
                self._live_when_switched_off = self.live
            self.state["on"] = body["on"]
        if body.get("live") is False:
            self._live_ended = time.monotonic()

    def _handler(self):
        wled = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                pages = {
                    "info": wled.info | {"live": wled.live},
                    "state": wled.state,
                    "cfg": wled.cfg,
                }
                self._answer(pages.get(self.path.removeprefix("/json/")))

            def do_POST(self):
                wled._post(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self._answer({"success": True})

            def _answer(self, document):
                time.sleep(wled.delay)
                content = wled.garbage or json.dumps(document).encode()
                self.send_response(404 if document is None else 200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_line):
                pass

        return Handler
