"""Makes up commands from their schemas: mostly plausible ones, some with a senseless argument."""

import base64

from .import_files import SHAPES
from .pictures import animation, bands, saved
from .uploads import upload

_NAMES = ["Ann", "Bob", "Cy", "Dé 🎄", "Primary", "Default", "x (y=1)"]
_COLORS = ["red", "#000", "warm white", "hsl(200, 50%, 50%)", "white"]
_WORDS = {
    "color": _COLORS,
    "colors": _COLORS,
    "sensor": ["Ann", "cpu_load"],
    "control": ["speed", "speed", "value", "intensity", "brightness"],
    "effect_id": ["clock-face"],
    "asset": ["Ann", "Bob"],
    "segment": ["1", "Ann"],
    "entity_id": ["camera.door"],
    "face": ["clock-face"],
}
_PICTURES = [saved(bands((9, 0, 0), size=(400, 3))), animation([(9, 0, 0), (0, 0, 9)], 50), b"?"]
_SIGNAL_KEYS = {"audio_band": "band", "sensor": "name", "time": "rate_hz", "constant": "value"}
_SENSELESS = [None, True, -1, 1e308, 10**30, "", " ", "\0", "\ud800", "x" * 5000, [], {}, [[]]]
_READINGS = [0, 0.5, 1, 50, -3, 1e308, -1e308, 5e-324, True, None]


class Fuzzer:
    """Every address that it gives is the sink's or the camera's."""

    def __init__(self, engine, sink, camera, song):
        self._engine, self._sink, self._camera, self._song = engine, sink, camera, song
        self.commands = {each["name"]: each for each in engine.call("list_commands")["commands"]}
        pages = (engine.call("list_effects", limit=100, offset=at) for at in (0, 100))
        self._effects = [effect["id"] for page in pages for effect in page["effects"]]

    def usual_names(self, chance, count):
        def weight(name):
            if self.commands[name]["read_only"] or name.startswith(("delete", "remove", "rescan")):
                return 1
            return 8 if name.endswith(("layer", "light", "alert", "device")) else 3

        return chance.choices(list(self.commands), list(map(weight, self.commands)), k=count)

    def arguments(self, name, chance):
        self._random, schema = chance, self.commands[name]["input_schema"]
        self._known = self._names_in_use()
        arguments = self._value(schema, name)
        arguments.update(self._particular(name, arguments))
        arguments.update(self._files(name, arguments))
        arguments.update(self._addresses(name, arguments))
        spoilable = sorted(arguments.keys() - {"config", "host", "port"})
        if spoilable and chance.random() < 0.08:
            arguments[chance.choice(spoilable)] = chance.choice(_SENSELESS)
        return arguments

    def _names_in_use(self):
        zones = self._engine.call("get_scene")["zones"]
        (zone,) = self._random.choices(zones, [1 + 3 * len(each["layers"]) for each in zones])
        lights = self._engine.call("get_lights")
        shown, devices = lights["output"]["light"]["effect"] or "plasma", list(lights["devices"])
        effects = [*self._random.sample(self._effects, 6), "gauge", "countdown", shown]
        return _WORDS | {
            "zone": [zone["id"]],
            "zones": [each["id"] for each in zones],
            "layer": [layer["id"] for layer in zone["layers"]],
            "scene": [*lights["scenes"], "Default"],
            "playlist": _NAMES[:2],
            "device": devices,
            "devices": devices,
            "query": effects,
            "effect": [*effects, *self._random.sample(_NAMES, 2), "Follow scene"],
        }

    def _value(self, schema, key):
        pick, chance = self._random.choice, self._random.random
        if "enum" in schema:
            return pick(schema["enum"])
        match schema.get("type"):
            case "object" if key == "source" and "kind" in schema.get("properties", ()):
                kind = pick(list(_SIGNAL_KEYS))
                inner = _SIGNAL_KEYS[kind]
                return {"kind": kind, inner: self._value(schema["properties"][inner], inner)}
            case "object" if "properties" in schema:
                share = min(0.5, 2.5 / (len(schema["properties"]) or 1))
                return {
                    name: self._value(inner, name)
                    for name, inner in schema["properties"].items()
                    if name in schema.get("required", ()) or chance() < share
                }
            case "object":
                return self._free_object(key)
            case "array":
                lengths = {"scale": [2], "white_balance": [3], "colors": [2, 5]}
                lengths |= dict.fromkeys(("tint", "rgbw", "bezier"), (4,))
                count = pick(lengths.get(key, [1, 1, 1, 2, 3]))
                return [self._value(schema["items"], key) for _ in range(count)]
            case "boolean":
                return chance() < 0.6
            case "string":
                return pick(self._known.get(key) or _NAMES)
        low, high = schema.get("minimum", 0), schema.get("maximum", 40)
        near = min(max(pick([0, 1e-9, 5e-324, 0.1, 1, 2, chance()]), low), high)
        number = pick([low, high, self._random.uniform(low, high), near, near, near])
        return round(number) if schema["type"] == "integer" else number

    def _free_object(self, key):
        pick = self._random.choice
        point = {"x": pick([0, 0.3, 1]), "y": pick([0, 0.5, 1])}
        shapes = [
            {"type": "ring", "count": 12, "radius": 0},
            {"type": "matrix", "width": 12, "height": 1},
            {"type": "perimeter_loop", "top": 12, "right": 0, "bottom": 0, "left": 0},
            {"type": "path", "count": 12, "corners": [point, {"x": 1, "y": 1}], "smooth": True},
            {"type": "custom", "positions": [point] * 12},
            {"type": "concentric_rings", "rings": [{"count": 0}, {"count": 12}]},
        ]
        choices = {
            "controls": [{}, {"speed": pick([0, 0.2, 1, 1e308])}, {"palette": pick(_NAMES)}],
            "values": [{pick(_NAMES[:2]): pick(_READINGS)}],
            "pieces": [
                {"position": point, "size": point},
                {"name": pick(_NAMES), "topology": {"type": "strip", "count": 6}},
                {"topology": pick(shapes), "reversed": True},
            ],
            "entities": [{"sensor.a": pick([None, {"state": pick(_NAMES)}, {"value": 1e308}])}],
            "placement": [{"position": point}, {"size": point}, {"topology": pick(shapes)}],
            "config": [{"led_count": pick([1, 3, 12, 500])}, {"rows": pick([None, 1, 3])}],
        }
        return pick(choices.get(key, [{"a": "b"}]))

    def _particular(self, name, arguments):
        pick = self._random.choice
        match name:
            case "activate_scene" | "turn_on_scene":
                return {"name": pick(self._known["scene"])}
            case "create_zone" | "assign_leds" | "unassign_leds":
                runs = [{}, {"first": 1}, {"last": 0}, {"first": 3, "last": 7}]
                devices = self._known["device"] or _NAMES
                return {"members": [{"device": pick(devices)} | pick(runs) for _ in range(2)]}
            case "add_layer" | "update_layer":
                for key in sorted(arguments.keys() & {"effect", "color", "asset"})[1:]:
                    del arguments[key]
            case "add_device" | "probe_device":
                leds = {"led_count": pick([1, 2, 12, 12, 12, 200])}
                sink = {
                    "host": self._sink.host,
                    "port": self._sink.port,
                    "rgbw": pick([True, False]),
                }
                driver, config = pick(
                    [
                        ("virtual", leds),
                        ("virtual", {"led_count": 12, "rows": 3}),
                        ("ddp", leds | sink),
                        ("virtual_display", {"width": pick([1, 32]), "height": 16}),
                    ]
                )
                return {"driver": driver, "config": config}
            case "set_ddp_receiver":
                return {"host": "127.0.0.1", "port": 0}
            case "adjust_controls":
                return {"values": {"speed": {"kind": "float", "value": pick([0, 0.7])}}}
            case "create_effect":
                color = pick(["palette(x + t)", "rgb(1 / x, bass, log(y - 1))", "hsv(t, 1, 1)"])
                return {
                    "color": color,
                    "values": [],
                    "controls": [],
                    "palette": pick(["Neon", "Ann"]),
                }
            case "save_playlist":
                looks = [
                    {"effect": pick(self._known["effect"])},
                    {"scene": pick(self._known["scene"])},
                ]
                return {"entries": [pick(looks) for _ in arguments["entries"]]}
        return {}

    def _files(self, name, arguments):
        pick = self._random.choice
        picture, file = pick(_PICTURES), pick(list(SHAPES))
        match name:
            case "add_asset" | "set_floor_plan" | "cancel_upload":
                return {"upload_id": upload(self._engine, picture)}
            case "install_page":
                content = b'<title>Own</title><meta category="display">Hello'
                return {"filename": "own.html", "upload_id": upload(self._engine, content)}
            case "remove_page":
                return {"effect": "own.html"}
            case "upload_chunk":
                return {"data": "AAAA", "size": pick([1, 3, 9])}
            case "set_cover_art" | "feed_camera":
                return {"picture": base64.b64encode(picture).decode()}
            case "import_layout":
                for key in arguments.keys() - {"overwrite", "take_over", "drawings"}:
                    del arguments[key]
                return {
                    "filename": file,
                    "content": base64.b64encode(SHAPES[file].encode()).decode(),
                    "device": pick(self._known["device"] or _NAMES),
                    "fit": pick(["stretch", "cut"]),
                    "apply": True,
                }
        return {}

    def _addresses(self, name, arguments):
        pick = self._random.choice
        match name:
            case "add_stream" | "set_web_layer":
                # A web layer that showed would start a browser.
                return {"url": self._camera.url} | ({"enabled": False} if "web" in name else {})
            case "discover_devices":
                return {"driver": "wled", "host": "127.0.0.1", "port": self._camera.server_port}
            case "set_audio_source":
                for key in arguments.keys() - {"delay_s"}:
                    del arguments[key]
                return pick([{"kind": "none"}, {"kind": "file", "path": self._song}])
        return {}
