"""Pack the integration, the engine's wheel and the engine's lock into the release zip."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
RELEASE_ZIP = ROOT / "dist/hypercolor.zip"


def build(root: Path, archive: Path, tag: str | None = None) -> None:
    """Write the release of the checkout at `root` to `archive`, or exit saying why not."""
    integration = root / "custom_components/hypercolor"
    engine = WheelBuilder(str(root))
    version = json.loads((integration / "manifest.json").read_bytes())["version"]
    if version != engine.metadata.version:
        sys.exit(
            f"error: manifest.json says {version}, but the engine is {engine.metadata.version}"
        )
    if tag not in (None, f"v{version}"):
        sys.exit(f"error: The tag is {tag}, but the version is {version}")

    with TemporaryDirectory() as scratch:
        content = Path(scratch) / "content"
        shutil.copytree(integration, content, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        # A bundle that was unpacked into the checkout would add a second, stale wheel.
        shutil.rmtree(content / "engine", ignore_errors=True)
        (content / "engine").mkdir()
        list(engine.build(directory=str(content / "engine"), versions=["standard"]))
        shutil.copy(root / "requirements/engine.txt", content / "engine/requirements.txt")
        shutil.make_archive(str(archive.with_suffix("")), "zip", content)


if __name__ == "__main__":
    build(ROOT, RELEASE_ZIP, *sys.argv[1:2])
    print(RELEASE_ZIP.relative_to(ROOT))
