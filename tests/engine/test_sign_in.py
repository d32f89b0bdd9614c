import json
import subprocess
import sys
from http.client import HTTPConnection

from websockets.sync.client import connect

from hypercolor_engine.server.sign_in import CODE_LIFE_S, SignInCodes

PROGRAM = [sys.executable, "-m", "hypercolor_engine"]


def present(link):
    url, _, code = link.strip().partition("/#code=")
    with connect(f"ws{url[4:]}/api/v1/ws", origin=url, proxy=None) as socket:
        socket.send(json.dumps({"code": code}))
        return json.loads(socket.recv())


def test_the_demo_and_the_link_command_print_links_that_work_once(tmp_path):
    folder = ["--data-dir", str(tmp_path)]
    serve = [*PROGRAM, "serve", "--demo", "--no-discovery", "--port", "0", *folder]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as engine:
        try:
            engine.stdout.readline()
            printed = engine.stdout.readline().split()[-1]
            asked = subprocess.check_output([*PROGRAM, "link", *folder], text=True)
            token = (tmp_path / "token").read_text().strip()
            for link in (printed, asked):
                assert token not in link
                assert present(link) == {"event": "signed_in", "token": token}
                assert present(link)["error"]["code"] == -32001
        finally:
            engine.terminate()


def test_a_code_expires():
    now = 0
    codes = SignInCodes(lambda: now)
    early, late = codes.issue(), codes.issue()
    now = CODE_LIFE_S - 1
    assert codes.redeem(early)
    now = CODE_LIFE_S + 1
    assert not any(map(codes.redeem, (late, "", None, ["x"])))


def test_only_an_admin_gets_a_code_and_only_the_studio_is_public(demo):
    assert demo.post("/api/v1/create_sign_in_code", X_Hypercolor_Role="control")[0] == 403
    for path, status in {"/studio/../page.py": 404, "/studio/": 404, "/token": 401}.items():
        connection = HTTPConnection(demo.url.removeprefix("http://"))
        connection.request("GET", path)
        assert connection.getresponse().status == status
        connection.close()
