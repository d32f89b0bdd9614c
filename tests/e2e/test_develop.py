import os
import signal
import subprocess
from itertools import takewhile

import psutil

from scripts.lib.release import ROOT
from tests.support.engine import Api
from tests.support.processes import has_ended
from tests.support.waiting import wait_until


def test_develop_plays_the_demo_room_on_loopback_until_ctrl_c(isolated, tmp_path):
    command = [ROOT / "scripts/develop", "--config", tmp_path, "--port", "8124"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as develop:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, develop.stdout))
            assert "http://127.0.0.1:8124" in printed
            assert (tmp_path / "password").read_text() in printed

            engine = Api.of(tmp_path / "hypercolor")
            assert engine.call("get_devices")["summary"]["connected"] > 1
            assert engine.call("get_status")["effect"]

            children = psutil.Process(develop.pid).children(recursive=True)
            sockets = [socket for child in children for socket in child.net_connections("tcp")]
            assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        finally:
            os.killpg(develop.pid, signal.SIGINT)
    assert develop.returncode == 0
    # The process that draws faces is killed as the engine exits, and the system reaps it later.
    wait_until(lambda: all(map(has_ended, children)), 1)
