from tests.engine.helpers import has


def ids(engine, **filters):
    return [effect["id"] for effect in engine.call("list_effects", **filters)["effects"]]


def test_listing_is_sorted_and_paged(demo):
    everything = demo.call("list_effects", limit=100)
    everything["effects"] += demo.call("list_effects", limit=100, offset=100)["effects"]
    names = [effect["name"] for effect in everything["effects"]]
    assert names == sorted(names, key=str.lower)
    assert everything["total"] == len(names) == demo.call("get_status")["effect_count"]
    page = demo.call("list_effects", limit=2.0, offset=1)
    assert page | {"total": 0} == {
        "effects": everything["effects"][1:3],
        "total": 0,
        "has_more": True,
        "limit": 2,
        "offset": 1,
    }
    assert isinstance(page["limit"], int)
    past_the_end = demo.call("list_effects", offset=999)
    assert (past_the_end["effects"], past_the_end["has_more"]) == ([], False)


def test_filters_combine(demo):
    assert ids(demo, category="display", query="clock") == ["clock-face"]
    assert "spectrum" in ids(demo, audio_reactive=True, limit=100)
    assert not ids(demo, audio_reactive=False, category="audio")
    assert ids(demo, query="  NORTHERN-LIGHTS ") == ["borealis"]
    cozy_scenes = set(ids(demo, query="cozy", category="scenic"))
    assert "fireplace" in cozy_scenes
    assert cozy_scenes == set(ids(demo, query="cozy")) & set(ids(demo, category="scenic"))
    assert ids(demo, query="  ") == ids(demo)


def test_solid_color_s_entry(demo):
    (effect,) = demo.call("list_effects", query="Solid Color")["effects"]
    has(effect, "id name description category audio_reactive tags")
    color, brightness = effect["controls"]
    has(color, "name min max step options tooltip")
    assert (color["kind"], color["default"]) == ("color", {"kind": "color", "value": [1, 1, 1, 1]})
    assert [brightness[key] for key in ("kind", "min", "max", "step")] == ["number", 0, 1, 0.01]
    assert brightness["default"] == {"kind": "float", "value": 1}
