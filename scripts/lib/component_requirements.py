"""Print the packages that Home Assistant needs to start with its frontend and install nothing."""

import json
import sys
from pathlib import Path

COMPONENTS = (
    "ai_task", "analytics", "assist_pipeline", "assist_satellite", "backup", "camera",
    "conversation", "ffmpeg", "frontend", "hardware", "hassio", "history", "image",
    "image_upload", "infrared", "isal", "llm", "logbook", "marketplace", "mcp_server",
    "media_player", "network", "radio_frequency", "recorder", "stream", "stt", "tts", "usb",
    "zeroconf",
)  # fmt: skip


def requirements(package: Path, component: str) -> set[str]:
    """Return the requirements of a component and of those it depends on."""
    manifest = json.loads((package / "components" / component / "manifest.json").read_bytes())
    inherited = (requirements(package, name) for name in manifest.get("dependencies", ()))
    return set(manifest.get("requirements", ())).union(*inherited)


if __name__ == "__main__":
    package = Path(sys.argv[1])
    # An older release lacks some.
    present = (name for name in COMPONENTS if (package / "components" / name).is_dir())
    needed = {line for name in present for line in requirements(package, name)}
    print(*sorted(needed), sep="\n")
