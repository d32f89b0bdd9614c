"""Colours as people and agents write them: hex, rgb(), hsl(), names and descriptions."""

import colorsys
import re
from collections.abc import Sequence
from functools import cache

from .spaces import Rgb

MAX_LENGTH = 200

_HEX = re.compile(r"#?[0-9a-f]{6}|#[0-9a-f]{3}")
_NUMBER = r"\s*([-+]?[0-9]*\.?[0-9]+)\s*"
_RGB = re.compile(r"rgb\s*\(\s*([0-9]+)\s*,\s*([0-9]+)\s*,\s*([0-9]+)\s*\)")
_HSL = re.compile(rf"hsl\s*\({_NUMBER}(?:deg\s*)?,{_NUMBER}%\s*,{_NUMBER}%\s*\)")
_FUNCTION = re.compile(r"(rgb|hsl)a?\s*\(")
_MOST_WORDS_IN_A_NAME = 4  # "light golden rod yellow"
_EXTRA_NAMES = {
    "amber": "#ffbf00",
    "peach": "#ffdab9",
    "rose": "#ff007f",
    "oceanblue": "#006994",
    "warmwhite": "#fff4e5",
    "coolwhite": "#f0f8ff",
    "sunsetorange": "#ff5349",
    "electricblue": "#7df9ff",
}
_DARKER = frozenset({"dark", "deep", "dim", "dusky"})
_LIGHTER = frozenset({"light", "pale", "pastel", "soft"})


def parse_color(text: str) -> Rgb:
    """Return the colour that the text names, or raise ValueError with the reason."""
    text = text.strip().lower()
    if not text or len(text) > MAX_LENGTH:
        raise ValueError(f"a colour is 1 to {MAX_LENGTH} characters, such as 'teal' or '#ff8800'")
    if _HEX.fullmatch(text):
        return _from_hex(text)
    if text.startswith("#"):
        raise ValueError(f"{text!r} is not a hex colour; write #rrggbb or #rgb")
    if _FUNCTION.match(text):
        return _from_function(text)
    return _from_words(text)


def to_bytes(color: Sequence[float]) -> list[int]:
    """Return a colour's red, green and blue from 0 to 255."""
    return [round(channel * 255) for channel in color[:3]]


def to_hex(color: Sequence[float]) -> str:
    """Return a colour as #rrggbb."""
    return f"#{bytes(to_bytes(color)).hex()}"


def _from_hex(text: str) -> Rgb:
    digits = text.removeprefix("#")
    if len(digits) == 3:
        digits = "".join(digit * 2 for digit in digits)
    return _from_bytes(bytes.fromhex(digits))


def _from_bytes(channels: Sequence[int]) -> Rgb:
    return channels[0] / 255, channels[1] / 255, channels[2] / 255


def _from_function(text: str) -> Rgb:
    if match := _RGB.fullmatch(text):
        channels = [int(group) for group in match.groups()]
        if max(channels) <= 255:
            return _from_bytes(channels)
    elif match := _HSL.fullmatch(text):
        hue, saturation, lightness = map(float, match.groups())
        if 0 <= saturation <= 100 and 0 <= lightness <= 100:
            color = colorsys.hls_to_rgb(hue % 360 / 360, lightness / 100, saturation / 100)
            return _from_bytes(to_bytes(color))
    raise ValueError(
        f"{text!r} is not valid; write rgb(r, g, b) with integers from 0 to 255, "
        "or hsl(h, s%, l%) with percentages from 0 to 100"
    )


@cache
def _names() -> dict[str, Rgb]:
    from PIL import ImageColor

    css = {name: _from_bytes(ImageColor.getrgb(name)) for name in ImageColor.colormap}
    return css | {name: _from_hex(value) for name, value in _EXTRA_NAMES.items()}


def _from_words(text: str) -> Rgb:
    words = re.findall(r"[^\W_]+", text)
    phrases = {
        "".join(words[start:end]): words[:start] + words[end:]
        for start in reversed(range(len(words)))
        for end in range(start + 1, min(start + _MOST_WORDS_IN_A_NAME, len(words)) + 1)
    }
    if known := [phrase for phrase in phrases if phrase in _names()]:
        name = max(known, key=len)
        return _shaded(_names()[name], phrases[name])
    # Only shade words may stand beside a misspelling, or any sentence would be near some colour.
    for phrase in sorted(phrases, key=len, reverse=True):
        if set(phrases[phrase]) <= _DARKER | _LIGHTER and (nearest := _nearest_name(phrase)):
            return _shaded(_names()[nearest], phrases[phrase])
    raise ValueError(f"{text!r} is not a colour; use a name, #rrggbb, rgb() or hsl()")


def _nearest_name(word: str) -> str | None:
    from rapidfuzz.distance import OSA

    distance, name = min((OSA.distance(word, name), name) for name in _names())
    return name if distance <= (1 if len(name) < 6 else 2) else None


def _shaded(color: Rgb, other_words: list[str]) -> Rgb:
    if _DARKER.intersection(other_words):
        return _from_bytes(to_bytes([channel * 0.65 for channel in color]))
    if _LIGHTER.intersection(other_words):
        return _from_bytes(to_bytes([channel * 0.7 + 0.3 for channel in color]))
    return color
