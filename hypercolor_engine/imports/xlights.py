"""An xLights model (.xmodel), or the models of a whole show (xlights_rgbeffects.xml)."""

import re
from xml.etree import ElementTree

from ..model.state import MAX_DEVICES, MAX_LEDS
from .bundle import Bundle, Hints, Names, Outline, Part, UnreadableError, counted
from .xlights_models import Model, positions

_MOST_TAGS = 500_000
# More would make a prop hard to move as one.
_MOST_PARTS = 16
_NODES = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")
_START = re.compile(r"([!>@])(.+):([0-9]{1,9})")


def read(text: str, hints: Hints) -> Bundle:
    """Read each model that has a known geometry, and name the others."""
    root = _parse(text)
    elements = [root] if root.tag.lower().endswith("model") else root.findall("models/model")
    elements = elements or (root.findall("model") if root.tag == "models" else [])
    if not elements:
        raise UnreadableError(
            "this XML has no xLights models; a show's are in xlights_rgbeffects.xml"
        )
    if len(elements) > MAX_DEVICES:
        raise UnreadableError(f"it has more than {MAX_DEVICES:,} models")
    is_show = root.tag == "xrgb"
    bundle = Bundle("xlights", "xLights show" if is_show else "xLights model", is_arranged=is_show)
    names, models, leds = Names(), {}, 0
    for element in elements:
        model = Model(element, root)
        name = names.take(model.text("name") or hints.name, hints.name)
        try:
            outline = Outline(name, positions(model) * (1, -1))
        except UnreadableError as error:
            if len(elements) == 1:
                raise
            bundle.omit("shape", name, f"{str(error)[0].upper()}{str(error)[1:]}.")
            continue
        if (leds := leds + len(outline.points)) > MAX_LEDS:
            raise UnreadableError(f"it has more than {MAX_LEDS:,} LEDs")
        outline.notes += model.notes
        _read_submodels(element.findall("subModel"), outline)
        bundle.outlines.append(outline)
        models[model.text("name")] = model, outline
    _find_controllers(models)
    if is_show:
        reason = "Only the models are read. Add the controllers under Devices."
        bundle.omit("setting", "Controllers, groups, views and effects", reason)
    return bundle


def _parse(text: str) -> ElementTree.Element:
    # Entities, which can read files or swell without end, exist only in a document type.
    if "<!DOCTYPE" in text.upper():
        raise UnreadableError("it has a DOCTYPE, so it is a web page or other XML than xLights'")
    if text.count("<") > _MOST_TAGS:
        raise UnreadableError(f"its XML has more than {_MOST_TAGS:,} tags")
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise UnreadableError(f"its XML is damaged: {error}") from None


def _read_submodels(elements: list[ElementTree.Element], outline: Outline) -> None:
    """Keep those that can be segments: one run of the wire, which no earlier one has a part of."""
    parts: list[Part] = []
    for element in elements:
        part = _part(element) if len(parts) < _MOST_PARTS else None
        fits = part and part.start >= 0 and part.stop <= len(outline.points)
        if part and fits and all(part.stop <= p.start or p.stop <= part.start for p in parts):
            parts.append(part)
    outline.parts = sorted(parts)
    if lost := len(elements) - len(parts):
        outline.notes.append(f"It comes without {counted(lost, 'submodel')}.")


def _part(element: ElementTree.Element) -> Part | None:
    """Each line lists nodes from 1, as in `1-5,9,8-6`."""
    lines = (text for key, text in element.items() if re.fullmatch("line[0-9]+", key))
    spans = []
    for text in filter(str.strip, ",".join(lines).split(",")):
        if not (match := _NODES.fullmatch(text)):
            return None
        spans.append(sorted((int(match[1]), int(match[2] or match[1]))))
    if not spans or element.get("type", "ranges") != "ranges":
        return None
    spans.sort()
    first, last = spans[0]
    for low, high in spans:
        if low > last + 1:
            return None
        last = max(last, high)
    return Part(first - 1, last, element.get("name", ""))


def _find_controllers(models: dict[str, tuple[Model, Outline]]) -> None:
    """Follow each start channel: `!controller:N`, or from the start (@) or end (>) of a model."""
    starts: dict[str, tuple[str, int]] = {}
    waiting = {
        name: match.groups()
        for name, (model, _) in models.items()
        if (match := _START.fullmatch(model.text("StartChannel")[:300]))
    }
    while ready := [name for name, (how, of, _) in waiting.items() if how == "!" or of in starts]:
        for name in ready:
            how, of, channel = waiting.pop(name)
            controller, before = (of, 0) if how == "!" else starts[of]
            if how == ">":
                before += len(models[of][1].points) * models[of][0].channels_per_led
            starts[name] = controller, before + max(int(channel) - 1, 0)
    for name, (controller, channel_offset) in starts.items():
        model, outline = models[name]
        outline.controller, outline.first = controller, channel_offset // model.channels_per_led
