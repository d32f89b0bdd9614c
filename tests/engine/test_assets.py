import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from hypercolor_engine.model.addresses import origin
from hypercolor_engine.store.assets import MediaError
from hypercolor_engine.store.pictures import examine, read_picture
from tests.engine.helpers import BLUE, RED, refusal
from tests.support.pictures import add_asset, bands, saved
from tests.support.uploads import upload

PICTURE = bands(RED, BLUE)


def turned(kind):
    exif = Image.Exif()
    exif[274] = 6
    return saved(PICTURE.transpose(Image.Transpose.ROTATE_90), kind, exif=exif)


def claiming(width, height):
    png = saved(PICTURE)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
CLEAR, GREY = (0, 0, 0, 0), (128, 128, 128)
PALETTE = PICTURE.quantize(2)
DEEP = Image.fromarray(np.tile(np.repeat([0x8080, 0xFFFF], 60), (90, 1)).astype(np.uint16))
FORMS = {
    **{f"turned {kind}": (turned(kind), RED, BLUE) for kind in ("JPEG", "PNG", "WEBP", "TIFF")},
    "turned AVIF": (turned("AVIF"), RED, BLUE),
    "CMYK": (saved(PICTURE.convert("CMYK"), "JPEG"), RED, BLUE),
    "progressive": (saved(PICTURE, "JPEG", progressive=True, icc_profile=SRGB), RED, BLUE),
    "damaged profile": (saved(PICTURE, icc_profile=b"none"), RED, BLUE),
    "depth map": (saved(PICTURE, "MPO", save_all=True, append_images=[bands(GREY)]), RED, BLUE),
    "BMP": (saved(PICTURE, "BMP"), RED, BLUE),
    "palette": (saved(PALETTE, transparency=PALETTE.getpixel((0, 0))), CLEAR, BLUE),
    "GIF": (saved(PALETTE, "GIF", transparency=PALETTE.getpixel((0, 0))), CLEAR, BLUE),
    "alpha with profile": (saved(bands(CLEAR, (*BLUE, 255)), icc_profile=SRGB), CLEAR, BLUE),
    "16 bits": (saved(DEEP), GREY, (255, 255, 255)),
    "1 bit": (saved(bands((0, 0, 0), (255, 255, 255)).convert("1")), (0, 0, 0), (255, 255, 255)),
}


@pytest.mark.parametrize("form", FORMS)
def test_pictures_read_as_they_are_seen(tmp_path, form):
    content, *expected = FORMS[form]
    (file := tmp_path / "picture").write_bytes(content)
    facts, image = examine(file), read_picture(file, 40).convert("RGBA")
    assert (facts.size, facts.frames, image.size) == ((120, 90), 1, (40, 30))
    for x, color in zip((5, 35), expected, strict=True):
        assert image.getpixel((x, 15)) == pytest.approx((*color, 255)[:4], abs=6)


def test_an_animation_of_too_many_pixels_is_refused_before_it_is_decoded(tmp_path):
    frames = [Image.new("L", (1, 1), n) for n in range(30)]
    gif = saved(frames[0], "GIF", save_all=True, append_images=frames[1:])
    (file := tmp_path / "bomb").write_bytes(gif[:6] + struct.pack("<HH", 4900, 4900) + gif[10:])
    with pytest.raises(MediaError, match="30 frames"):
        examine(file)


def test_assets_are_kept_renamed_and_deleted(engine):
    first = add_asset(engine, "../../token", saved(PICTURE, "JPEG"))
    second = add_asset(engine, "../../token", saved(bands(BLUE, size=(800, 400))))
    assert (first["mime_type"], first["width"], first["kind"]) == ("image/jpeg", 120, "image")
    assert second["name"] == "../../token 2"
    assert refusal(engine, "rename_asset", asset=second["id"], name="../../TOKEN")["code"] == -32000
    engine.call("rename_asset", asset=second["id"], name="Sea")
    engine.call("delete_asset", asset=first["id"])
    engine.kill()
    engine.start()

    assert [each["name"] for each in engine.call("list_assets")["assets"]] == ["Sea"]
    for size, shown in ((320, (320, 160)), (2048, (800, 400))):
        data = engine.call("get_asset_picture", asset="sea", size=size)["data"]
        image = Image.open(io.BytesIO(base64.b64decode(data)))
        assert image.size == shown
        assert image.getpixel((9, 9)) == pytest.approx(BLUE, abs=4)

    for content, cause in (
        (saved(Image.effect_noise((99, 99), 50))[:2000], "cut short"),
        (claiming(6000, 6000), "6000 by 6000"),
        (claiming(60000, 60000), "too many pixels"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (b"#EXTM3U\n#EXTINF:1,\n../token\n", "not a JPEG"),
    ):
        error = refusal(engine, "add_asset", name="Bad.png", upload_id=upload(engine, content))
        assert cause in error["message"]
    assert {file.name[:36] for file in (engine.data_dir / "media").iterdir()} == {second["id"]}
    assert not list((engine.data_dir / "uploads").iterdir())


def test_an_asset_is_not_in_use_for_having_a_palette_s_name(engine):
    add_asset(engine, "Ocean", saved(PICTURE))
    engine.call("set_effect", query="plasma", controls={"palette": "Ocean"})
    assert engine.call("delete_asset", asset="Ocean")["deleted"]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("rtsp://ann:p@ss@door:554/live?key=1", "rtsp://door:554"),
        ("rtsp://ann:p@ss/word@door/live", "rtsp://…"),
        ("rtsp://ann:123/word@door/live", "rtsp://…"),
        ("https://example.com/@ann", "https://example.com"),
    ],
)
def test_no_part_of_a_password_passes_for_the_host(url, shown):
    assert origin(url) == shown
