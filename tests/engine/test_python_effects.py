"""Users' Python effects, through a real engine and its real children."""

import os
import subprocess
import sys
import textwrap

import psutil
import pytest

from tests.engine.helpers import BLUE, GREEN, RED, is_colorful, mcp_client, preview, refusal
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.own_effects import blocks
from tests.support.processes import children, has_ended
from tests.support.waiting import wait_until

PATIENCE_S = 40
AT_IMPORT, IN_SHADER, SHADER = "line 4:", "line 10:", "line 9:"


def source(key, *, at_import="", each_frame="", color="(1, 0, 0)"):
    return textwrap.dedent(f"""\
        import os, signal, sys, time, numpy as np
        from hypercolor_engine.effects import controls
        from hypercolor_engine.effects.kit import effect, fill
        {at_import}

        @effect("{key.title()}", "fun", "test", [controls.slider("level", 1, "How bright")])
        def {key}(at, level):
            "For a test."
            def shade(frame):
                {each_frame}
                return fill(at, {color}, level)
            return shade
        """)


def save(engine, key, text=None, **parts):
    folder = engine.data_dir / "effects"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{key}.py").write_text(text or source(key, **parts))


def skipped(engine):
    return {each["file"]: each["reason"] for each in engine.call("rescan_effects")["skipped"]}


def problems(engine):
    checks = engine.call("diagnose")["checks"]
    return "; ".join(each["detail"] for each in checks if each["status"] != "pass")


async def test_the_manual_s_example_is_shown_previewed_and_then_left_alone(engine, desk):
    save(engine, "my_beacon", blocks("python")[0])
    command = [sys.executable, "-m", "hypercolor_engine", "effects", "rescan"]
    done = subprocess.run([*command, "--data-dir", engine.data_dir], capture_output=True, text=True)
    assert "my_beacon" in done.stdout, done.stderr
    assert not children(engine)

    assert (
        preview(engine, effect="my_beacon").tobytes()
        != preview(engine, effect="my_beacon", at_s=4).tobytes()
    )
    async with mcp_client(engine) as client:
        assert not (await client.call_tool("set_effect", {"query": "My Beacon"})).is_error
    first = desk.wait_for(lambda pixels: len(set(pixels)) > 1, PATIENCE_S)
    desk.wait_for(lambda pixels: pixels != first)
    assert engine.call("get_effect", effect="my_beacon")["file"] == "my_beacon.py"
    assert "remove that" in refusal(engine, "delete_effect", effect="my_beacon")["message"]

    engine.call("set_effect", query="rainbow")
    wait_until(lambda: not children(engine), PATIENCE_S)
    assert is_colorful(desk.pixels)


def test_a_still_effect_appears_is_tuned_without_a_blink_and_follows_edits(engine, desk):
    engine.call(
        "add_device", driver="virtual_display", name="Panel", config={"width": 32, "height": 32}
    )
    save(engine, "mine")
    assert not skipped(engine)
    engine.call("set_effect", query="mine")
    desk.wait_for_color(RED, PATIENCE_S)
    assert preview(engine, device="Panel").getpixel((16, 16))[:3] == RED

    seen = len(desk.frames)
    engine.call("set_effect", query="mine", controls={"level": 0.8})
    desk.wait_for(lambda pixels: pixels[0] != RED, PATIENCE_S)
    assert all(frame[0][0] for frame in desk.frames[seen:])

    save(engine, "mine", color="(0, 1, 0)")
    assert not skipped(engine)
    desk.wait_for(lambda pixels: pixels[0][1] and not pixels[0][0], PATIENCE_S)
    (engine.data_dir / "effects" / "mine.py").unlink()
    assert engine.call("rescan_effects")["removed"] == ["mine"]


def test_a_file_that_fails_to_load_is_named_with_its_line(engine):
    cases = {
        "raises": ("1 / 0", "ZeroDivisionError"),
        "hangs": ("while True: pass", "hung"),
        "typo": ("if x", "SyntaxError"),
        "exits": ("sys.exit(0)", "exited"),
        "prints": ("print('hello')", "printed 'hello'"),
        "reads": ("sys.stdin.readlines()[0]", "IndexError"),
        "relative": ("from ..kit import Palette", "from hypercolor_engine.effects.kit"),
    }
    for key, (line, _) in cases.items():
        save(engine, key, at_import=line)
    save(engine, "empty", "# Nothing yet\n")
    save(engine, "plasma")
    save(engine, "good", at_import="os.write(1, b'noise'); os.write(2, b'x' * 10**6)")
    reasons = skipped(engine)
    for key, (_, words) in cases.items():
        assert reasons[f"{key}.py"].startswith(AT_IMPORT), reasons
        assert words in reasons[f"{key}.py"]
        assert f"effects/{key}.py was left out: {AT_IMPORT}" in problems(engine)
    assert "@effect" in reasons["empty.py"]
    assert "already has" in reasons["plasma.py"]
    assert preview(engine, effect="good").getpixel((5, 5))[:3] == RED


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with EngineProcess(tmp_path_factory.mktemp("own") / "data") as engine, DdpSink() as sink:
        config = {"host": sink.host, "port": sink.port, "led_count": 12}
        engine.call("add_device", driver="ddp", name="Desk", config=config)
        yield engine, sink
    assert "Traceback" not in engine.log


@pytest.mark.parametrize(
    ("key", "each_frame", "words"),
    [
        ("raises", "{}['k']", f"{IN_SHADER} KeyError: 'k'"),
        ("nan", "return np.zeros((len(at), 3)) / 0", f"{SHADER} it returned NaN"),
        ("shape", "return np.zeros(len(at))", f"{SHADER} it returned the shape (12,), not (12, 3)"),
        ("hangs", "sum(range(10**15))", f"{IN_SHADER} it hung"),
        ("exits", "os._exit(3)", "it exited with code 3"),
        ("crashes", "signal.raise_signal(signal.SIGSEGV)", f"{IN_SHADER} its process ended"),
        ("eats", "hoard = [bytes(10**7) for _ in range(100)]", f"{IN_SHADER} it ran out of memory"),
    ],
)
def test_an_effect_that_fails_later_is_switched_off_alone(shared, key, each_frame, words, tmp_path):
    engine, sink = shared
    fuse = tmp_path / "fuse"
    save(engine, key, each_frame=f"if os.path.exists({str(fuse)!r}): {each_frame}")
    path = engine.data_dir / "effects" / f"{key}.py"
    path.write_text(path.read_text().replace("[controls.", "[controls.speed(), controls."))
    assert not skipped(engine)
    engine.call("set_color", color="blue")
    engine.call("add_layer", zone="Primary", effect=key)
    sink.wait_for_color(RED, PATIENCE_S)

    fuse.touch()
    sink.next_frames(20)
    sink.wait_for_color(BLUE, PATIENCE_S)
    assert f"effects/{key}.py is switched off until it is rescanned: {words}" in problems(engine)
    assert words in refusal(engine, "get_preview", effect=key)["message"]

    fuse.unlink()
    assert not skipped(engine)
    sink.wait_for_color(RED, PATIENCE_S)
    assert key not in problems(engine)


def test_a_stuck_effect_holds_up_no_start_and_dies_with_the_engine(tmp_path):
    marker = tmp_path / "pids"
    note = f"with open({str(marker)!r}, 'a') as file: file.write(f'{{os.getpid()}} ')"
    engine = EngineProcess(tmp_path / "data", "--demo", env=os.environ | {"SOME_TOKEN": "secret"})
    save(engine, "mine", at_import=note, each_frame="sum(range(10**15))")
    save(engine, "unused", at_import=note, color="(0, 1, 0)")
    with engine:
        wait_until(
            lambda: engine.call("list_effects", query="for a test")["total"] == 2, PATIENCE_S
        )
        engine.call("set_effect", query="mine")
    marker.unlink(missing_ok=True)

    engine.start()
    try:
        assert engine.call("list_effects", query="for a test")["total"] == 2
        (pid,) = wait_until(lambda: marker.exists() and marker.read_text().split(), PATIENCE_S)
        child = psutil.Process(int(pid))
        assert child.ppid() == engine.process.pid
        assert not {"secret", engine.token} & set(child.environ().values())
        assert "hung" not in problems(engine)
    finally:
        engine.kill()
    wait_until(lambda: has_ended(child))

    save(engine, "mine", at_import="time.sleep(1000)")
    with engine:
        assert "effects/mine.py was left out: it has not been read yet" in problems(engine)
        assert preview(engine, effect="unused").getpixel((5, 5))[:3] == GREEN


def test_a_file_reads_the_same_as_windows_saves_it(engine):
    text = source("mine").replace("For a test.", "Café lights.").replace("\n", "\r\n")
    folder = engine.data_dir / "effects"
    folder.mkdir(exist_ok=True)
    (folder / "My effect (1).PY").write_bytes(text.encode("utf-8-sig"))
    (folder / "wide.py").write_bytes(text.encode("utf-16"))
    (folder / "old.py").write_bytes(text.encode("cp1252"))
    reasons = skipped(engine)
    assert reasons.keys() == {"wide.py", "old.py"}
    assert all("save the file as UTF-8" in reason for reason in reasons.values()), reasons
    assert engine.call("get_effect", effect="mine")["effect"]["description"] == "Café lights."
