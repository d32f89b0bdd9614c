"""Keyboards and the OpenRGB SDK."""

from collections.abc import Callable

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.openrgb.client import encode_frame
from hypercolor_engine.devices.drivers.qmk import openrgb, vial
from hypercolor_engine.devices.drivers.razer.models import razer_models
from hypercolor_engine.devices.drivers.razer.protocol import Encoder

_MOST_QMK_LEDS = 255


def _razer(leds: int) -> tuple[int, Callable[[], object]]:
    model = min(razer_models(), key=lambda each: abs(each.form.hardware.shape.led_count - leds))
    encoder = Encoder(model.dialect, model.transactions[0], model.rows, model.form.cells)
    frame = noise(model.form.hardware.shape.led_count)
    return len(frame) // 3, lambda: encoder.encode(frame)


def _vial(leds: int) -> tuple[int, Callable[[], object]]:
    encoder, frame = vial.Encoder(200), noise(min(leds, _MOST_QMK_LEDS))
    return len(frame) // 3, lambda: encoder.encode(frame)


def _qmk_openrgb(leds: int) -> tuple[int, Callable[[], object]]:
    frame = noise(min(leds, _MOST_QMK_LEDS))
    return len(frame) // 3, lambda: openrgb.encode(frame, 0x0E)


def _openrgb(leds: int) -> tuple[int, Callable[[], object]]:
    frame = noise(leds)
    return leds, lambda: encode_frame(0, frame)


CASES: dict[str, Case] = {
    "razer": _razer,
    "vialrgb": _vial,
    "qmk_openrgb": _qmk_openrgb,
    "openrgb": _openrgb,
}
