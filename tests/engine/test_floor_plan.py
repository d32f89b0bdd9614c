import base64
import io

import pytest
from PIL import ExifTags, Image, ImageDraw

from hypercolor_engine.store.floor_plan import prepared
from tests.engine.helpers import refusal
from tests.support.uploads import upload


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def drawing(ground="white", ink="black"):
    image = Image.new("RGBA", (2000, 1000), ground)
    ImageDraw.Draw(image).rectangle((0, 0, 200, 1000), ink)
    return image


def test_a_photo_is_kept_upright_small_and_without_where_it_was_taken(engine):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "12 Elm Street"
    photo = saved(drawing("navy", "red").convert("RGB"), "JPEG", exif=exif, comment="12 Elm Street")
    engine.call("set_floor_plan", upload_id=upload(engine, saved(drawing())))
    engine.call("set_floor_plan", upload_id=upload(engine, photo), opacity=0.8)
    for wrong in (b"<svg/>", photo[:3000]):
        error = refusal(engine, "set_floor_plan", upload_id=upload(engine, wrong))
        assert "not a whole JPEG" in error["message"]
    engine.kill()
    engine.start()

    plan = engine.call("get_floor_plan")["floor_plan"]
    content = base64.b64decode(plan["data"])
    picture = Image.open(io.BytesIO(content))
    assert picture.size == (plan["width"], plan["height"]) == (800, 1600)
    assert picture.getpixel((400, 50))[0] > 200
    assert b"Elm" not in content
    assert not picture.getexif()
    assert (plan["opacity"], plan["inverted"]) == (0.8, False)
    assert len(list(engine.data_dir.glob("floor-plan*"))) == 1

    engine.call("remove_floor_plan")
    assert engine.call("get_floor_plan") == {"floor_plan": None}
    assert not list(engine.data_dir.glob("floor-plan*"))
    assert "no floor plan" in refusal(engine, "set_floor_plan", opacity=0.2)["message"]


@pytest.mark.parametrize(
    ("content", "is_on_paper"),
    [
        (lambda: saved(drawing((0, 0, 0, 0))), True),
        (lambda: saved(drawing((0, 0, 0, 0), "white")), False),
        (lambda: saved(drawing().convert("1"), "BMP"), True),
        (lambda: saved(drawing().convert("P"), "GIF"), True),
        (lambda: saved(drawing().convert("CMYK"), "JPEG"), True),
        (
            lambda: saved(
                drawing(ink="#222").convert("I").point(lambda v: v * 257).convert("I;16")
            ),
            True,
        ),
    ],
)
def test_lines_stand_out_however_the_plan_was_saved(tmp_path, content, is_on_paper):
    (path := tmp_path / "plan").write_bytes(content())
    result = prepared(path)
    picture = Image.open(io.BytesIO(result.content)).convert("L")
    assert abs(picture.getpixel((50, 400)) - picture.getpixel((800, 400))) > 200
    assert result.is_on_paper == is_on_paper


def test_too_many_pixels_are_refused(tmp_path):
    (path := tmp_path / "plan").write_bytes(saved(Image.new("1", (9000, 8000))))
    with pytest.raises(ValueError, match="million pixels"):
        prepared(path)
