"""What fake network lights share: a JSON server, a UDP listener and an mDNS announcement."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer


class Appliance:
    """A fake light that runs inside `with`, as often as it is entered. Faults fail the test."""

    def start(self, stack):
        raise NotImplementedError

    def __enter__(self):
        with ExitStack() as stack:
            self.start(stack)
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_error):
        self._running.close()
        assert not self.faults


class _Server(ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True

    def handle_error(self, *_request):
        pass  # A client that hung up.


@contextmanager
def serving_json(host, port, answer, tls=None):
    """Yield the port. `answer(method, path, headers, body)` gives (status, document[, headers]).

    A document that is bytes is sent as it is, and with a status of None it is the whole response.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, document, *headers = answer(
                self.command, self.path, self.headers, json.loads(body or "null")
            )
            if not isinstance(document, bytes):
                document = b"" if document is None else json.dumps(document).encode()
            if status:
                self.send_response(status)
                for name, value in {"Content-Length": len(document), **dict(*headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
            self.wfile.write(document)

        do_PUT = do_POST = do_DELETE = do_GET  # noqa: N815

        def log_message(self, *_line):
            pass

    with _Server((host, port), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def listening(host, port, receive, faults):
    """Yield a UDP socket whose packets go to `receive(packet, sender)`, and note what it raises."""
    ended = threading.Event()

    def listen():
        while not ended.is_set():
            with suppress(TimeoutError):
                packet, sender = udp.recvfrom(65536)
                try:
                    receive(packet, sender)
                except Exception as error:  # noqa: BLE001
                    faults.append(error)

    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        udp.bind((host, port))
        udp.settimeout(0.02)
        thread = threading.Thread(target=listen, daemon=True)
        thread.start()
        try:
            yield udp
        finally:
            ended.set()
            thread.join()


@contextmanager
def announcing(service, name, host, port, properties):
    from zeroconf import ServiceInfo, Zeroconf

    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/test"
    info = ServiceInfo(
        service,
        f"{name}.{service}",
        port,
        properties=properties,
        server=f"light-{host.replace('.', '-')}.local.",
        parsed_addresses=[host],
    )
    with Zeroconf(interfaces=["127.0.0.1"]) as network:
        network.register_service(info, cooperating_responders=True)
        yield
