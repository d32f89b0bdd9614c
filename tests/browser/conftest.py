from functools import partial

import pytest

from tests.support.browser import chromium, open_studio, watched_page
from tests.support.engine import EngineProcess


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    # Moving thumbnails would cost each test a second or two.
    with watched_page(browser, reduced_motion="reduce") as watched:
        yield watched


@pytest.fixture
def engine(tmp_path):
    """An engine without devices. `engine.call("add_demo_room")` gives it some."""
    with EngineProcess(tmp_path / "data") as process:
        yield process
    assert "Traceback" not in process.log


@pytest.fixture
def studio(engine, page):
    """Open a view, signed in: `page = studio("devices")`. The page closes before the engine."""
    yield partial(open_studio, page, engine)
    page.close()
