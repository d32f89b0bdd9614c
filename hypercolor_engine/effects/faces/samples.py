"""Made-up subjects, so that a face can be previewed before it has any."""

import io
from datetime import datetime, timedelta
from functools import cache

from ...model.controls import ControlValue, Values
from ...model.subjects import Subject, asset_name

_PICTURE_SIZE = 640
_OUTLOOK = [("sunny", 21, 12), ("rainy", 16, 11), ("lightning-rainy", 18, 13), ("cloudy", 17, 9)]
_ENTITIES = {
    "sensor.sample_room": Subject("21.5", "Living room", "°C", 21.5),
    "cover.sample_door": Subject("Open", "Garage door", attributes={"raw_state": "open"}),
    "sensor.sample_solar": Subject("3.2", "Solar power", "kW", 3.2),
    "lock.sample_door": Subject("Locked", "Front door"),
}
_CONTROLS = {
    "tiles-face": {f"entity_{number}": name for number, name in enumerate(_ENTITIES, 1)},
    "photo-face": {"photo": "sample"},
}


def sample_controls(face_id: str) -> Values:
    """Return the choices without which a built-in face would be empty."""
    return {key: ControlValue("text", text) for key, text in _CONTROLS.get(face_id, {}).items()}


def sample_subjects() -> dict[str, Subject]:
    """Return what the built-in faces read by default, and with their sample controls."""
    today = datetime.now().astimezone()
    forecast = [
        {"datetime": str(today + timedelta(day)), "condition": sky, "temperature": high}
        | {"templow": low}
        for day, (sky, high, low) in enumerate(_OUTLOOK)
    ]
    weather = {"temperature": 19, "humidity": 58, "wind_speed": 12, "wind_speed_unit": "km/h"}
    song = {"media_title": "Last Light", "media_artist": "The Samples"}
    song_time = {"media_duration": 224, "media_position": 83}
    return _ENTITIES | {
        "cpu_load": Subject("42", "CPU load", "%", 42),
        "ram_used": Subject("63", "Memory", "%", 63),
        "cpu_temp": Subject("57", "CPU temp", "°C", 57),
        "gpu_load": Subject("91", "GPU load", "%", 91),
        "weather.*": Subject("partlycloudy", "Home", attributes=weather | {"forecast": forecast}),
        "media_player.*": Subject("playing", attributes=song | song_time, picture=_landscape()),
        asset_name("sample"): Subject("sample", picture=_landscape()),
    }


@cache
def _landscape() -> bytes:
    import numpy as np
    from PIL import Image

    y, x = np.mgrid[0 : 1 : _PICTURE_SIZE * 1j, 0 : 1 : _PICTURE_SIZE * 1j][..., None]
    sky = ((40, 30, 110), (220, 80, 130), (255, 190, 110))
    colors = np.dstack([np.interp(y[..., 0], (0, 0.36, 0.6), each) for each in np.transpose(sky)])
    sun = ((0.11 - np.hypot(x - 0.6, y - 0.46)) * _PICTURE_SIZE).clip(0, 1)
    colors += ((255, 240, 200) - colors) * sun
    for n, hill in enumerate([(150, 70, 130), (90, 45, 110), (45, 28, 78), (20, 16, 44)]):
        ridge = 0.53 + 0.1 * n + 0.04 * np.sin(x * (8 - n) + n * 2) + 0.012 * np.sin(x * 23 + n)
        colors += (hill - colors) * ((y - ridge) * _PICTURE_SIZE).clip(0, 1)
    Image.fromarray(colors.astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
