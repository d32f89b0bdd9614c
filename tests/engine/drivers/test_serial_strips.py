import errno
import io
import os
import termios
import time
from types import SimpleNamespace

import pytest
import serial
from hypothesis import example, given, strategies

from hypercolor_engine.commands.device_setup import configure
from hypercolor_engine.devices import serial_port
from hypercolor_engine.devices.driver import DeviceError
from hypercolor_engine.devices.drivers.serial_strips import RESET_S, Awa
from tests.engine.helpers import BLACK, BLUE, RED, blamed, refusal
from tests.support.patterns import paint_each_led
from tests.support.serial_board import FakeBoard, read_awa
from tests.support.waiting import wait_until


def add(engine, path, driver="adalight", **config):
    config = {"path": str(path), "led_count": 4} | config
    return engine.call("add_device", driver=driver, name="Board", config=config)["device"]["id"]


def health(engine):
    return next(d for d in engine.call("get_devices")["devices"] if d["name"] == "Board")


@pytest.mark.parametrize(
    ("driver", "speed", "counts"),
    [
        ("adalight", termios.B115200, (1, 256, 257)),
        ("awa", termios.B2000000, (1, 86, 257, 4096)),
        ("tpm2", termios.B115200, (1, 85, 86)),
    ],
)
def test_every_led_reaches_the_board(engine, driver, speed, counts):
    for count in counts:
        with FakeBoard(driver) as board:
            device = add(engine, board.path, driver, led_count=count)
            board.wait_for(paint_each_led(engine, device))
            assert board.speed == speed
            engine.call("remove_device", device=device)
            board.wait_for([BLACK] * count)


@given(strategies.lists(strategies.binary(min_size=3, max_size=3), min_size=1, max_size=300))
@example([b"\x41\x01\x02"])  # Its third sum is the first letter of a header.
@example([b"\xff\xff\xff"] * 4096)
def test_awa_sums_are_those_of_the_firmware(leds):
    frame = b"".join(leds)
    line = io.BytesIO(Awa.packet(frame))
    assert (read_awa(line.read), line.read()) == (frame, b"")


def test_frames_wait_for_the_reset_and_hold_up_nobody(engine, desk):
    with FakeBoard("adalight", greets=False) as board:
        added = time.monotonic()
        add(engine, board.path)
        engine.call("set_color", color="red")
        desk.wait_for_color(RED)
        assert not board.frames or time.monotonic() - added > RESET_S
        board.wait_for([RED] * 4)
        assert board.times[0] - added >= RESET_S


def test_a_slow_line_gets_fewer_frames_and_no_backlog(engine):
    with FakeBoard("adalight") as board:
        started = time.monotonic()
        add(engine, board.path, led_count=30, baudrate=9600)
        engine.call("set_effect", query="rainbow")
        wait_until(lambda: len(set(board.frames)) > 10, 10)
        assert len(board.frames) * 96 <= (time.monotonic() - started) * 960 + 96
        engine.call("set_color", color="blue")
        sent = len(board.frames)
        board.wait_for([BLUE] * 30)
        assert board.frames.index(bytes(BLUE) * 30) <= sent + 4


def test_what_the_board_prints_is_drained(engine):
    with FakeBoard("awa") as board:
        add(engine, board.path, "awa")
        engine.call("set_effect", query="rainbow")
        said = []
        wait_until(lambda: said.append(board.say(b"\x13\x03 fps\n" * 500)) or sum(said) > 1e5, 20)
        engine.call("set_color", color="red")
        board.wait_for([RED] * 4)


def test_release_frees_the_port_and_a_busy_port_is_explained(engine):
    with FakeBoard("adalight") as board:
        device = add(engine, board.path)
        engine.call("set_color", color="red")
        board.wait_for([RED] * 4)
        with pytest.raises(serial.SerialException):
            serial.Serial(board.path, exclusive=True)
        engine.call("update_device", device=device, released=True)
        board.wait_for([BLACK] * 4)
        sent = len(board.frames)
        time.sleep(0.6)
        with serial.Serial(board.path, exclusive=True):
            engine.call("update_device", device=device, released=False)
            assert "another program" in wait_until(lambda: health(engine)["problem"])
            assert "Hyperion" in health(engine)["advice"]
            assert len(board.frames) == sent
        board.wait_for([RED] * 4)


@pytest.mark.parametrize(("ending", "fade_s"), [("kill", 0), ("stop", 60)])
def test_off_stays_dark_without_the_engine(engine, ending, fade_s):
    with FakeBoard("tpm2") as board:
        add(engine, board.path, "tpm2")
        engine.call("set_color", color="red")
        board.wait_for([RED] * 4)
        engine.call("set_light", on=False, transition_s=fade_s)
        getattr(engine, ending)()
        board.wait_for([BLACK] * 4)
        engine.start()


def test_a_board_joins_late_and_returns_after_being_unplugged(engine, tmp_path):
    link = tmp_path / "leds"
    add(engine, link)
    engine.call("set_color", color="red")
    for _ in range(2):
        wait_until(lambda: "is not there" in (health(engine)["problem"] or ""))
        with FakeBoard("adalight", link) as board:
            board.wait_for([RED] * 4)
            wait_until(lambda: health(engine)["state"] == "Active")


def test_a_board_that_hangs_is_marked_alone(engine, desk):
    with FakeBoard("awa") as board:
        add(engine, board.path, "awa", led_count=4000)
        engine.call("set_effect", query="rainbow")
        wait_until(lambda: board.frames)
        board.hung = True
        assert "stopped taking data" in wait_until(lambda: health(engine)["problem"], 20)
        engine.call("set_color", color="red")
        desk.wait_for_color(RED)


def test_only_a_serial_port_is_written_to(engine, tmp_path):
    notes, pipe, link = tmp_path / "notes", tmp_path / "pipe", tmp_path / "later"
    notes.write_text("mine")
    os.mkfifo(pipe)
    for path in (notes, pipe, tmp_path, os.devnull, "loop://", "ttyUSB0", "", "/dev/tty\0"):
        config = {"path": str(path), "led_count": 4}
        assert blamed(engine, "add_device", driver="adalight", config=config) == "config.path"
    add(engine, link)
    link.symlink_to(notes)
    wait_until(lambda: "not a serial port" in (health(engine)["problem"] or ""))
    assert notes.read_text() == "mine"


def test_wrong_settings_are_refused_by_name(engine, tmp_path):
    with FakeBoard("awa", tmp_path / "alias") as board:
        for driver, config, key in [
            ("awa", {"led_count": 4097}, "led_count"),
            ("tpm2", {"led_count": 21846, "baudrate": 2000000}, "led_count"),
            ("adalight", {"led_count": 1000, "baudrate": 9600}, "baudrate"),
            ("adalight", {"led_count": 1, "baudrate": 0}, "baudrate"),
        ]:
            config["path"] = board.path
            assert blamed(engine, "add_device", driver=driver, config=config) == f"config.{key}"
        config = {"path": str(tmp_path / "alias"), "led_count": 4}
        engine.call("probe_device", driver="awa", config=config)
        assert board.speed != termios.B2000000
        add(engine, board.path, "awa")
        assert "Board" in refusal(engine, "add_device", driver="tpm2", config=config)["message"]


async def test_a_missing_permission_is_explained(monkeypatch):
    def forbid(_port):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", forbid)  # Tests may run as root.
    with FakeBoard("adalight") as board:
        driver = configure("adalight", {"path": board.path, "led_count": 1})
        with pytest.raises(DeviceError, match="no permission") as caught:
            await driver.open(driver.declared())
        await driver.close()
    assert "dialout" in caught.value.advice


@pytest.fixture
def adapters(tmp_path, monkeypatch):
    """The system's list of USB adapters, with `tmp_path` in place of /dev/serial."""
    ports = []
    monkeypatch.setattr(serial_port, "STABLE_NAMES", tmp_path)
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    for folder in ("by-id", "by-path"):
        (tmp_path / folder).mkdir()
    return ports


def adapter(path, socket):
    return SimpleNamespace(device=path, vid=0x1A86, pid=0x7523, serial_number=None, location=socket)


async def test_a_board_is_followed_to_another_socket(adapters, tmp_path):
    name = tmp_path / "by-id/usb-board"
    with FakeBoard("adalight", name) as board:
        adapters[:] = [adapter(board.path, "1-1")]
        config = configure("adalight", {"path": board.path, "led_count": 1}).config
    assert config["path"] == str(name)
    with FakeBoard("adalight") as printer, FakeBoard("adalight", name) as moved:
        adapters[:] = [adapter(moved.path, "1-2")]
        driver = configure("adalight", config)
        await driver.open(driver.declared())
        driver.send(memoryview(bytes(RED)))
        moved.wait_for([RED])
        await driver.close()
        assert not printer.frames


async def test_identical_adapters_are_told_apart_by_their_sockets(adapters, tmp_path):
    shared, socket = tmp_path / "by-id/usb-serial", tmp_path / "by-path/socket-1"
    with FakeBoard("adalight", shared) as board, FakeBoard("adalight") as twin:
        socket.symlink_to(board.path)
        adapters[:] = [adapter(board.path, "1-1"), adapter(twin.path, "1-2")]
        assert configure("adalight", {"path": board.path, "led_count": 1}).address == board.path
        assert serial_port.stable_path(board.path) == str(socket)
        driver = configure("adalight", {"path": str(shared), "led_count": 1})
        with pytest.raises(DeviceError, match="two adapters"):
            await driver.open(driver.declared())
        await driver.close()
