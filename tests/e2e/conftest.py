import zipfile

import psutil
import pytest

from scripts.lib.home_assistant import NEWEST
from scripts.lib.release import ROOT, build


def pytest_configure(config):
    config.addinivalue_line("markers", "index: needs the package index, and starts nothing")


@pytest.fixture(scope="session")
def release_zip(tmp_path_factory):
    archive = tmp_path_factory.mktemp("dist") / "hypercolor.zip"
    build(ROOT, archive)
    return archive


@pytest.fixture(scope="session")
def bundle(release_zip, tmp_path_factory):
    """The zip's engine folder, unpacked."""
    folder = tmp_path_factory.mktemp("unpacked")
    with zipfile.ZipFile(release_zip) as archive:
        archive.extractall(folder)
    return folder / "engine"


@pytest.fixture
def release():
    """The Home Assistant to run, unless a test is marked `on_each_release`."""
    return NEWEST


@pytest.fixture
def isolated():
    """Refuse to go on where discovery could reach somebody's real lights."""
    interfaces = psutil.net_if_stats()
    if any(stats.isup for name, stats in interfaces.items() if name != "lo"):
        pytest.fail("This test needs a loopback-only network. Run it with scripts/test.")
