import pytest

from tests.integration.dialog import Dialog
from tests.support.sound_servers import Pulse, Radio, Snapserver, write_song


@pytest.fixture
def pulse(tmp_path, monkeypatch):
    with Pulse(tmp_path) as server:
        monkeypatch.setenv("PULSE_SERVER", server.variables["PULSE_SERVER"])
        yield server


async def test_every_source_is_chosen_and_the_delay_outlasts_them(hass, pulse, rig, tmp_path):
    async def choose(step, answers):
        assert (await Dialog.configure(rig, "audio_source", step, answers)).type == "create_entry"
        audio = (await rig.engine("get_lights"))["output"]["audio"]
        assert audio["delay_s"] == 0.25
        return audio["kind"], audio["name"]

    assert await choose("audio_delay", {"Delay": 0.25}) == ("none", None)
    inputs = (await Dialog.configure(rig, "audio_source", "audio_device")).choices("Input")
    monitor = {"Input": inputs["Monitor of Speakers (PulseAudio)"]}
    assert await choose("audio_device", monitor) == ("pulse", "Monitor of Speakers")
    assert await choose("audio_delay", {}) == ("pulse", "Monitor of Speakers")
    assert await choose("audio_sendspin", {}) == ("sendspin", "Music Assistant")
    with Snapserver(tmp_path) as server:
        address = {"Server address": f"127.0.0.1:{server.port}"}
        assert await choose("audio_snapcast", address) == ("snapcast", "Snapcast at 127.0.0.1")
    with Radio(tmp_path) as radio:
        url = {"URL": radio.source["url"]}
        assert await choose("audio_url", url) == ("url", f"http://127.0.0.1:{radio.port}")

    form = await Dialog.configure(rig, "audio_source", "audio_file", {"File": "song.wav"})
    assert form.result["errors"] == {"base": "refused"}
    write_song(hass.config.path("song.wav"), 1)
    assert await choose("audio_file", form.values) == ("file", "song.wav")
    assert await choose("audio_none", {}) == ("none", None)
