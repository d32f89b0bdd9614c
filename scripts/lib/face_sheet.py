"""Draws every built-in face on three shapes of display."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from hypercolor_engine.effects.face import Face
from hypercolor_engine.effects.faces.samples import sample_controls, sample_subjects
from hypercolor_engine.effects.registry import built_in, scan
from hypercolor_engine.effects.samples import sample_senses
from hypercolor_engine.model import showing
from hypercolor_engine.model.devices import Device, Hardware, Screen
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.selectors import by_name
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.model.state import State
from hypercolor_engine.model.subjects import Subject
from hypercolor_engine.render.displays import Display
from hypercolor_engine.render.planner import Planner
from scripts.lib.reference import ROOT

ROUND, PORTRAIT, STRIP = Screen(480, 480, True), Screen(320, 480), Screen(960, 160)
_GAP, _COLUMNS = 30, 2
_CELL = (960 + 2 * _GAP, 640 + 3 * _GAP)
_PLACES = {ROUND: (_GAP + 40, _GAP), PORTRAIT: (_GAP + 600, _GAP), STRIP: (_GAP, 480 + 2 * _GAP)}


def draw_face(face: Face, screen: Screen, *, with_data: bool) -> Image.Image:
    """Return a face over an aurora."""
    device = Device("virtual_display", {}, Hardware(screen=screen))
    state = showing.set_primary(State().with_devices(device), Layer(EffectSource("borealis")))
    output = Planner(state, scan(ROOT / "none"), 0).plan().outputs[device.id]
    controls = sample_controls(face.id) if with_data else {}
    subjects: Mapping[str, Subject] = sample_subjects() if with_data else {}
    senses = sample_senses(4.1) if with_data else NOTHING
    display = Display(
        output._replace(face=(face, controls)), screen, lambda _: senses, lambda: subjects
    )
    picture, _, fault = display.draw(5)
    display.close()
    if fault:
        raise SystemExit(f"{face.name}: {fault}")
    return picture


def face_sheet(*, with_data: bool = True) -> Image.Image:
    """Return the contact sheet, at the displays' own sizes."""
    faces = sorted((each for each in built_in() if isinstance(each, Face)), key=by_name)
    rows = -(-len(faces) // _COLUMNS)
    sheet = Image.new("RGB", (_CELL[0] * _COLUMNS, _CELL[1] * rows), "#2a2a30")
    disc = Image.new("L", (ROUND.width, ROUND.height))
    ImageDraw.Draw(disc).ellipse((0, 0, ROUND.width - 1, ROUND.height - 1), 255)
    for index, face in enumerate(faces):
        left, top = index % _COLUMNS * _CELL[0], index // _COLUMNS * _CELL[1]
        for screen, (x, y) in _PLACES.items():
            picture = draw_face(face, screen, with_data=with_data)
            sheet.paste(picture, (left + x, top + y), disc if screen.circular else None)
    return sheet
