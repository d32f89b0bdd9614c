"""The socket and thread under every fake receiver of frames."""

import socket
import threading


class UdpListener:
    """Passes each packet to `take`. Whatever that raises fails the test on exit."""

    def __init__(self, host="127.0.0.1", port=0):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, bool(port))
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        self.socket.bind((host, port))
        self.socket.settimeout(0.02)
        self.host, self.port = self.socket.getsockname()
        self._faults, self._open = [], True
        self._thread = threading.Thread(target=self._receive, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_error):
        self._open = False
        self._thread.join()
        self.socket.close()
        assert not self._faults

    def _receive(self):
        while self._open:
            try:
                self.take(*self.socket.recvfrom(65536))
            except TimeoutError:
                continue
            except AssertionError as fault:
                self._faults.append(fault)
