"""What a page is told, in the words and units that existing pages expect."""

import math
import threading
from typing import Self

import numpy as np

from ...color.spaces import Floats
from ...model.devices import Screen
from ...model.errors import Json
from ...model.media import Asset
from ...model.senses import without_presses
from ...model.sound import PITCH_CLASSES, SILENCE, Sound
from ...waiting import Flag
from ..definition import Frame
from .page import Page

_FACTS_EVERY_S = 1.0
_MOST_TURNS = 4
_FLOOR_DB = -100.0
_SHORT_ROWS = 6
_SCREEN_CELLS, _SCREEN_IMAGE = (28, 20), (160, 100)
_NO_SCREEN = np.zeros((1, 1, 3), np.float32)


class Feed:
    """Tells one loaded page what has changed. A thread reads the facts, which may be slow."""

    def __init__(self, page: Page, controls: Json) -> None:
        self._page = page
        self._urls: dict[Asset, str] = {}
        self._controls = self._with_assets(controls)
        self._closed = Flag()
        self._facts = self._read_facts()
        self._told_facts = self._facts
        self._last: Frame | None = None
        self._size = (0, 0)

    def __enter__(self) -> Self:
        if self._page.wants - {"audio", "screen"}:
            threading.Thread(target=self._poll, name="page facts", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()

    def setup(self, size: tuple[int, int], panel: Screen | None, fps: int) -> Json:
        """Return what the page knows before its scripts run."""
        self._size = size
        return {
            "width": size[0],
            "height": size[1],
            "display": panel and _display(panel, fps),
            "controls": self._controls,
            "facts": self._facts,
            "sound": _audio(SILENCE),
        }

    def frame(self, now: Frame, controls: Json) -> Json:
        page, last, facts = self._page, self._last or Frame(now.time), self._facts
        controls = self._with_assets(controls)
        told: Json = {"time": now.time, "turns": 1}
        if page.counts_frames:
            told["turns"] = min(max(round((now.time - last.time) * 60), 1), _MOST_TURNS)
        if controls != self._controls:
            told["controls"] = _news(controls, self._controls)
        if facts is not self._told_facts:
            told["facts"] = _news(facts, self._told_facts)
        if "audio" in page.wants and now.sound is not last.sound:
            told["sound"] = _audio(now.sound)
        if "screen" in page.wants and now.screen is not last.screen:
            told["screen"] = _zone(_NO_SCREEN if now.screen is None else now.screen)
        if triggers := without_presses(now.triggers):
            known, (width, height) = {t.number for t in without_presses(last.triggers)}, self._size
            fresh = (each for each in triggers if each.number not in known and each.age < 1)
            told["taps"] = [(each.x * width, each.y * height) for each in fresh]
        self._last, self._controls, self._told_facts = now, controls, facts
        return told

    def _with_assets(self, controls: Json) -> Json:
        """A control whose asset is gone is empty. A page's own default may be a `data:` URL."""
        facts, known, self._urls, given = self._page.facts, self._urls, {}, {}
        for key in self._page.asset_controls:
            if asset := facts.asset(controls[key]):
                url = known[asset] if asset in known else facts.data_url(asset)
                given[key] = self._urls[asset] = url
            elif not controls[key].startswith("data:"):
                given[key] = ""
        return controls | given

    def _read_facts(self) -> Json:
        named = [self._controls[key] for key in self._page.sensor_controls]
        return self._page.facts.members(self._page.wants, named)

    def _poll(self) -> None:
        while not self._closed.wait(_FACTS_EVERY_S):
            self._facts = self._read_facts()


def _news(now: Json, before: Json) -> Json:
    return {key: value for key, value in now.items() if value != before.get(key)}


def _audio(sound: Sound) -> Json:
    """Return `engine.audio`. The arrays travel together, as bytes."""
    level, spectrum, chroma = sound.overall, sound.spectrum, sound.chroma
    decibels = max(20 * math.log10(level), _FLOOR_DB) if level > 0 else _FLOOR_DB
    short = sound.level_history[:_SHORT_ROWS].mean(axis=0).tolist()
    long = float(sound.level_history[:, 0].mean())
    note, total = int(chroma.argmax()), float(spectrum.sum()) or 1.0
    places = np.linspace(0, 1, len(spectrum))
    centre = float(spectrum @ places) / total
    flux = (sound.level_history[0] - sound.level_history[3]).clip(0, 1).tolist()
    bands = np.concatenate([spectrum, sound.mel, chroma]).clip(0, 1) * 255
    return {
        "bands": bands.astype(np.uint8).tobytes(),
        "level": decibels,
        "levelRaw": decibels,
        "levelLinear": level,
        "levelShort": short[0],
        "levelLong": long,
        "rms": level,
        "peak": sound.peak,
        "bass": sound.bass,
        "mid": sound.mid,
        "treble": sound.treble,
        "bassEnv": short[1],
        "midEnv": short[2],
        "trebleEnv": short[3],
        "momentum": short[0] - long,
        "swell": max(sound.beat_pulse, sound.onset_pulse),
        "density": float(spectrum.mean()) / (float(spectrum.max()) or 1.0),
        "brightness": centre,
        "spread": math.sqrt(float(spectrum @ (places - centre) ** 2) / total),
        "spectralFlux": flux[0],
        "spectralFluxBands": flux[1:],
        "beat": sound.beat,
        "beatPulse": sound.beat_pulse,
        "beatPhase": sound.beat_phase,
        "beatConfidence": sound.beat_confidence,
        "confidence": sound.beat_confidence,
        "bpm": sound.bpm or 0,
        "tempo": sound.bpm or 120,
        "onset": sound.onset_pulse > 0.7,
        "onsetPulse": sound.onset_pulse,
        "dominantPitch": note,
        "dominantPitchConfidence": float(chroma[note] - chroma.mean()),
        # Round the circle of fifths, and major against minor third.
        "harmonicHue": note * 7 % PITCH_CLASSES * 30,
        "chordMood": float(chroma[(note + 4) % PITCH_CLASSES] - chroma[(note + 3) % PITCH_CLASSES]),
        # The analysis is in mono.
        "width": 0.5,
    }


def _zone(raster: Floats) -> Json:
    """Return `engine.zone`: hue in degrees, and saturation and lightness in percent."""
    from PIL import Image

    image = Image.fromarray((raster.clip(0, 1) * 255).round().astype(np.uint8))
    cells = image.resize(_SCREEN_CELLS, Image.Resampling.BOX)
    hue, saturation, value = (np.asarray(cells.convert("HSV")).reshape(-1, 3) / 255).T
    lightness = value * (1 - saturation / 2)
    saturation = (value - lightness) / np.minimum(lightness, 1 - lightness).clip(1e-6)
    return {
        "hue": (hue * 360).round().tolist(),
        "saturation": (saturation * 100).round().tolist(),
        "lightness": (lightness * 100).round().tolist(),
        "image": image.resize(_SCREEN_IMAGE).convert("RGBA").tobytes(),
    }


def _display(panel: Screen, fps: int) -> Json:
    """Return `hypercolor.display`."""
    width, height = panel.width, panel.height
    safe = [int(min(width, height) / math.sqrt(2))] * 2 if panel.circular else [width, height]
    return {
        "apiVersion": 1,
        "width": width,
        "height": height,
        "circular": panel.circular,
        "shape": panel.shape,
        "class": {"round": "pump-lcd", "square": "panel"}.get(panel.shape, "strip"),
        "safeArea": {
            "x": (width - safe[0]) // 2,
            "y": (height - safe[1]) // 2,
            "width": safe[0],
            "height": safe[1],
        },
        "targetFps": fps,
        "pixelFormat": "rgb",
    }
