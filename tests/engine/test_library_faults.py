"""Ways in which the libraries fail that their documentation does not name."""

import asyncio
import socket
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import sounddevice
from aiosendspin import util
from aiosendspin.client import listener
from aiosendspin.client.connection import SendspinConnection
from aiosendspin.models.types import ServerMessage
from zeroconf import DNSOutgoing, DNSPointer, Zeroconf, const

from hypercolor_engine.devices.mdns import browse
from hypercolor_engine.inputs.audio.sources import portaudio, sendspin
from hypercolor_engine.inputs.audio.sources.blocks import AudioError
from hypercolor_engine.model.state import AudioChoice
from hypercolor_engine.store.folder import DataFolder
from tests.support.appliance import announcing
from tests.support.sound_servers import Sendspin

SERVICE = "_wled._tcp.local."


@pytest.fixture(autouse=True)
def _isolated():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/test"


async def until(predicate):
    async with asyncio.timeout(20):
        while not predicate():
            await asyncio.sleep(0.01)


def test_a_device_with_an_illegal_name_hides_no_other():
    odd = DNSOutgoing(const._FLAGS_QR_RESPONSE | const._FLAGS_AA)
    pointer = DNSPointer(SERVICE, const._TYPE_PTR, const._CLASS_IN, 4500, f"Tab\t.{SERVICE}")
    odd.add_answer_at_time(pointer, 0)

    async def look(network):
        browsing = asyncio.create_task(browse([SERVICE]))
        while not browsing.done():
            network.send(odd)
            await asyncio.sleep(0.1)
        return browsing.result()

    with (
        announcing(SERVICE, "Desk", "127.0.0.1", 80, {}),
        Zeroconf(interfaces=["127.0.0.1"]) as network,
    ):
        assert [each.name for _, each in asyncio.run(look(network))] == ["Desk"]


def test_sound_cards_are_listed_again_after_portaudio_failed_to_start(monkeypatch):
    def refuse(*_arguments):
        raise sounddevice.PortAudioError("no sound server")

    labels = portaudio.input_labels()
    with monkeypatch.context() as outage:
        outage.setattr(sounddevice, "_initialize", refuse)
        with pytest.raises(AudioError, match="no sound server"):
            portaudio.input_labels()
        outage.delitem(sys.modules, "sounddevice")
        outage.setattr(sys, "meta_path", [SimpleNamespace(find_spec=refuse)])
        with pytest.raises(AudioError, match="no sound server"):
            portaudio.input_labels()
    assert portaudio.input_labels() == labels


@asynccontextmanager
async def player(folder, host="", port=0):
    choice = AudioChoice("sendspin", host, "Music", port=port)
    member = sendspin.SendspinMember(choice, DataFolder(folder), lambda: None)
    staying = asyncio.create_task(member.stay())
    try:
        yield member
    finally:
        staying.cancel()
        await asyncio.wait([staying], timeout=10)
        has_left = staying.cancelled()
        member.attend = None  # So that one which stays cannot hold up the test's end.
    assert has_left


async def test_a_sendspin_player_outlives_nonsense_and_leaves_a_dead_line(tmp_path, monkeypatch):
    async def say_nonsense(_connection):
        ServerMessage.from_json('{"type": "server/from-the-future"}')

    async def hang_up(*_arguments):
        raise ConnectionResetError

    with Sendspin(tmp_path) as server:
        async with player(tmp_path, "127.0.0.1", server.port) as member:
            with monkeypatch.context() as newer:
                newer.setattr(SendspinConnection, "_exchange_hellos", say_nonsense)
                await until(lambda: "cannot be joined" in (member.problem or ""))
            await until(lambda: member.is_joined)
            monkeypatch.setattr(SendspinConnection, "send_goodbye", hang_up)


async def test_a_sendspin_player_announces_a_new_address(tmp_path, monkeypatch):
    async def heard():
        return [each.host for _, each in await browse(["_sendspin._tcp.local."])]

    own = SimpleNamespace(address="127.0.0.2")
    for module in (util, listener):
        monkeypatch.setattr(module, "get_local_ip", lambda: own.address)
    monkeypatch.setattr(sendspin, "_LOOK_AGAIN_S", 0.05)
    async with player(tmp_path) as member:
        assert await heard() == ["127.0.0.2"]
        own.address = "127.0.0.3"
        await until(lambda: member.problem)
        await asyncio.sleep(1)
        assert await heard() == ["127.0.0.3"]
