"""A real engine process, and a plain HTTP client for it."""

import json
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):  # noqa: N818
    def __init__(self, status, error):
        super().__init__(f"{status} {error}")
        self.status, self.error = status, error


class Api:
    def __init__(self, url, token):
        self.url, self.token = url, token

    @classmethod
    def of(cls, data_dir):
        return Api(*((Path(data_dir) / name).read_text().strip() for name in ("address", "token")))

    def post(self, path, body=b"{}", **headers):
        """Return the status and the JSON of the reply. A header that is None is left out."""
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        headers = {key.replace("_", "-"): value for key, value in headers.items() if value}
        request = urllib.request.Request(self.url + path, body, headers)
        try:
            with _OPENER.open(request, timeout=30) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            with error:
                return error.code, json.load(error)

    def call(self, command, /, **arguments):
        status, reply = self.post(f"/api/v1/{command}", json.dumps(arguments).encode())
        if status != 200:
            raise Refused(status, reply)
        return reply


class EngineProcess(Api):
    def __init__(self, data_dir, *flags, python=None, env=None, usb=None, discovers=False):
        self.data_dir = Path(data_dir)
        self.log_file = self.data_dir.with_name(f"{self.data_dir.name}.log")
        self.command = [python or sys.executable, "-I"]
        self.command += usb.launcher if usb else ["-m", "hypercolor_engine"]
        self.command += ["serve", "--data-dir", str(data_dir), "--managed", "--port", "0", *flags]
        if discovers:
            assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/test"
        else:
            self.command.append("--no-discovery")
        self.env = env
        self.process = None

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=self.env,
            )
        if not (ready := self.process.stdout.readline()):
            self.kill()
            raise RuntimeError(f"the engine did not start:\n{self.log}")
        self.url = json.loads(ready)["url"]
        self.token = (self.data_dir / "token").read_text().strip()
        return self

    def stop(self):
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        return self._wait()

    def _wait(self):
        with self.process:
            try:
                return self.process.wait(15)
            finally:
                self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.stop()
