"""Small pages of our own, and a server that notes whatever reaches it."""

import base64
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from .uploads import upload

PATIENCE_S = 60

_FILL = """
const context = exCanvas.getContext("2d");
function fill(color, x = 0) { context.fillStyle = color; context.fillRect(x, 0, 320, 200); }
"""


def page(title, each_frame='fill("#f00")', *, head="", once=""):
    """Return a page as SignalRGB's are written: no doctype, and the script after the body."""
    return f"""<head><title>{title}</title>{head}</head>
<body style="margin: 0"><canvas id="exCanvas" width="320" height="200"></canvas></body>
<script>{_FILL}{once}
function update() {{ {each_frame}; requestAnimationFrame(update); }}
requestAnimationFrame(update);
</script>"""


def install(api, filename, text, **arguments):
    upload_id = upload(api, text.encode() if isinstance(text, str) else text)
    try:
        return api.call("install_page", filename=filename, upload_id=upload_id, **arguments)
    finally:
        api.call("cancel_upload", upload_id=upload_id)


def browser_processes(engine):
    found = []
    for child in psutil.Process(engine.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            found += [child] if "hypercolor-" in " ".join(child.cmdline()) else []
    return found


def home_of(processes):
    """The first is the shell that will delete that folder."""
    return Path(processes[0].cmdline()[-1])


class Site(ThreadingHTTPServer):
    """`pages` has the status, headers and body for each path. `login` is asked for, if set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.login, self.connections, self.paths = {}, None, 0, []
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.datagrams = socket.socket(type=socket.SOCK_DGRAM)
        self.datagrams.bind(("127.0.0.1", 0))
        self.datagrams.setblocking(False)
        self.udp_port = self.datagrams.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.datagrams.close()
        super().__exit__(*error)

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        pass

    @property
    def has_datagram(self):
        with suppress(BlockingIOError):
            return bool(self.datagrams.recv(1, socket.MSG_PEEK))
        return False


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.paths.append(self.path)
        status, headers, body = site.pages.get(self.path.partition("?")[0], (404, {}, "Not here"))
        expected = site.login and f"Basic {base64.b64encode(site.login.encode()).decode()}"
        if expected and self.headers["Authorization"] != expected:
            status, headers, body = 401, {"WWW-Authenticate": 'Basic realm="x"'}, "Sign in"
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
