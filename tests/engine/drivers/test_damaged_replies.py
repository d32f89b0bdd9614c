"""Whatever a device answers gives a plain problem or a sound device, and a store that opens."""

import json
import random
import struct
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hypercolor_engine.devices.drivers.dmx.artnet import _outputs
from hypercolor_engine.devices.drivers.govee import messages as govee
from hypercolor_engine.inputs.audio.sources import matroska
from hypercolor_engine.inputs.audio.sources.blocks import AudioError
from hypercolor_engine.inputs.ddp_receiver import DdpReceiver
from hypercolor_engine.model.state import ReceiverChoice
from hypercolor_engine.store.folder import DataFolder
from hypercolor_engine.store.state_file import StateFile
from tests.engine.drivers.test_controllers import LX, QX, aura, hue2, link_hub, node
from tests.support.engine import EngineProcess
from tests.support.govee import FakeGovee
from tests.support.hue import FakeBridge
from tests.support.lifx import EmulatedLifx
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.qmk import FakeQmkOpenRgb, FakeVial
from tests.support.razer import FakeRazer
from tests.support.wled import FakeWled

ODD = [None, True, -1, 0, 0.5, 65536, 10**30, 1e308, "", "\0", "x" * 5000, [], {}, [[]], [None]]
SEEDED = settings(max_examples=200, deadline=None, derandomize=True, database=None)
STRIP, TILE = 38, 55


def damaged(reply, chance):
    """Return JSON with a few odd values or lost keys, or bytes with a few wrong ones."""
    match reply:
        case bytes():
            wrong = bytearray(reply)
            for _ in range(chance.choice([0, 0, 1, 3]) if reply else 0):
                at = chance.randrange(min(len(reply), chance.choice([16, 64, 1000])))
                wrong[at] = chance.choice([0, 1, 127, 255, chance.randrange(256)])
            return bytes(wrong)
        case _ if chance.random() < 0.02:
            return chance.choice(ODD)
        case dict():
            return {k: damaged(v, chance) for k, v in reply.items() if chance.random() > 0.01}
        case list():
            return [damaged(each, chance) for each in reply] * chance.choice([1] * 30 + [2])
    return reply


def wled(spoil):
    fake = FakeWled(matrix=(4, 3))
    page = fake._page
    fake._page = lambda path: spoil(page(path))
    return fake, "wled"


def paired(kind, driver):
    def make(spoil):
        (fake := kind()).press_button()
        answer = fake._answer

        def spoiled(*request):
            status, document, *headers = answer(*request)
            return status, spoil(document), *headers

        fake._answer = spoiled
        return fake, driver

    return make


def govee_lamp(spoil):
    answer = (fake := FakeGovee())._answer
    fake._answer = lambda command, data, asker: answer(command, spoil(data), asker)
    return fake, "govee"


def lifx(product):
    def make(spoil):
        fake = EmulatedLifx(product)
        fake.mangle = lambda packet: packet[:36] + spoil(packet[36:])
        return fake, "lifx"

    return make


NETWORK = {
    "wled": wled,
    "hue": paired(FakeBridge, "hue"),
    "nanoleaf": paired(FakeNanoleaf, "nanoleaf"),
    "govee": govee_lamp,
    "lifx strip": lifx(STRIP),
    "lifx tile": lifx(TILE),
}
USB = {
    "corsair_node": lambda: node("0c0b", 34, 10)[:2],
    "corsair_link": lambda: link_hub(QX, LX)[:2],
    "asus_aura": lambda: aura("19af", 5, 12)[:2],
    "nzxt": lambda: hue2("2006", 2)[:2],
    "vialrgb": lambda: (FakeVial(9), {}),
    "qmk_openrgb": lambda: (FakeQmkOpenRgb(9), {}),
    "razer": lambda: (FakeRazer("0203", "standard", 6, 22, 0x3F), {}),
}


def attach(kind, spoil, usb, stack):
    """Return the driver and the settings of a device whose answers are spoiled."""
    if kind in NETWORK:
        fake, driver = NETWORK[kind](spoil)
        stack.enter_context(fake)
        # A fake need not accept the frames for a shape that it does not have.
        stack.callback(getattr(fake, "faults", []).clear)
        return driver, fake.config
    fake, config = USB[kind]()
    put, get_feature = fake.answers.put, getattr(fake, "get_feature", None)
    fake.answers.put = lambda answer: put(spoil(bytes(answer)))
    fake.get_feature = lambda *request: spoil(bytes(get_feature(*request)))
    stack.callback(usb.faults.clear)
    stack.callback(usb.unplug, usb.plug(fake))
    return kind, config | {"usb_id": fake.usb_id}


@pytest.mark.timeout(900)
@pytest.mark.parametrize("rounds", [1, pytest.param(40, marks=pytest.mark.long)])
def test_a_device_with_damaged_answers(tmp_path, usb, rounds):
    @settings(SEEDED, max_examples=rounds, phases=[Phase.generate])
    @given(st.integers(0, 2**32))
    def try_each_kind(seed):
        with ExitStack() as stack, ThreadPoolExecutor(len(NETWORK | USB)) as pool:
            kinds = [
                attach(kind, partial(damaged, chance=random.Random(f"{seed} {kind}")), usb, stack)
                for kind in NETWORK | USB
            ]
            list(pool.map(add, *zip(*kinds, strict=True)))
            devices = engine.call("get_devices")["devices"]
            outcomes.update(each["state"] for each in devices)
            for command in ("get_layout", "get_lights", "get_preview", "diagnose"):
                engine.call(command)
            exported = json.dumps(engine.call("export_setup"))
            engine.call("import_layout", filename="home.json", content=exported)
            places = np.frombuffer(b64decode(engine.call("get_led_positions")["positions"]), "<f4")
            assert np.isfinite(places).all()
            engine.call("save_scene", name="On disk", overwrite=True)
            assert set(StateFile(DataFolder(engine.data_dir)).load().devices) == {
                each["id"] for each in devices
            }
            assert not list(engine.data_dir.glob("*damaged*"))
            for device in devices:
                engine.call("remove_device", device=device["id"])

    def add(driver, config):
        arguments = {"driver": driver, "config": config, "accept_risk": True}
        status, reply = engine.post("/api/v1/add_device", json.dumps(arguments).encode())
        assert status in (200, 409), reply

    outcomes = set()
    with EngineProcess(tmp_path / "data", usb=usb) as engine:
        engine.call("set_effect", query="rainbow")
        try_each_kind()
    usb.faults.clear()
    assert "Traceback" not in engine.log
    assert outcomes >= {"Active", "Reconnecting"}


@SEEDED
@given(st.binary(max_size=8) | st.binary(min_size=190, max_size=240))
def test_an_art_net_node_offers_only_real_universes(body):
    assert all(0 <= universe < 2**15 for universe, _ in _outputs(b"Art-Net\0\0\x21" + body))


@SEEDED
@given(st.binary(max_size=60), st.sampled_from([govee.Scan, govee.Status]))
def test_bytes_are_no_govee_lamp(body, kind):
    assert govee.read(b'{"msg": {"cmd": "scan", "data": ' + body, kind) is None


@SEEDED
@given(st.sampled_from(["pcm", "flac", "opus", "ogg", "mp3"]), st.binary(min_size=40) | st.binary())
def test_a_snapcast_header_and_chunk_are_wrapped_or_refused(codec, content):
    with suppress(AudioError):
        assert matroska.header(codec, content).startswith(bytes.fromhex("1a45dfa3"))
    assert matroska.cluster(codec, 1, content).startswith(bytes.fromhex("1f43b675"))


DDP_PACKETS = st.binary(max_size=30) | st.builds(
    lambda flags, kind, start, data: (
        struct.pack(">BxBBIH", flags, kind, 1, start, len(data)) + data
    ),
    st.sampled_from([0x40, 0x41, 0x51]),
    st.sampled_from([0x0B, 0x1B, 0]),
    st.integers(0, 40) | st.integers(0, 2**32 - 1),
    st.binary(max_size=30),
)


@SEEDED
@given(st.lists(DDP_PACKETS, max_size=6))
def test_any_ddp_packets_leave_whole_pixels(packets):
    receiver = DdpReceiver()
    receiver._choice = ReceiverChoice("127.0.0.1", 0, 0)
    for packet in packets:
        receiver._take(packet)
        assert (pixels := receiver.pixels) is None or (pixels.shape[1] == 3 and len(pixels))
