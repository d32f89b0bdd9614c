import json
import os
import socket
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import psutil
import pytest

from hypercolor_engine.inputs.audio.sizes import BLOCK_S, BLOCK_SIZE
from hypercolor_engine.inputs.audio.sources.group import Playout
from tests.engine.helpers import blamed, has, refusal
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.processes import children
from tests.support.sound_servers import (
    Pulse,
    Radio,
    Sendspin,
    Snapserver,
    SoundCard,
    free_port,
    song,
    write_song,
)
from tests.support.waiting import wait_until

SERVERS = [Pulse, Snapserver, Sendspin, Radio]


@contextmanager
def listening(server, folder, **options):
    """An engine with one strip, which has the server as its source."""
    env = os.environ | server.variables
    with server, EngineProcess(folder / "data", env=env, **options) as engine, DdpSink() as strip:
        config = {"host": strip.host, "port": strip.port, "led_count": 50}
        engine.call("add_device", driver="ddp", name="Desk", config=config)
        engine.call("set_audio_source", **server.source)
        engine.strip = strip
        yield engine
    assert "Traceback" not in engine.log


def source(engine):
    return engine.call("get_status")["inputs"]["sources"][0]


def pushed(engine):
    return engine.call("get_lights")["output"]["audio"]


def level(engine, band):
    return engine.call("get_audio_state")["levels"][band]


def hears(engine):
    def is_heard():
        state = engine.call("get_audio_state")
        return state["levels"]["bass"] > 0.3 and not state["problem"]

    wait_until(is_heard, 30, lambda: f"{source(engine)} {engine.log}")


def whistle_offset_s(engine, count=3):
    """How long after the start of a second the engine hears the whistle."""
    offsets = []
    for _ in range(count):
        wait_until(lambda: level(engine, "treble") < 0.15, 10)
        wait_until(lambda: level(engine, "treble") > 0.3, 10)
        offsets.append((time.monotonic() + 0.5) % 1 - 0.5)
    return median(offsets)


def restart(server, engine):
    server.kill()
    wait_until(lambda: pushed(engine)["state"] == "no_signal", 20)
    assert source(engine)["issue"]["message"].startswith("no signal: ")
    server.start()
    hears(engine)
    assert pushed(engine)["state"] == "listening"


def test_no_source_is_chosen_by_default(engine):
    engine.call("set_effect", query="spectrum")
    state = engine.call("get_audio_state")
    assert (state["enabled"], state["spectrum_bins"], state["problem"]) == (False, 0, None)
    assert state["levels"] == {"overall": 0, "bass": 0, "mid": 0, "treble": 0}
    assert state["beat"] == {"detected": False, "confidence": 0, "bpm_estimate": None}
    assert pushed(engine) == {"kind": "none", "name": None, "state": "none", "delay_s": 0}


@pytest.mark.parametrize("kind", SERVERS)
def test_a_source_plays_and_comes_back_by_itself(kind, tmp_path):
    with listening(server := kind(tmp_path), tmp_path) as engine:
        engine.call("set_effect", query="spectrum")
        hears(engine)
        if kind in (Snapserver, Sendspin):
            assert whistle_offset_s(engine) == pytest.approx(0, abs=0.12)
        restart(server, engine)
        assert engine.log.count("no signal") == 1


@pytest.mark.parametrize("kind", [Pulse, pytest.param(SoundCard, marks=pytest.mark.long)])
def test_a_source_that_is_open_but_frozen_is_noticed_and_comes_back(kind, tmp_path):
    with listening(server := kind(tmp_path), tmp_path) as engine:
        engine.call("set_effect", query="spectrum")
        hears(engine)
        with server.frozen():
            wait_until(lambda: pushed(engine)["state"] == "no_signal", 15)
            assert "sent nothing" in engine.log
        hears(engine)


def leaks_nothing_in_twenty(engine, outage):
    engine.call("set_effect", query="spectrum")
    hears(engine)
    process, held = psutil.Process(engine.process.pid), []
    for _ in range(20):
        outage()
        held.append((process.memory_info().rss / 1e6, process.num_fds(), process.num_threads()))
    # The first few fill the history that the delay needs.
    growth = np.median(held[-3:], axis=0) - np.median(held[6:9], axis=0)
    assert (growth <= (3, 2, 2)).all(), held
    assert len(children(engine)) <= 1


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.parametrize("kind", [*SERVERS, SoundCard])
def test_twenty_restarts_leak_nothing(kind, tmp_path):
    with listening(server := kind(tmp_path), tmp_path) as engine:
        leaks_nothing_in_twenty(engine, lambda: restart(server, engine))


@pytest.mark.long
@pytest.mark.timeout(600)
def test_twenty_deaths_of_a_file_s_decoder_leak_nothing(engine, desk, tmp_path):
    path = Path(write_song(tmp_path / "song.wav", 1))

    def outage():
        away = path.rename(tmp_path / "away.wav")
        (decoder,) = children(engine)
        decoder.kill()
        wait_until(lambda: pushed(engine)["state"] == "no_signal", 20)
        away.rename(path)
        hears(engine)
        # Half a second of each play fills the delay's history as early as the servers do.
        time.sleep(0.5)

    engine.call("set_audio_source", kind="file", path=str(path))
    leaks_nothing_in_twenty(engine, outage)


def test_a_file_is_open_only_while_lit_lights_use_it(engine, add_strip, tmp_path):
    strip = add_strip("Desk", 50)
    engine.call("set_audio_source", kind="file", path=write_song(tmp_path / "-a: 'b'.wav", 1))
    status = source(engine)
    assert (status["state"], status["demanded"], children(engine)) == ("stopped", False, [])
    has(
        status,
        "source_id kind backend configured consented active_consumer_count freshness retired",
    )
    assert pushed(engine) == {"kind": "file", "name": "-a: 'b'.wav", "state": "idle", "delay_s": 0}

    for command, how in (
        ("set_light", {"on": False, "transition_s": 0.1}),
        ("set_light", {"device": "Desk", "on": False}),
        ("set_color", {"color": "red"}),
    ):
        engine.call("set_light", device="Desk", on=True)
        engine.call("set_effect", query="spectrum")
        strip.wait_for(lambda pixels: max(map(max, pixels[40:])) > 200 > 10 * max(pixels[25]))
        assert wait_until(lambda: children(engine))
        engine.call(command, **how)
        wait_until(lambda: not children(engine))


def test_the_delay_changes_alone_and_holds_the_sound_back(tmp_path):
    with listening(Snapserver(tmp_path, "pcm"), tmp_path) as engine:
        hears(engine)
        before = source(engine)
        engine.call("set_audio_delay", delay_s=0.3)
        assert whistle_offset_s(engine) == pytest.approx(0.3, abs=0.12)
        for key in ("name", "session_generation", "source_graph_generation"):
            assert source(engine)[key] == before[key]
        assert blamed(engine, "set_audio_delay", delay_s=5.1) == "delay_s"

        engine.call("set_audio_delay", delay_s=5)
        engine.call("set_audio_source", kind="file", path=write_song(tmp_path / "song.wav", 1))
        engine.stop()
        engine.start()
        assert pushed(engine) == {"kind": "file", "name": "song.wav", "state": "idle", "delay_s": 5}
        state = engine.call("get_audio_state")
        assert state["levels"]["bass"] > 0.3 or "still opening" in state["problem"]


def test_a_file_plays_in_real_time(engine, tmp_path):
    engine.call("set_audio_source", kind="file", path=write_song(tmp_path / "song.wav", 1))
    hears(engine)
    started = time.monotonic()
    whistle_offset_s(engine, 2)
    assert time.monotonic() - started > 0.9


def test_bad_sources_are_refused_and_a_vanished_one_is_reported(engine, tmp_path):
    def blames(**arguments):
        return blamed(engine, "set_audio_source", **arguments)

    (tmp_path / "notes.mp3").write_text("not music")
    os.mkfifo(tmp_path / "pipe")
    write_song(tmp_path / "empty.wav", 0)
    path = write_song(tmp_path / "song.wav", 1)
    for name in ("missing.wav", "notes.mp3", "pipe", "empty.wav", "", "a\0b"):
        assert blames(kind="file", path=f"{tmp_path}/{name}") == "path"
    closed = f"http://127.0.0.1:{free_port()}/"
    for url in (
        path,
        f"file://{path}",
        f"concat:{path}",
        "http://",
        f"{closed}\nfile {path}",
        closed,
    ):
        assert blames(kind="url", url=url) == "url"
    assert blames(kind="none", path="x") == "path"
    assert blames(kind="snapcast") == "host"
    assert blames(kind="snapcast", host="127.0.0.1", port=free_port()) == "host"
    assert "discovery off" in refusal(engine, "set_audio_source", kind="sendspin")["message"]
    assert not engine.call("get_audio_state")["enabled"]

    engine.call("set_audio_source", kind="file", path=path)
    (tmp_path / "song.wav").rename(tmp_path / "moved.wav")
    assert "song.wav" in engine.call("get_audio_state")["problem"]
    (check,) = [c for c in engine.call("diagnose")["checks"] if c["category"] == "input"]
    assert (check["name"], check["status"]) == ("audio", "warning")
    (tmp_path / "moved.wav").rename(path)
    hears(engine)


def test_a_stream_s_password_stays_secret_and_its_decoder_dies_with_the_engine(tmp_path):
    with listening(radio := Radio(tmp_path), tmp_path) as engine:
        wrong = radio.source["url"].replace("dj:", "guest:")
        seen = [refusal(engine, "set_audio_source", kind="url", url=wrong)]
        assert "401" in seen[0]["message"]
        seen.append(engine.call("set_audio_source", **radio.source))
        hears(engine)
        assert radio.requests[-1] == "/it's%20live?key=hunter3"
        restart_seen = [
            child.cmdline() + list(child.environ().values()) for child in children(engine)
        ]
        radio.kill()
        wait_until(lambda: "issue" in source(engine))
        seen += map(engine.call, ("get_status", "get_audio_state", "get_lights", "diagnose"))
        assert "hunter" not in json.dumps([seen, restart_seen, engine.log])

        radio.start()
        hears(engine)
        # With nothing to write, the decoder cannot notice that its pipe has closed.
        radio.stalls = True
        wait_until(lambda: source(engine)["state"] == "degraded", 10)
        assert engine.call("get_audio_state")["problem"] == "no signal"
        (decoder,) = children(engine)
        engine.kill()
        wait_until(lambda: not decoder.is_running() or decoder.status() == psutil.STATUS_ZOMBIE)


def test_a_pulse_source_is_kept_by_name_and_never_swapped_for_another(tmp_path):
    with listening(pulse := Pulse(tmp_path), tmp_path) as engine:
        monitor = {"kind": "pulse", "name": "speakers.monitor", "label": "Monitor of Speakers"}
        assert monitor in engine.call("list_audio_inputs")["inputs"]
        assert not pulse.ask("list", "short", "source-outputs")

        pulse.kill()
        pulse.start(("speakers", "hall"))
        hears(engine)
        pulse.ask("unload-module", "0")
        wait_until(lambda: "speakers.monitor" in (engine.call("get_audio_state")["problem"] or ""))
        assert not pulse.ask("list", "short", "source-outputs")


@pytest.mark.parametrize(("codec", "rate"), [("opus", 48000), ("ogg", 44100)])
def test_snapcast_s_lossy_codecs_play_in_time(codec, rate, tmp_path):
    with listening(Snapserver(tmp_path, codec, rate), tmp_path) as engine:
        hears(engine)
        assert whistle_offset_s(engine) == pytest.approx(0, abs=0.12)


def test_an_idle_snapcast_player_can_be_grouped_and_decodes_nothing(tmp_path):
    def players():
        with socket.create_connection(("127.0.0.1", server.control_port)) as control:
            control.sendall(b'{"id": 1, "jsonrpc": "2.0", "method": "Server.GetStatus"}\r\n')
            # News of a player that joins may come before the answer.
            answer = next(each for each in map(json.loads, control.makefile()) if "id" in each)
            groups = answer["result"]["server"]["groups"]
        return [(c["host"]["name"], c["connected"]) for group in groups for c in group["clients"]]

    with listening(server := Snapserver(tmp_path), tmp_path) as engine:
        engine.stop()
        engine.start()
        wait_until(lambda: players() == [("Hypercolor", True)], 10, players)
        assert not children(engine)
        state = engine.call("get_audio_state")
        assert state["levels"]["bass"] > 0.3 or "still opening" in state["problem"]

        server.pause()
        wait_until(lambda: level(engine, "bass") < 0.01, 10)
        assert engine.call("get_audio_state")["problem"] is None
        server.play()
        hears(engine)
        assert whistle_offset_s(engine) == pytest.approx(0, abs=0.12)


def test_a_sendspin_server_finds_the_player_and_knows_it_again(tmp_path):
    with listening(server := Sendspin(tmp_path, True), tmp_path, discovers=True) as engine:
        wait_until(lambda: server.players, 30)
        hears(engine)
        engine.stop()
        engine.start()
        hears(engine)
        first, second = server.players
        assert first == second
        assert first.startswith("Hypercolor ")


def test_chunks_are_joined_despite_jitter_and_gaps_are_silent():
    playout, start, ramp = Playout(), time.monotonic() + 60, np.arange(1.0, 3 * BLOCK_SIZE + 1)
    for index, jitter in enumerate((0, 0.002)):
        playout.add(start + index * 1.5 * BLOCK_S + jitter, np.split(ramp, 2)[index])
    playout.add(start + 5.5 * BLOCK_S, ramp)
    blocks = [playout.take(start + index * BLOCK_S) for index in range(-1, 6)]
    assert [block is None for block in blocks] == [True, False, False, False, True, True, False]
    assert np.concatenate(blocks[1:4]).tolist() == ramp.tolist()
    assert np.flatnonzero(blocks[-1])[0] == BLOCK_SIZE // 2
    assert playout.take(start + 7.5 * BLOCK_S)[0] == 2 * BLOCK_SIZE + 1


@pytest.mark.skipif(not psutil.LINUX, reason="the stand-in sound card is an ALSA plug-in")
def test_a_sound_card_that_is_plugged_in_late_is_chosen_by_name(tmp_path):
    recording = tmp_path / "microphone.raw"
    recording.write_bytes((np.frombuffer(song(0, 1), "<i2") / 32768).astype("<f4").tobytes() * 60)
    env = os.environ | {"HOME": str(tmp_path), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    (tmp_path / ".asoundrc").touch()
    with EngineProcess(tmp_path / "data", env=env) as engine:
        assert "cannot be reached" in engine.call("list_audio_inputs")["problems"]["pulse"]
        error = refusal(engine, "set_audio_source", kind="device", name="test_microphone")
        assert error["details"]["kind"] == "no_match"
        (tmp_path / "new").write_text(
            "pcm.test_microphone "
            f'{{ type file slave.pcm null file "/dev/null" infile "{recording}" }}'
        )
        (tmp_path / "new").replace(tmp_path / ".asoundrc")
        chosen = engine.call("set_audio_source", kind="device", name="TEST_MIC")
        assert chosen["name"] == "test_microphone"
        hears(engine)
