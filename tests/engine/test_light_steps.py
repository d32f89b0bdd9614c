"""Slower, faster, next and previous."""

from tests.engine.helpers import hidden, refusal


def go(engine, **arguments):
    return engine.call("next_effect", **arguments)["light"]["effect"]


def test_a_control_steps_to_its_ends_but_never_to_a_standstill(engine, desk):
    slower = {"control": "speed", "steps": -1}
    assert "no effect" in refusal(engine, "step_control", **slower)["message"]
    engine.call("set_light", effect="sunrise")
    assert "Sunrise has no speed" in refusal(engine, "step_control", **slower)["message"]
    engine.call("set_light", effect="plasma")
    values = [engine.call("step_control", **slower)["value"] for _ in range(5)]
    assert values == [0.38, 0.26, 0.14, 0.05, 0.05]
    assert engine.call("step_control", control="speed", steps=8)["value"] == 1
    engine.call("set_light", controls={"speed": 0})
    assert engine.call("step_control", **slower)["value"] == 0


def test_tuning_says_where_it_cannot_be_seen(engine, desk, shelf):
    engine.call("set_light", effect="plasma")
    engine.call("create_zone", name="Back", members=[{"device": "Shelf"}])
    assert hidden(engine.call("set_light", device="Desk", effect="rain")) == {}
    reply = engine.call("step_control", control="speed", steps=1)
    assert hidden(reply) == {"Desk": "covered", "Shelf": "other_zone"}
    assert hidden(engine.call("next_effect", zone="Back")) == {}


def test_favourites_come_first_and_the_round_has_only_what_can_be_seen(engine, desk):
    engine.call("save_preset", name="Soft day", effect="rain", controls={"speed": 0.1})
    for name in ("Soft day", "Plasma"):
        engine.call("set_favorite", effect=name)
    assert [go(engine), go(engine), go(engine, backwards=True)] == [
        "Soft day",
        "Plasma",
        "Soft day",
    ]
    last, names = go(engine, backwards=True), []
    while (name := go(engine, device="Desk")) != last:
        assert name not in names
        names.append(name)
    assert {"Soft day", "Rain", "Fireplace"} < set(names)
    assert not {"Test Pattern", "Spectrum", "Sparks", None} & set(names)


def test_a_playlist_goes_both_ways_and_a_device_leaves_it_alone(engine, desk):
    entries = [{"effect": name} for name in ("rain", "plasma", "candle")]
    engine.call("save_playlist", name="Party", entries=entries)
    engine.call("start_playlist", playlist="Party")
    assert [go(engine, backwards=True), go(engine), go(engine)] == ["Candle", "Rain", "Plasma"]
    go(engine, device="Desk")
    status = engine.call("get_status")
    assert (status["playlist"]["name"], status["effect"]["id"]) == ("Party", "plasma")
