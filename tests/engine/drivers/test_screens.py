import io
import time

import numpy as np
from PIL import Image

from hypercolor_engine.devices.drivers.corsair_lcd import lcd_reports
from hypercolor_engine.devices.drivers.turing import changed_rectangles
from tests.engine.helpers import BLACK, BLUE, GREEN, RED, refusal
from tests.support.own_faces import HALF, add_faces
from tests.support.screens import FakeCorsairLcd, FakeTuring
from tests.support.waiting import wait_until

HANDED_BACK = ["03 1e 01 01", "03 1d 00 01"]
WHITE = (255, 255, 255)


def half(engine, scope="default", **controls):
    engine.call("set_display_face", device="LCD", effect_id="half", scope=scope, controls=controls)


def through_the_scopes(engine, shows):
    """`shows` waits for the colours of the upper and the lower half."""
    engine.call("set_color", color="blue")
    half(engine)
    shows(RED, BLUE)
    half(engine, "scene", ink="lime")
    half(engine, ink="white")
    shows(GREEN, BLUE)
    engine.call("create_scene", name="Other")
    engine.call("activate_scene", name="Other", transition_ms=0)
    engine.call("set_color", color="blue")
    shows(WHITE, BLUE)
    engine.call("activate_scene", name="Default", transition_ms=0)
    shows(GREEN, BLUE)
    engine.call("set_display_face", device="LCD", clear=True, scope="scene")
    shows(WHITE, BLUE)


def test_a_corsair_lcd(usb_engine, usb):
    engine, lcd = usb_engine, usb.plug(FakeCorsairLcd("1b1c:0c4e", selector=1))
    add_faces(engine, half=HALF)
    device = {"driver": "corsair_lcd", "name": "LCD", "config": {"usb_id": lcd.usb_id}}
    assert refusal(engine, "add_device", **device)["details"]["kind"] == "risk"
    assert not lcd.opened
    engine.call("add_device", **device, accept_risk=True)

    def shows(upper, lower):
        lcd.wait_for_colors((240, 100, upper), (240, 380, lower), (4, 4, BLACK))

    through_the_scopes(engine, shows)
    engine.call("set_brightness", brightness=50)
    shows((128, 128, 128), (0, 0, 128))
    engine.call("set_brightness", brightness=100)
    engine.call("show_alert", color="lime", duration_s=60)
    shows((128, 255, 128), GREEN)
    engine.call("clear_alert")
    engine.call("update_device", device="LCD", config={"rotation": "90"})
    lcd.wait_for_colors((380, 240, WHITE), (100, 240, BLUE))

    lcd.features.clear()
    engine.stop()
    assert lcd.features == HANDED_BACK
    lcd.jpegs.clear()
    engine.start()
    lcd.wait_for_colors((380, 240, WHITE), (100, 240, BLUE))

    usb.unplug(lcd)
    again = usb.plug(FakeCorsairLcd("1b1c:0c4e", selector=1))
    again.wait_for_colors((380, 240, WHITE))
    engine.call("set_output_power", state="paused")
    engine.stop()
    assert (again.picture.max(), again.features) == (0, [])


def test_a_jpeg_that_fills_its_last_chunk_still_shows():
    Image.new("RGB", (480, 480), "red").save(file := io.BytesIO(), "JPEG")
    lcd, jpeg = FakeCorsairLcd(), file.getvalue().ljust(1016 * 6, b"\0")
    for report in lcd_reports(jpeg, 0):
        lcd.on_write(report)
    assert lcd.jpegs == [jpeg]


def test_a_turing_screen(engine):
    add_faces(engine, half=HALF)
    with FakeTuring() as panel:
        config = {"path": panel.path, "orientation": "landscape", "backlight": 20}
        engine.call("add_device", driver="turing", name="LCD", config=config)

        def shows(upper, lower):
            spots = [(x, y, color) for y, color in ((159, upper), (319, lower)) for x in (0, 479)]
            panel.wait_for_colors(*spots)

        through_the_scopes(engine, shows)
        assert (panel.orientation, panel.backlight, panel.is_on) == (102, 204, True)

        before = panel.pixels_drawn
        half(engine, ink="white", dot="red")
        panel.wait_for_colors((100, 250, RED), (119, 269, RED), (120, 270, BLUE))
        time.sleep(0.2)
        assert panel.pixels_drawn - before == 20 * 20

        engine.call("set_output_power", state="paused")
        wait_until(lambda: not panel.is_on)
        engine.call("set_output_power", state="running")
        wait_until(lambda: panel.is_on)
        engine.stop()
        wait_until(lambda: not panel.is_on)


def test_a_turing_screen_that_is_replugged_gets_its_still_picture_again(engine, tmp_path):
    path = tmp_path / "screen"
    engine.call("set_color", color="blue")
    with FakeTuring(path) as panel:
        engine.call("add_device", driver="turing", config={"path": str(path)})
        panel.wait_for_colors((319, 479, BLUE))
    with FakeTuring(path) as panel:
        panel.wait_for_colors((0, 0, BLUE))
        engine.stop()


def test_rectangles_cover_every_change_and_little_else():
    is_changed = np.zeros((100, 200), bool)
    is_changed[10:40, 5:9] = is_changed[12, 150] = is_changed[99, 199] = True
    covered = np.zeros_like(is_changed)
    for left, top, right, bottom in changed_rectangles(is_changed):
        covered[top : bottom + 1, left : right + 1] = True
    assert (covered == is_changed).all()
