import json
import socket
import subprocess
import sys
from pathlib import Path

from hypercolor_engine import __version__


def test_only_an_open_engine_that_discovers_is_announced_and_a_move_is_too(tmp_path):
    command = ["scripts/isolated", sys.executable, "-m", "tests.support.small_network", tmp_path]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], timeout=90)
    first, after_moving = json.loads(output)
    properties = {
        "id": (tmp_path / "open/id").read_text().strip(),
        "name": socket.gethostname().partition(".")[0],
        "version": __version__,
        "api": "3",
    }
    assert first == [["192.0.2.1", 9420, properties]]
    assert [host for host, *_ in after_moving] == ["192.0.2.2"]
