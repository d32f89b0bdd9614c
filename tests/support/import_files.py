"""Small files of each format that can be imported, written for these tests."""

import json

# An F on a grid of 3 by 4, wired from its foot upwards.
F_CELLS = [3, 4, 5, 2, -1, -1, 1, 6, -1, 0, -1, -1]
F_POINTS = [(0, 3), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (1, 2)]
HUE_USER, HUE_KEY, LEAF_TOKEN = "hueuser-7f3a9c", "0123456789ABCDEF0123456789ABCDEF", "leaf-91be2"
SUNSET = "linear-gradient(90deg, rgb(255, 0, 0) 0%, #ffaa00 50%, rgba(0, 0, 255, 1) 100%)"

_AREAS = [(x / 16, y / 9) for x, y in F_POINTS]
_LEDS = [{"hmin": x, "hmax": x + 0.1, "vmin": y, "vmax": y + 0.1} for x, y in _AREAS]
_OLD_LEDS = [
    {
        "index": index,
        "hscan": {"minimum": x, "maximum": x + 0.1},
        "vscan": {"minimum": y, "maximum": y + 0.1},
    }
    for index, (x, y) in reversed(list(enumerate(_AREAS)))
]

SHAPES = {
    "ledmap.json": json.dumps({"width": 3, "height": 4, "map": F_CELLS}),
    "hyperion.json": json.dumps(
        {"global": {}, "instances": [{"id": 0, "name": "TV", "settings": {"leds": _LEDS}}]}
    ),
    "hyperion.config.json": '// Made by hand\n{"device": {"output": "//x"}, /* old */\n"leds": '
    + json.dumps(_OLD_LEDS, indent=1)
    + ",\n}",
    "hyperhdr.json": json.dumps(
        {
            "version": "HyperHDR_export_format_v20",
            "instances": [{"instance": 0, "friendly_name": "TV", "enabled": 1}],
            "settings": [
                {"type": "general", "config": "{}"},
                {"type": "leds", "config": json.dumps(_LEDS), "hyperhdr_instance": 0},
            ],
        }
    ),
    "component.json": json.dumps(
        {
            "DisplayName": "Letter",
            "LedCount": 7,
            "LedMapping": [6, 5, 4, 3, 2, 1, 0],
            "LedCoordinates": F_POINTS[::-1],
            "ImageUrl": "https://example.invalid/letter.png",
        }
    ),
    "grid.xmodel": '<?xml version="1.0" encoding="UTF-8"?>\n<custommodel name="Letter" parm1="3" '
    'parm2="4" StringType="RGB Nodes" CustomModel="4,5,6;3,,;2,7,;1,,"></custommodel>',
    "packed.xmodel": '<models><model name="Letter" DisplayAs="Custom" CustomWidth="3" '
    'CustomHeight="4" CustomModelCompressed="1,3,0;2,2,0;3,1,0;4,0,0;5,0,1;6,0,2;7,2,1"/></models>',
    "flat.csv": "".join(f"{x * 1.5},{-y * 1.5}\n" for x, y in F_POINTS),
    "deep.csv": "index,x,y,z\n"
    + "".join(f"{n},{x / 4},{n % 3},{1 - y / 4}\n" for n, (x, y) in enumerate(F_POINTS)),
    "points.json": json.dumps([[x, -y] for x, y in F_POINTS]),
}

SHOW = """<?xml version="1.0" encoding="UTF-8"?>
<xrgb><models>
  <model name="Eave" DisplayAs="Single Line" parm1="1" parm2="10" StringType="RGB Nodes" Dir="L"
    WorldPosX="0" WorldPosY="100" X2="100" Y2="0" StartChannel="!Roof:1"/>
  <model name="Gable" DisplayAs="Poly Line" NodesPerString="20" StringType="RGB Nodes" Dir="L"
    NumPoints="3" PointData="0,0,0,0.5,0.5,0,1,0,0" ScaleX="100" ScaleY="100"
    WorldPosX="100" WorldPosY="100" StartChannel="&gt;Eave:1"/>
  <model name="Tree" DisplayAs="Tree 180" parm1="2" parm2="24" parm3="3" StringType="RGB Nodes"
    WorldPosX="250" WorldPosY="40" ScaleX="3" ScaleY="3" StartChannel="!Yard:1"/>
  <model name="Topper" DisplayAs="Star" parm1="1" parm2="50" StringType="RGB Nodes"/>
  <model name="Net" DisplayAs="Single Line" parm1="1" parm2="50" StringType="Single Color White"/>
</models></xrgb>
"""
PALETTE = json.dumps({"palette": [0, "ff0000", 128, "00ff00", 255, "0000ff"]})
GAPS = json.dumps([1, 1, 1, 1, -1, -1, 1, 0, -1])


def ledfx(wled_host="127.0.0.9", sink_port=4048):
    def device(key, kind, **config):
        return {"id": key, "type": kind, "config": {"name": key.title(), **config}}

    def virtual(key, *segments, **more):
        return {"id": key, "config": {"name": key.title()}, "segments": segments, **more}

    red = {"type": "singleColor", "config": {"color": "#ff0000"}}
    bars = {"type": "equalizer", "config": {"gradient": SUNSET}}
    return {
        "configuration_version": "2.3.6",
        "audio": {"audio_device": 3},
        "devices": [
            device("desk", "wled", ip_address=wled_host, pixel_count=30, sync_mode="DDP"),
            device("shelf", "ddp", ip_address="127.0.0.1", port=sink_port, pixel_count=12),
            device("stage", "e131", ip_address="127.0.0.8", pixel_count=200, universe=4),
            device(
                "lamps",
                "hue",
                ip_address="127.0.0.7",
                group_name="TV",
                username=HUE_USER,
                clientkey=HUE_KEY,
            ),
            device("leaves", "nanoleaf", ip_address="127.0.0.6", auth_token=LEAF_TOKEN),
            device("odd", "ddp", ip_address=f"me:{HUE_USER}@host", pixel_count=3),
            device("pad", "launchpad", pixel_count=81),
            device("gap-1", "dummy", pixel_count=5),
        ],
        "virtuals": [
            virtual("desk", ["desk", 0, 29, False], is_device="desk"),
            virtual("left", ["shelf", 0, 3, False], ["gap-1", 0, 4, False], effect=red),
            virtual("right", ["shelf", 4, 7, False], ["shelf", 8, 9, True], is_device=False),
        ],
        "scenes": {
            "red": {
                "name": "Red Right",
                "scene_puturl": f"https://example.invalid/{LEAF_TOKEN}",
                "virtuals": {"right": red, "left": {}, "desk": red | {"action": "ignore"}},
            },
            "party": {"name": "Party", "virtuals": {"desk": bars | {"action": "activate"}}},
            "gif": {"name": "Cat", "virtuals": {"desk": {"type": "gifplayer", "config": {}}}},
        },
        "playlists": {
            "all": {"name": "Night", "items": [], "default_duration_ms": 5000, "mode": "shuffle"}
        },
        "user_presets": {
            "equalizer": {"warm": {"name": "Warm Bars", "config": bars["config"]}},
            "texter2d": {"hi": {"name": "Hello", "config": {}}},
        },
        "user_gradients": {"Evening Sky": SUNSET},
    }
