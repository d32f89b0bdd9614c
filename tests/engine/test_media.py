"""Pictures, videos and streams, through a real engine and ffmpeg, to DDP sinks."""

import json
import math
import subprocess
import time
from itertools import groupby

import numpy as np
import psutil
import pytest
from PIL import Image

from tests.engine.helpers import BLACK, BLUE, GREEN, RED, blamed, mcp_client, preview, refusal
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.pictures import add_asset, animation, bands, encoded, saved
from tests.support.processes import children
from tests.support.streams import KEY, PASSWORD, WebCamera
from tests.support.uploads import upload
from tests.support.waiting import wait_until

WHITE, PATIENCE_S = (255, 255, 255), 20
NAMES = {BLACK: ".", RED: "r", GREEN: "g", BLUE: "b", WHITE: "w"}
ZONE = {"zone": "Primary"}


def place(engine, name, x, y, width, height):
    placement = {"position": {"x": x, "y": y}, "size": {"x": width, "y": height}}
    engine.call("update_device", device=name, placement=placement)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with EngineProcess(tmp_path_factory.mktemp("media") / "data") as engine, DdpSink() as strip:
        config = {"host": strip.host, "port": strip.port, "led_count": 8}
        engine.call("add_device", driver="ddp", name="Strip", config=config)
        place(engine, "Strip", 0.5, 0.5, 1, 0.05)
        engine.call("set_flash_limit", enabled=False)
        engine.strip = strip
        yield engine
    assert "Traceback" not in engine.log


@pytest.fixture
def rig(shared):
    yield shared
    shared.call("turn_on_scene", name="Default", transition_s=0)
    shared.call("clear_zone", **ZONE)
    for asset in shared.call("list_assets")["assets"]:
        shared.call("delete_asset", asset=asset["id"], force=True)
    shared.strip.wait_for_color(BLACK)


def letters(pixels):
    near = [[n for c, n in NAMES.items() if math.dist(c, pixel) < 40] or "?" for pixel in pixels]
    return "".join(each[0] for each in near)


def shows(sink, expected):
    sink.wait_for(lambda pixels: letters(pixels) == expected, PATIENCE_S)


def plays(sink, expected):
    """Wait until the first LED has shown these colours in turn."""
    start = len(sink.frames)

    def seen():
        return "".join(key for key, _ in groupby(letters(f[:1]) for f in sink.frames[start:]))

    wait_until(lambda: expected in seen(), PATIENCE_S, seen)


def troubles(engine):
    checks = engine.call("diagnose")["checks"]
    return {each["name"]: each["detail"] for each in checks if each["name"].startswith("media:")}


def test_a_picture_is_placed_by_its_transform_and_keeps_its_proportions(rig):
    add_asset(rig, "Flag", saved(bands(RED, BLUE, size=(200, 300))))
    rig.call("add_layer", **ZONE, color="#00ff00")
    layer = rig.call("add_layer", **ZONE, asset="flag", name="Flag")["layer"]
    assert layer["source"]["type"] == "media"
    shows(rig.strip, "rrrrbbbb")
    for transform, expected in (
        ({"fit": "contain"}, "ggrrbbgg"),
        ({"rotation": math.pi}, "ggbbrrgg"),
        ({"rotation": 0, "anchor": {"x": 0.25, "y": 0.5}}, "rrbbgggg"),
        ({"fit": "tile"}, "rrbbrrbb"),
        ({"fit": "mirror"}, "rrbbbbrr"),
        ({"fit": "stretch", "scale": [0.25, 1]}, "grbggggg"),
    ):
        rig.call("update_layer", **ZONE, layer="Flag", transform=transform)
        shows(rig.strip, expected)

    # A still picture is a still look, which is only kept alive.
    before = len(rig.strip.frames)
    time.sleep(0.6)
    assert len(rig.strip.frames) - before <= 3


def test_alpha_lets_the_layers_below_through(rig, tmp_path):
    picture = bands((*RED, 255), (*RED, 128), (*RED, 0), (*BLUE, 255))
    vp9 = ("-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-lossless", "1")
    rig.call("add_layer", **ZONE, color="#00ff00")
    for content in (saved(picture), encoded(tmp_path / "a.webm", [picture] * 2, 10, *vp9)):
        rig.call("add_layer", **ZONE, asset=add_asset(rig, "Veil", content)["id"], name="Veil")
        shows(rig.strip, "rr??ggbb")
        assert rig.strip.pixels[2] == pytest.approx((56, 56, 0), abs=4)
        rig.call("remove_layer", **ZONE, layer="Veil")
        shows(rig.strip, "g" * 8)


def test_a_matrix_and_a_display_show_all_of_their_own_picture(rig):
    art = np.random.default_rng(2).choice([0, 255], (4, 16, 3)).astype(np.uint8)
    add_asset(rig, "Art", saved(Image.fromarray(art)))
    add_asset(rig, "Wide", saved(bands(RED, GREEN, BLUE, size=(600, 200))))
    rig.call(
        "add_device", driver="virtual_display", name="LCD", config={"width": 90, "height": 150}
    )
    with DdpSink() as matrix:
        config = {"host": matrix.host, "port": matrix.port, "led_count": 64, "rows": 4}
        rig.call("add_device", driver="ddp", name="Matrix", config=config)
        rig.call("show_asset", asset="Art", devices=["Matrix"])
        expected = list(map(tuple, art.reshape(-1, 3).tolist()))
        matrix.wait_for(lambda pixels: pixels == expected)
        assert set(rig.strip.pixels) == {BLACK}

        # Home Assistant's scenes bring it back by the name that the light reports.
        devices = rig.call("get_lights")["devices"].values()
        name = next(each["light"]["effect"] for each in devices if each["name"] == "Matrix")
        rig.call("set_light", device="Matrix", color="red")
        matrix.wait_for_color(RED)
        rig.call("set_light", device="Matrix", effect=name)
        matrix.wait_for(lambda pixels: pixels == expected)

    rig.call("show_asset", asset="Wide", fit="contain")
    image = preview(rig, device="LCD")
    assert letters(image.getpixel((x, 75)) for x in (1, 27, 33, 57, 63, 88)) == "rrggbb"
    assert letters(image.getpixel((45, y)) for y in (58, 62, 88, 92)) == ".gg."
    for device in ("LCD", "Matrix"):
        rig.call("remove_device", device=device)


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "video"])
def test_a_clip_follows_its_playback(rig, tmp_path, kind):
    colors = [RED, GREEN, BLUE]
    if kind == "video":
        content = encoded(tmp_path / "a.mp4", [bands(c) for c in colors for _ in range(10)])
    else:
        content = animation(colors, 1000, kind)
    assert add_asset(rig, "Clip", content)["duration_s"] == pytest.approx(3)
    still = {"auto_play": False, "start_offset_secs": 1.5}
    rig.call("add_layer", **ZONE, asset="Clip", name="Clip", playback=still)
    shows(rig.strip, "g" * 8)
    wait_until(lambda: not children(rig))

    def play(**playback):
        rig.call("update_layer", **ZONE, layer="Clip", playback=playback)

    play(auto_play=True, speed=6)
    plays(rig.strip, "rgbrg")
    play(loop_mode="ping_pong")
    plays(rig.strip, "bgrg")
    play(loop_mode="none")
    shows(rig.strip, "b" * 8)
    assert {letters(frame) for frame in rig.strip.next_frames(15)} == {"b" * 8}
    wait_until(lambda: not children(rig))


def test_leds_and_a_display_share_one_decoder(rig, tmp_path):
    config = {"width": 480, "height": 480}
    rig.call("add_device", driver="virtual_display", name="LCD", config=config)
    frames = [bands(RED, BLUE, size=(320, 180))] * 200
    add_asset(rig, "Film", encoded(tmp_path / "a.mp4", frames))
    for where in ({}, {"devices": ["LCD"]}):
        rig.call("show_asset", asset="Film", **where)
        shows(rig.strip, "rrrrbbbb")
        assert letters([preview(rig, device="LCD").getpixel((9, 9))]) == "r"
        wait_until(lambda: len(children(rig)) == 1)
        decoders = children(rig)
        rig.strip.next_frames(20)
        assert children(rig) == decoders
    rig.call("remove_device", device="LCD")


def test_a_moving_checkerboard_does_not_sparkle(rig, tmp_path):
    y, x = np.indices((480, 640))
    boards = (((x + step) // 3 + (y + step // 2) // 3) % 2 * 255 for step in range(12))
    frames = [Image.fromarray(each.astype(np.uint8)).convert("RGB") for each in boards]
    gif = saved(frames[0], "GIF", save_all=True, append_images=frames[1:], duration=30)
    for content in (gif, encoded(tmp_path / "a.mp4", frames, 30)):
        rig.call("show_asset", asset=add_asset(rig, "Board", content)["id"])
        rig.strip.next_frames(3)
        levels = np.array(rig.strip.next_frames(30))
        assert levels.min() > 50
        assert np.ptp(levels) <= 4


def test_a_phone_video_stands_upright(rig, tmp_path):
    lying = bands(RED, BLUE, size=(90, 160)).transpose(Image.Transpose.ROTATE_270)
    encoded(tmp_path / "a.mp4", [lying] * 2)
    # A phone writes the turn into the track's matrix.
    level, turned = (np.array(m, ">i4").tobytes() for m in MATRICES)
    head, _, tail = (tmp_path / "a.mp4").read_bytes().rpartition(level)
    asset = add_asset(rig, "Phone", head + turned + tail)
    assert (asset["width"], asset["height"], asset["mime_type"]) == (90, 160, "video/mp4")
    rig.call("show_asset", asset="Phone")
    shows(rig.strip, "rrrrbbbb")


MATRICES = (
    [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30],
    [0, -1 << 16, 0, 1 << 16, 0, 0, 0, 0, 1 << 30],
)


def test_a_lost_asset_is_named_and_the_scene_goes_on(rig):
    asset = add_asset(rig, "Photo", saved(bands(RED)))
    file = rig.data_dir / "media" / asset["id"]
    content = file.read_bytes()
    file.unlink()
    rig.call("add_layer", **ZONE, color="#00ff00")
    rig.call("add_layer", **ZONE, asset="Photo", blend="replace")
    assert "missing" in wait_until(lambda: troubles(rig))["media:Photo"]
    shows(rig.strip, "g" * 8)
    file.write_bytes(content[:60])
    wait_until(lambda: "damaged" in troubles(rig)["media:Photo"])
    file.write_bytes(content)
    shows(rig.strip, "r" * 8)
    assert not troubles(rig)

    assert "Default" in refusal(rig, "delete_asset", asset="Photo")["message"]
    rig.call("delete_asset", asset="Photo", force=True)
    shows(rig.strip, "g" * 8)
    assert "deleted" in troubles(rig)[f"media:{asset['id']}"]


async def test_a_scene_past_the_limits_is_not_activated(rig, tmp_path):
    content = encoded(tmp_path / "a.mp4", [bands(RED)] * 2)
    first, second = (add_asset(rig, name, content)["id"] for name in ("One", "Two"))
    rig.call("set_media_limits", max_video_producers=2)
    for asset in (first, first, second):
        rig.call("add_layer", **ZONE, asset=asset)
    rig.call("save_scene", name="Cinema")
    assert refusal(rig, "set_media_limits", max_video_producers=1)["code"] == -32000
    rig.call("set_color", color="blue")
    rig.call("set_media_limits", max_video_producers=1)

    async with mcp_client(rig) as client:
        error = (await client.call_tool("activate_scene", {"name": "Cinema"})).structured_content
    (zone,) = rig.call("get_scene", scene="Cinema")["zones"]
    assert error["code"] == -32000
    assert error["details"] == {
        "caps": {"video": 1, "livestream": 1},
        "counts": {"video": 2, "livestream": 0},
        "layers": {
            "video": [
                {"zone_id": zone["id"], "zone_name": "Primary", "mime_type": "video/mp4"}
                | {"layer_id": each["id"], "layer_name": None}
                | {"asset_id": each["source"]["asset_id"]}
                for each in zone["layers"]
            ],
            "livestream": [],
        },
    }
    assert rig.call("get_scene")["is_default"]

    rig.call("add_layer", **ZONE, asset=first)
    assert refusal(rig, "add_layer", **ZONE, asset=second)["code"] == -32000
    rig.call("add_layer", **ZONE, asset=second, enabled=False)
    rig.call("set_media_limits", max_video_producers=2)


def test_a_stream_reconnects_and_keeps_its_password(engine, desk):
    with WebCamera(RED) as camera:
        said = [refusal(engine, "add_stream", name="Door", url=camera.url.replace("me:", "you:"))]
        assert "401" in said[0]["message"]
        said.append(refusal(engine, "add_stream", name="Door", url=f"file:///{PASSWORD}"))
        said.append(engine.call("add_stream", name="Door", url=camera.url))
        assert said[-1]["asset"]["origin"] == camera.origin
        wait_until(lambda: not camera.viewers)

        engine.call("show_asset", asset="Door")
        shows(desk, "r" * 12)
        said += [child.cmdline() for child in children(engine)]
        camera.is_up = False
        said.append(wait_until(lambda: troubles(engine), PATIENCE_S))
        shows(desk, "." * 12)
        camera.color, camera.is_up = BLUE, True
        shows(desk, "b" * 12)

        engine.call("set_output_power", state="paused")
        wait_until(lambda: not camera.viewers and not children(engine))
        engine.call("set_output_power", state="running")
        wait_until(lambda: camera.viewers, PATIENCE_S)
        said += map(engine.call, ("get_scene", "get_status", "list_assets", "get_lights"))
        (child,) = children(engine)
        engine.kill()
        wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
        engine.start()
    text = json.dumps(said) + engine.log
    assert PASSWORD not in text
    assert KEY not in text


def test_a_playlist_reaches_neither_the_disk_nor_the_network(rig, tmp_path):
    segment = encoded(tmp_path / "own.ts", [bands(GREEN)] * 10)

    def playlist(entry):
        return f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{entry}\n#EXT-X-ENDLIST\n".encode()

    with WebCamera(RED) as server:
        server.files = {"/a.ts": segment, "/good.m3u8": playlist("a.ts")}
        server.files["/bad.m3u8"] = playlist(f"file:{tmp_path}/own.ts")
        for head in (b"", b"\0\0\0\0ftypisom", b"\x1a\x45\xdf\xa3"):
            upload_id = upload(rig, head + playlist(f"{server.origin}/a.ts"))
            assert blamed(rig, "add_asset", name="List", upload_id=upload_id) == "upload_id"
        assert not server.asked
        assert blamed(rig, "add_stream", name="Bad", url=f"{server.origin}/bad.m3u8") == "url"
        rig.call("add_stream", name="Good", url=f"{server.origin}/good.m3u8")
        rig.call("show_alert", asset="Good", id="door")
        shows(rig.strip, "g" * 8)
        rig.call("clear_alert")


def test_a_web_layer_hides_its_password_and_the_screen_needs_consent(rig):
    assert refusal(rig, "add_layer", **ZONE, screen_region={})["code"] == -32000
    assert blamed(rig, "set_web_layer", **ZONE, url="file:///") == "url"
    with WebCamera(RED) as server:
        page = {"url": server.url, "viewport": {"x": 0.5}, "enabled": False, "name": "Page"}
        rig.call("set_web_layer", **ZONE, **page)
    assert rig.call("set_web_layer", **ZONE, layer="Page", render="snapshot")["layer"][
        "source"
    ] == {
        "type": "web_viewport",
        "url": server.origin,
        "viewport": {"x": 0.5, "y": 0, "width": 0.5, "height": 1},
        "render": "snapshot",
    }
    roles = {each["name"]: each["role"] for each in rig.call("list_commands")["commands"]}
    assert {roles[name] for name in ("set_web_layer", "add_stream", "feed_camera")} == {"admin"}


def test_the_command_line_adds_shows_and_deletes(rig, tmp_path):
    def run(*words):
        command = [*rig.command[:4], "--data-dir", rig.data_dir, "media", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    noise = np.random.default_rng(0).integers(0, 9, (700, 700, 3), np.uint8)
    Image.fromarray(noise | np.array(BLUE, np.uint8)).save(file := tmp_path / "Deep sea.bmp")
    assert run("add", file) == "Added the image Deep sea.\n"
    assert run("show", "deep", "--device", "Strip") == "Showing Deep sea.\n"
    shows(rig.strip, "b" * 8)
    assert "700x700" in run()
    assert run("delete", "deep", "--force") == "Deleted Deep sea.\n"


def test_a_large_video_plays_from_a_light_copy_in_its_own_colours(rig, tmp_path):
    hd = ("-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p")
    content = encoded(tmp_path / "a.mp4", [bands(RED, GREEN, size=(1280, 720))] * 3, 10, *hd)
    asset = add_asset(rig, "Large", content)
    wait_until(lambda: not rig.call("list_assets")["assets"][0]["preparing"], 120)
    (rig.data_dir / "media" / asset["id"]).write_bytes(b"not what is decoded")
    rig.call("show_asset", asset="Large")
    shows(rig.strip, "rrrrgggg")
    assert rig.strip.pixels[0] + rig.strip.pixels[7] == pytest.approx(RED + GREEN, abs=8)
    rig.call("delete_asset", asset="Large", force=True)
    assert not list((rig.data_dir / "media").iterdir())
