"""A web camera on loopback: a run of JPEGs behind a password, and any further files."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .pictures import bands, saved

PASSWORD, KEY = "s3cr3t-pass", "k3y-in-query"


class WebCamera(ThreadingHTTPServer):
    def __init__(self, color):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.color, self.is_up, self.viewers = color, True, set()
        self.files, self.asked = {}, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"http://me:{PASSWORD}@127.0.0.1:{self.server_port}/live?key={KEY}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.is_up = False
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass

    def do_GET(self):
        camera = self.server
        camera.asked.append(self.path)
        login = f"Basic {base64.b64encode(f'me:{PASSWORD}'.encode()).decode()}"
        if content := camera.files.get(self.path):
            self._head(200, Content_Length=len(content))
            self.wfile.write(content)
        elif not camera.is_up:
            self._head(503)
        elif self.headers["Authorization"] != login:
            self._head(401, WWW_Authenticate='Basic realm="camera"')
        else:
            self._head(200, Content_Type="multipart/x-mixed-replace; boundary=frame")
            camera.viewers.add(self)
            with suppress(OSError):
                while camera.is_up:
                    jpeg = saved(bands(camera.color, size=(320, 180)), "JPEG")
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                    self.wfile.write(f"{head}\r\n\r\n".encode() + jpeg + b"\r\n")
                    time.sleep(0.03)
            camera.viewers.discard(self)

    def _head(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
