"""Run Home Assistant with the release installed and the demo room playing."""

import argparse
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from scripts.lib.home_assistant import TOOLS, USERNAME, HomeAssistant
from scripts.lib.release import RELEASE_ZIP, ROOT, build

# Home Assistant exits with this code when it wants to be started again.
RESTART = 100


def run(home: HomeAssistant) -> int:
    """Start on a new build, set up what is missing, and return Home Assistant's exit code."""
    print("==> Starting Home Assistant", flush=True)
    build(ROOT, RELEASE_ZIP)
    home.install(RELEASE_ZIP)
    home.start()
    if home.entry() is None:
        print("==> Adding Hypercolor and the demo room", flush=True)
        home.add_integration()
        home.configure("add_demo_room")
    print(
        f"\n  Open      {home.url}\n  Username  {USERNAME}\n  Password  {home.password}\n"
        f"  Log       {home.log_file}\n\nCtrl-C stops everything.",
        flush=True,
    )
    assert home.process
    return home.process.wait()


def main() -> None:
    """Keep Home Assistant running until Ctrl-C."""
    parser = argparse.ArgumentParser("scripts/develop", description=__doc__)
    parser.add_argument("--port", type=int, default=8123)
    parser.add_argument("--config", type=Path, default=TOOLS / "develop", help="its data folder")
    parser.add_argument("--prepare", action="store_true", help="download everything, then stop")
    options = parser.parse_args()
    if options.prepare:
        return
    try:
        socket.create_server(("127.0.0.1", options.port)).close()
    except (OSError, OverflowError) as error:
        sys.exit(f"error: Cannot use port {options.port}; choose another with --port. {error}")

    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.default_int_handler)
    home = HomeAssistant(options.config.resolve(), options.port)
    try:
        with suppress(KeyboardInterrupt):
            while (code := run(home)) == RESTART:
                pass
            sys.exit(f"error: Home Assistant stopped. See {home.log_file}" if code else 0)
    except RuntimeError as error:
        sys.exit(f"error: {error}")
    finally:
        home.stop()


if __name__ == "__main__":
    main()
