"""A real Home Assistant process with the release installed, and a client for its HTTP API."""

import json
import os
import secrets
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2

TOOLS = Path(__file__).parents[2] / ".tools"
NEWEST, OLDEST = TOOLS / "home-assistant", TOOLS / "home-assistant-oldest"
USERNAME = "developer"
WAIT_S = 120
STOP_S = 30
CONFIGURATION = """\
frontend:
conversation:
logger:
  default: warning
  logs:
    custom_components.hypercolor: info
"""

type Json = dict[str, Any]


class HomeAssistant:
    """Home Assistant on 127.0.0.1. Its users and settings stay in `folder` between starts."""

    def __init__(self, folder: Path, port: int, release: Path = NEWEST) -> None:
        self.release = release
        self.folder = folder
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.log_file = folder / "output.log"
        self.password = ""
        self.token = ""
        self.process: subprocess.Popen[bytes] | None = None

    def install(self, release_zip: Path) -> None:
        """Replace the integration's folder with the zip's content, as HACS does."""
        integration = self.folder / "custom_components/hypercolor"
        shutil.rmtree(integration, ignore_errors=True)
        shutil.unpack_archive(release_zip, integration)

    def start(self) -> None:
        """Start, sign in as the owner (made on the first start) and wait until it is running."""
        self._configure()
        # The integration builds the engine's environment from wheels downloaded beforehand.
        offline = {"UV_OFFLINE": "1", "UV_NO_CACHE": "1", "UV_FIND_LINKS": str(TOOLS / "wheels")}
        python = self.release / "bin/python"
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [python, "-P", "-m", "homeassistant", "--config", self.folder, "--skip-pip"],
                cwd=self.folder,
                env=os.environ | offline,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl-C must reach it once, from stop(): a second signal ends it before it saves.
                process_group=0,
            )
        self._wait_for("the frontend", lambda: self.request("GET", "/manifest.json"))
        self._wait_for("signing in", self._sign_in)
        self._wait_for("start-up", lambda: self.request("GET", "/api/config")["state"] == "RUNNING")

    def stop(self) -> None:
        if self.process is None:
            return
        self.process.terminate()
        try:
            self.process.wait(STOP_S)
        finally:
            self.process.kill()

    def request(self, method: str, path: str, **options: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = httpx2.request(
            method, self.url + path, headers=headers, timeout=WAIT_S, trust_env=False, **options
        )
        return response.raise_for_status().json()

    def entry(self) -> Json | None:
        """Return the integration's config entry."""
        entries = self.request("GET", "/api/config/config_entries/entry?domain=hypercolor")
        return next(iter(entries), None)

    def add_integration(self) -> Json:
        """Take the defaults through the config flow, and return the loaded entry."""
        path = "/api/config/config_entries/flow"
        flow = self.request("POST", path, json={"handler": "hypercolor"})
        path += f"/{flow['flow_id']}"
        step = self.request("POST", path, json={"next_step_id": flow["menu_options"][0]})
        while step["type"] == "progress":
            time.sleep(0.2)
            step = self.request("GET", path)
        if step["type"] != "create_entry":
            raise RuntimeError(f"The config flow ended with {step}. See {self.log_file}")
        return self.loaded_entry()

    def loaded_entry(self) -> Json:
        """Wait until the integration has started its engine, and return its entry."""
        return self._wait_for(
            "the integration",
            lambda: entry if (entry := self.entry()) and entry["state"] == "loaded" else None,
        )

    def configure(self, menu_option: str, **fields: object) -> None:
        """Pick an option of the integration's menu, and fill in its form if it has one."""
        path = "/api/config/config_entries/options/flow"
        flow = self.request("POST", path, json={"handler": self.loaded_entry()["entry_id"]})
        path += f"/{flow['flow_id']}"
        step = self.request("POST", path, json={"next_step_id": menu_option})
        if step["type"] == "form":
            step = self.request("POST", path, json=fields)
        if step["type"] == "form":
            raise RuntimeError(f"{menu_option} was refused: {step['errors']}")

    def _configure(self) -> None:
        (self.folder / ".storage").mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        if not (configuration := self.folder / "configuration.yaml").exists():
            configuration.write_text(CONFIGURATION)
            # These steps would add weather, radio and speech services from the cloud.
            self._store("onboarding", 4, 1, {"done": ["core_config", "analytics", "integration"]})
        # An `http:` block in the YAML is only a trial, which is undone after five minutes.
        server = {
            "server_host": ["127.0.0.1"],
            "server_port": self.port,
            "cors_allowed_origins": [],
            "ip_ban_enabled": False,
            "login_attempts_threshold": -1,
            "ssl_profile": "modern",
            "use_x_frame_options": True,
            "created_at": "2027-01-01T00:00:00+00:00",
            "error": None,
            "error_message": None,
        }
        # In the oldest release's format, which later ones migrate.
        self._store("http", 2, 2, {"stable": server, "pending": None, "yaml_migration_done": True})

    def _store(self, key: str, version: int, minor_version: int, data: Json) -> None:
        stored = {"key": key, "version": version, "minor_version": minor_version, "data": data}
        (self.folder / ".storage" / key).write_text(json.dumps(stored))

    def _sign_in(self) -> bool:
        client = {"client_id": f"{self.url}/"}
        password_file = self.folder / "password"
        is_new = not password_file.exists()
        self.password = secrets.token_urlsafe(9) if is_new else password_file.read_text()
        login = client | {"username": USERNAME, "password": self.password}
        if is_new:
            owner = login | {"name": "Developer", "language": "en"}
            code = self.request("POST", "/api/onboarding/users", json=owner)["auth_code"]
            password_file.write_text(self.password)
        else:
            begin = client | {"handler": ["homeassistant", None], "redirect_uri": f"{self.url}/"}
            flow = self.request("POST", "/auth/login_flow", json=begin)
            step = self.request("POST", f"/auth/login_flow/{flow['flow_id']}", json=login)
            if "result" not in step:
                raise RuntimeError(f"Put the password of {USERNAME} in {password_file}")
            code = step["result"]
        grant = client | {"grant_type": "authorization_code", "code": code}
        self.token = self.request("POST", "/auth/token", data=grant)["access_token"]
        return True

    def _wait_for[T](self, subject: str, attempt: Callable[[], T | None]) -> T:
        deadline = time.monotonic() + WAIT_S
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx2.HTTPError):
                if result := attempt():
                    return result
            time.sleep(0.2)
        log = self.log_file.read_text()[-4000:]
        raise RuntimeError(f"Gave up waiting for {subject}. Home Assistant's log ends:\n{log}")
