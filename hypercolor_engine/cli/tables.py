"""Replies as people read them."""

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
    """Lay out get_devices."""
    rows = [
        (each["name"], each["origin"]["driver_id"], _size(each), each["state"], each["id"])
        for each in reply["devices"]
    ]
    empty = "No devices yet. Add one with `hypercolor devices add wled host=ADDRESS`."
    return _table(rows, "Name", "Driver", "Size", "State", "ID") if rows else empty


def _size(device: Json) -> str:
    display = device["display"]
    return f"{display['width']}x{display['height']}" if display else f"{device['led_count']} LEDs"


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
