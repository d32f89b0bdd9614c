"""Replies as people read them."""

import json
from collections.abc import Iterable, Sequence

from ..model.errors import Json


def _table(rows: Iterable[Sequence[object]], *headers: str) -> str:
    from tabulate import tabulate

    style = "simple" if headers else "plain"
    return tabulate(list(rows), headers, style, disable_numparse=True)


def _hidden(reply: Json) -> str:
    return ", ".join(f"{each['name']} ({each['reason']})" for each in reply["hidden_devices"])


def changed(message: str, reply: Json) -> str:
    """Confirm a change, and say where it cannot be seen."""
    return f"{message}\nNot visible on: {_hidden(reply)}" if reply["hidden_devices"] else message


def status(reply: Json) -> str:
    """Lay out get_status."""
    counts, fps = reply["devices"], reply["fps"]
    rows = [
        ("Output", "running" if reply["running"] else "paused"),
        ("Scene", reply["scene"]["name"]),
        ("Effect", reply["effect"]["name"] if reply["effect"] else "none"),
        ("Brightness", f"{reply['brightness']}%"),
        ("Devices", f"{counts['connected']} of {counts['total']} connected"),
        ("LEDs", counts["total_leds"]),
        ("Frames", f"{fps['delivered']:g} a second, at tier {fps['target']}"),
        ("Audio", reply["inputs"]["audio"]),
        ("Version", reply["version"]),
    ]
    return changed(_table(rows), reply)


def assets(reply: Json) -> str:
    """Lay out list_assets."""
    rows = [
        (
            each["name"],
            each["kind"],
            f"{each['width']}x{each['height']}" if each["width"] else "",
            f"{each['duration_s']:.1f} s" if each["duration_s"] else "",
            each["problem"] or each["origin"] or each["entity_id"] or "",
        )
        for each in reply["assets"]
    ]
    return _table(rows, "Name", "Kind", "Size", "Length", "") if rows else "There are no assets."


def effects(reply: Json) -> str:
    """Lay out list_effects."""
    rows = [
        (each["id"], each["name"], each["category"], ", ".join(c["id"] for c in each["controls"]))
        for each in reply["effects"]
    ]
    return _table(rows, "ID", "Name", "Category", "Controls") if rows else "No effect matches."


def rescan(reply: Json) -> str:
    """Lay out rescan_effects."""
    lines = [f"{reply['total']} effects and faces."]
    lines += [
        f"{key.title()}: {', '.join(reply[key])}" for key in ("added", "removed") if reply[key]
    ]
    lines += [f"Left out {each['file']!r}: {each['reason']}" for each in reply["skipped"]]
    return "\n".join(lines)


def scenes(reply: Json) -> str:
    """Lay out list_scenes."""
    rows = [
        (each["name"], each["mutation_mode"], "yes" if each["active"] else "", each["id"])
        for each in reply["scenes"]
    ]
    empty = "No scenes yet. Store what is showing with `hypercolor scenes save NAME`."
    return _table(rows, "Name", "Mode", "Active", "ID") if rows else empty


def devices(reply: Json) -> str:
    """Lay out get_devices, with what is wrong below the table."""
    rows = [
        (each["name"], each["origin"]["driver_id"], _size(each), each["state"], each["id"])
        for each in reply["devices"]
    ]
    if not rows:
        return "No devices yet. Look for some with `hypercolor devices discover`."
    notes = [note for each in reply["devices"] for note in _health(each)]
    return _with_notes(_table(rows, "Name", "Driver", "Size", "State", "ID"), notes)


def _health(device: Json) -> list[str]:
    notes = [f"{device['name']}: {warning}" for warning in device["warnings"]]
    if device["problem"]:
        notes += [f"{device['name']}: {device['problem']}", f"  What to do: {device['advice']}"]
    return notes


def _with_notes(text: str, notes: Sequence[str]) -> str:
    return "\n".join([text, "", *map(printable, notes)]) if notes else text


def printable(text: str) -> str:
    """Keep what a device said from steering the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)


def device_settings(reply: Json) -> str:
    """Lay out a device's settings as the words that would set them."""
    values = reply["device"]["config"] | reply["device"]["settings"]
    return "\n".join(f"{key}={_word(value)}" for key, value in values.items())


def _word(value: object) -> str:
    return printable(value) if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def drivers(reply: Json) -> str:
    """Lay out list_drivers."""
    rows = [
        (
            each["id"],
            each["label"],
            each["transport"],
            ", ".join(each["config"].get("required", ())),
        )
        for each in reply["drivers"]
    ]
    hint = "`hypercolor devices drivers DRIVER` describes all of a driver's settings."
    return _with_notes(_table(rows, "Driver", "For", "Over", "Needs"), [hint])


def driver(document: Json) -> str:
    """Lay out one driver of list_drivers."""
    config = document["config"]
    rows = [
        (
            key,
            "|".join(each["enum"]) if "enum" in each else each["type"],
            "required" if key in config.get("required", ()) else each.get("default", ""),
            each["description"],
        )
        for key, each in config["properties"].items()
    ]
    table = _table(rows, "Setting", "Takes", "Default", "Meaning")
    notes = [f"{key.title()}: {document[key]}" for key in ("pairing", "risk") if document[key]]
    return _with_notes(f"{document['description']}\n\n{table}", notes)


def finds(reply: Json) -> str:
    """Lay out discover_devices."""
    found = reply["found"]
    rows = [
        (each["name"], each["id"], each["config"].get("host", "USB"), ", ".join(each["needs"]))
        for each in found
    ]
    notes = [f"{each['name']}: {each['warning']}" for each in found if each["warning"]]
    notes += [f"Could not look for {key}: {problem}" for key, problem in reply["problems"].items()]
    if not rows:
        return _with_notes("No new device was found.", notes)
    hint = "Add one with `hypercolor devices adopt NAME`."
    return _with_notes(_table(rows, "Name", "ID", "Where", "Needs"), [*notes, hint])


def _size(device: Json) -> str:
    display = device["display"]
    if display:
        return f"{display['width']}x{display['height']}"
    return "1 LED" if device["led_count"] == 1 else f"{device['led_count']} LEDs"


def diagnosis(reply: Json) -> str:
    """Lay out diagnose."""
    rows = [(each["status"], each["name"], each["detail"]) for each in reply["checks"]]
    summary = "{passed} passed, {warnings} warnings, {failed} failed".format(**reply["summary"])
    return f"{_table(rows, 'Status', 'Check', 'Detail')}\n\n{summary}"


def commands(reply: Json) -> str:
    """Lay out list_commands."""
    rows = [
        (each["name"], ", ".join(each["input_schema"]["properties"])) for each in reply["commands"]
    ]
    return _table(sorted(rows), "Command", "Arguments")
