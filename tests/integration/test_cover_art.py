import asyncio
import io

import pytest
from homeassistant.components.media_player import DATA_COMPONENT, MediaPlayerEntity
from homeassistant.setup import async_setup_component
from PIL import Image

from custom_components.hypercolor import cover_art
from tests.integration.dialog import Dialog
from tests.integration.rig import until

RED, GREEN, BLUE = range(3)


class Speaker(MediaPlayerEntity):
    _attr_name = "Speaker"
    _attr_state = "playing"
    _attr_should_poll = False
    fetches = 0

    def play(self, picture):
        self._picture = picture
        self._attr_media_image_hash = picture and str(hash(picture))
        self.async_write_ha_state()

    async def async_get_media_image(self):
        self.fetches += 1
        if isinstance(self._picture, Exception):
            raise self._picture
        return self._picture, "image/jpeg"


def cover(color, side=300):
    Image.new("RGB", (side, side), color).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture
async def speaker(hass, rig, monkeypatch):
    monkeypatch.setattr(cover_art, "SETTLE_S", 0.01)
    assert await async_setup_component(hass, "media_player", {})
    await hass.data[DATA_COMPONENT].async_add_entities([player := Speaker()])
    await choose(rig, player.entity_id)
    return player


async def choose(rig, player):
    form = await Dialog.configure(rig, "audio_source", "audio_cover", {"Media player": player})
    assert form.type == "create_entry"


async def use_the_palette(rig):
    await rig.engine("set_effect", query="lounge", controls={"palette": "Cover Art"})


def is_all(sink, channel):
    return all(pixel[channel] > 2 * (sum(pixel) - pixel[channel]) for pixel in sink.pixels)


async def test_the_palette_follows_the_player_only_while_it_is_used(rig, desk, speaker):
    await rig.engine("set_effect", query="lounge", controls={"palette": "Ocean"})
    speaker.play(cover("#10c010", 3000))
    await asyncio.sleep(0.2)
    assert speaker.fetches == 0
    await use_the_palette(rig)
    await until(lambda: is_all(desk, GREEN))

    speaker._attr_media_title = "The next song of the album"
    speaker.async_write_ha_state()
    await asyncio.sleep(0.1)
    assert speaker.fetches == 1

    await rig.stop()
    await rig.start()
    await until(lambda: speaker.fetches == 2)
    speaker.play(cover("#c01010"))
    await until(lambda: is_all(desk, RED))
    await rig.crash()
    await until(lambda: speaker.fetches == 4)

    form = await Dialog.configure(rig, "audio_source", "audio_cover")
    assert form.values == {"Media player": "media_player.speaker"}


async def test_a_bad_picture_keeps_the_colours_and_is_logged_once(rig, desk, speaker, caplog):
    speaker.play(cover("#10c010"))
    await use_the_palette(rig)
    await until(lambda: is_all(desk, GREEN))
    for picture in (RuntimeError("token=hunter2"), b"<html>", cover("red")[:400], None):
        speaker.play(picture)
        await asyncio.sleep(0.1)
    await until(lambda: speaker.fetches >= 3)
    assert is_all(desk, GREEN)
    assert caplog.text.count("cover art of media_player.speaker cannot be read") == 1
    assert "hunter2" not in caplog.text

    await choose(rig, None)
    await until(lambda: not is_all(desk, GREEN))
