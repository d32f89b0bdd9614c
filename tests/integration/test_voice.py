"""Our sentences, through Home Assistant's own conversation agent."""

import random
from dataclasses import replace
from unittest.mock import patch

import pytest
from hassil import Intents, TextSlotList, recognize
from hassil.expression import Alternative, Group, ListReference, Permutation, RuleReference
from hassil.sample import sample_expression
from home_assistant_intents import get_intents
from homeassistant.components import conversation
from homeassistant.components.conversation.agent_manager import AgentManager, get_agent_manager
from homeassistant.components.intent.timers import async_register_timer_handler
from homeassistant.core import Context
from homeassistant.helpers import chat_session, intent
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.hypercolor.sentences import readings
from custom_components.hypercolor.voice import async_add_sentences
from tests.integration.assist import (
    add_light,
    add_scene,
    add_zone,
    effects,
    entity_of,
    favor,
    hide,
    put_in,
    set_up_assist,
    speaker_in,
)
from tests.integration.rig import MASTER, animates


@pytest.fixture
async def say(hass, rig):
    await set_up_assist(hass)

    async def say(text, user=None, **source):
        context = Context(user_id=user and user.id)
        result = await conversation.async_converse(hass, text, None, context, "en", **source)
        return result.response.speech["plain"]["speech"]

    return say


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Change the effect to Fireplace.", "set||Fireplace"),
        ("could you switch the effect in the office to rain please", "set|the office|rain"),
        ("set the effect to rain on the desk", "set|the desk|rain"),
        ("set the desk to the lava lamp effect", "set|the desk|lava lamp"),
        ("put on the fireplace effect in the office", "set|the office|fireplace"),
        ("go to the next effect", "next||"),
        ("set the desk effect to the next one", "next|desk|"),
        ("skip this effect", "next||"),
        ("previous effect on the desk", "previous|the desk|"),
        ("go back one effect", "previous||"),
        ("slow the desk effect down", "slower|desk|"),
        ("make the effect a bit slower in the office", "slower|the office|"),
        ("speed up the effect", "faster||"),
        ("turn up the effect speed", "faster||"),
        ("tone down the effect", "weaker||"),
        ("reduce the intensity of the desk effect", "weaker|desk|"),
        ("make this effect much more intense", "stronger||"),
        ("save the current look as a scene called Film night", "save||Film night"),
        ("overwrite the Evening scene with this look", "replace||Evening"),
    ],
)
def test_natural_variants(text, meaning):
    first = readings(text)[0]
    assert f"{first.action}|{first.light}|{first.effect or first.name}" == meaning


async def test_the_four_sentences(rig, desk, shelf, say):
    await favor(rig, "Borealis")
    assert await say("set the desk effect to fireplace") == "Set Desk to Fireplace."
    await animates(desk)
    assert await effects(rig) == {"Desk": "Fireplace"}

    assert await say("make the effect slower") == "Slower."
    assert await effects(rig) == {"Desk": "Fireplace (speed=0.38)"}

    assert await say("save this look as evening") == "Saved as Evening."
    assert await say("next effect") == "Set Hypercolor to Borealis."
    assert await effects(rig) == {"all": "Borealis"}

    await say("set the effect to evening")
    assert await effects(rig) == {"all": "Evening", "Desk": "Fireplace (speed=0.38)"}


async def test_steps_and_their_ends(rig, say):
    await add_light(rig, "Desk")
    assert await say("make the effect faster") == "I can't do that: no effect is showing."
    await say("set the effect to snowfall")
    assert await say("make the effect much more intense") == "More intense."
    assert await say("make the effect a little faster") == "Faster."
    assert await effects(rig) == {"all": "Snowfall (intensity=0.75, speed=0.56)"}
    assert await say("make the effect a lot more intense") == "More intense."
    assert await say("make the effect more intense") == "That is as intense as it gets."
    assert await say("make the desk effect less intense") == "Less intense."
    assert (await effects(rig))["Desk"] == "Snowfall (intensity=0.88, speed=0.56)"
    await say("set the desk effect to follow scene")
    assert await say("set the effect to none") == "Set Hypercolor to a plain colour."
    assert await effects(rig) == {}


async def test_areas_aliases_zones_and_satellites(hass, rig, say):
    desk, shelf, _, _ = [await add_light(rig, name) for name in ("Desk", "Shelf", "Bed", "Eaves")]
    put_in(hass, "Garden", roof := await add_zone(rig, "Roof", "Eaves"))
    await favor(rig, "Candle", "Candy Cane")
    put_in(hass, "Office", desk, shelf, MASTER)
    er.async_get(hass).async_update_entity(desk, aliases=[er.COMPUTED_NAME, "Bob's table"])
    device_id, satellite_id = speaker_in(hass, "Office")

    assert await say("set the office effect to rain") == "Set Desk and Shelf to Rain."
    await say("set the effect on Bob's table to colour cycle")
    await say("set the roof effect to snow fall")
    assert await effects(rig) == {"Desk": "Color Cycle", "Shelf": "Rain", "Roof": "Snowfall"}

    await say("set the effect to candle", satellite_id=satellite_id)
    assert await say("next effect", device_id=device_id) == "Set Desk and Shelf to Candy Cane."
    assert await say("make the effect faster") == "Faster."
    assert await effects(rig) == {
        "Desk": "Candy Cane (speed=0.62)",
        "Shelf": "Candy Cane (speed=0.62)",
        "Roof": "Snowfall (speed=0.62)",
    }

    answer = await say("set the effect to plasma", device_id=speaker_in(hass, "Hall")[0])
    assert answer == "Set Hypercolor to Plasma. It can't be seen on Eaves: in another zone."
    await say("set the effect on everything to rain", device_id=device_id)
    assert (await effects(rig))["all"] == "Rain"

    await rig.engine("create_scene", name="Without zones")
    await rig.engine("activate_scene", name="Without zones")
    await rig.until_state(roof, "unavailable")
    assert (await say("set the roof effect to rain")).startswith("I don't know")


async def test_two_engines(hass, rig, say, pc):
    await (other := pc).add()
    put_in(hass, "Hall", MASTER)
    put_in(hass, "Den", await entity_of(other, "light", ("output", "light")))
    for sentence in (
        "next effect",
        "save this look as Both",
        "save this look on everything as Both",
    ):
        assert f"Hypercolor or {pc.entry.title}." in await say(sentence)

    await say("set the effect on everything to rain")
    await say("make the effect faster", device_id=speaker_in(hass, "Den")[0])
    assert [await effects(rig), await effects(other)] == [
        {"all": "Rain"},
        {"all": "Rain (speed=0.62)"},
    ]
    assert await say("save this look in the den as Fast") == "Saved as Fast."
    assert (await other.engine("list_scenes"))["total"] == 1

    await other.stop()
    assert await say("set the effect to candle") == "Set Hypercolor to Candle."


async def test_a_room_follows_its_playlist(hass, rig, say):
    await favor(rig, "Borealis", "Rain", "Rainbow")
    desk = await add_light(rig, "Desk")
    put_in(hass, "Office", desk)
    device_id, _ = speaker_in(hass, "Office")
    assert await say("next effect", device_id=device_id) == "Set Hypercolor to Borealis."

    await add_light(rig, "Shelf")
    entries = [{"effect": name} for name in ("rain", "plasma", "candle")]
    await rig.engine("save_playlist", name="Party", entries=entries)
    await rig.engine("start_playlist", playlist="Party")
    assert await say("next effect", device_id=device_id) == "Set Hypercolor to Plasma."
    assert await say("previous effect") == "Set Hypercolor to Rain."
    await rig.engine("stop_playlist")
    assert await say("next effect", device_id=device_id) == "Set Desk to Rainbow."


async def test_ambiguous_names_get_the_choices(hass, rig, say):
    one, two, three = [await add_light(rig, name) for name in ("Roof left", "Roof right", "Spare")]
    for name in ("Firefly glen", "Firefly pond"):
        await rig.engine("save_preset", name=name, effect="fireflies")
    assert "Roof left or Roof right." in await say("set the roof effect to rain")
    assert "Firefly glen or Firefly pond." in await say("set the effect to firefly")
    assert " more. Ask again" in await say("set the effect to c")
    assert await say("set the effect to zucchini") == "I don't know an effect called zucchini."
    assert (await say("next effect in the attic")).endswith("light or area called the attic.")
    assert await effects(rig) == {}

    for entity_id, area in ((one, "Office"), (two, "Kitchen")):
        er.async_get(hass).async_update_entity(entity_id, name="Strip")
        put_in(hass, area, entity_id)
    await hass.async_block_till_done()
    assert "Strip in Kitchen or Strip in Office." in await say("set the strip effect to rain")
    await say("set the strip effect in the office to rain")
    await say("set the strip effect to candle", device_id=speaker_in(hass, "Kitchen")[0])
    assert await effects(rig) == {"Roof left": "Rain", "Roof right": "Candle"}

    put_in(hass, "The Office", three)
    assert "Office or The Office." in await say("next effect in the office")


async def test_hidden_lights_are_neither_reached_nor_named(hass, rig, say):
    desk, safe, vault = [await add_light(rig, name) for name in ("Desk", "Safe", "Vault")]
    put_in(hass, "Office", desk, safe)
    hide(hass, safe, vault)
    assert (await say("set the safe effect to rain")).startswith("I don't know")
    assert await say("set the office effect to rain") == "Set Desk to Rain."
    assert await effects(rig) == {"Desk": "Rain"}

    await rig.engine("set_light", device="Desk", on=False)
    assert await say("make the desk effect slower") == (
        "Slower. It can't be seen on Desk: switched off."
    )
    await rig.engine("set_light", device="Safe", on=False)
    assert (await say("next effect")).endswith("on Desk and another light: switched off.")

    hide(hass, MASTER)
    assert await say("set the effect to candle") == "Set Desk to Candle."
    hide(hass, desk)
    assert await say("next effect") == "No Hypercolor light is exposed to this assistant."


async def test_scenes_are_only_replaced_on_purpose(hass, rig, say):
    await say("set the effect to rain")
    await add_scene(rig, "Film night")
    hide(hass, await add_scene(rig, "Private"))
    await say("set the effect to candle")
    for name in ("film-night", "private"):
        assert (await say(f"save this look as {name}")).startswith("That name is taken.")
    assert (await say("save this look as default")).startswith("I can't do that")
    for sentence in ("replace private with this look", "set the effect to private"):
        assert (await say(sentence)).startswith("I don't know")

    async def saved(name):
        scene = await rig.engine("get_scene", scene=name)
        return scene["zones"][0]["layers"][0]["source"]["effect_id"]

    assert (await saved("Film night"), await saved("Private")) == ("rain", "rain")
    assert await say("replace film night with this look") == "Replaced Film night."
    assert await saved("Film night") == "candle"
    await add_scene(rig, "Film-night")
    assert (await say("replace film night with this look")).startswith("That could be")


async def test_the_callers_role_holds(rig, say, users):
    refused = "You are not allowed to do that."
    for sentence in ("set the effect to rain", "next effect", "make the effect slower"):
        assert await say(sentence, users["read"]) == refused
    assert await effects(rig) == {}
    assert await say("set the effect to rain", users["control"]) == "Set Hypercolor to Rain."
    assert await say("save this look as Mine", users["control"]) == refused
    assert await say("save this look as Mine", users["admin"]) == "Saved as Mine."


def random_text(expression, grammar, rng):
    """Take one random way through a template, since there are too many to try them all."""
    if isinstance(expression, Alternative):
        return random_text(rng.choice(expression.items), grammar, rng)
    if isinstance(expression, Group):
        is_shuffled = isinstance(expression, Permutation)
        items = rng.sample(expression.items, len(expression.items)) if is_shuffled else None
        return "".join(random_text(each, grammar, rng) for each in items or expression.items)
    if isinstance(expression, RuleReference):
        return random_text(grammar.expansion_rules[expression.rule_name].expression, grammar, rng)
    if isinstance(expression, ListReference):
        if isinstance(values := grammar.slot_lists.get(expression.list_name), TextSlotList):
            return random_text(rng.choice(values.values).text_in, grammar, rng)
        return "5" if hasattr(values, "start") else rng.choice(["desk", "office", "next light"])
    return next(iter(sample_expression(expression)))


async def test_no_built_in_sentence_reaches_our_trigger(hass, say):
    grammar = Intents.from_dict(await hass.async_add_executor_job(get_intents, "en"))
    ours = Intents.from_dict(
        {
            "language": "en",
            "intents": {
                "Ours": {"data": [{"sentences": get_agent_manager(hass).trigger_sentences}]}
            },
            "lists": {name: {"wildcard": True} for name in ("light", "place", "effect", "name")},
        }
    )
    rng = random.Random(1)
    texts = {
        " ".join(random_text(sentence.expression, grammar, rng).split())
        for each in grammar.intents.values()
        for data in each.data
        for sentence in data.sentences
        for _ in range(5)
    }
    assert len(texts) > 2000
    assert recognize("next effect", ours)
    assert [text for text in texts if recognize(text, ours)] == []


async def test_a_built_in_sentence_wins_even_with_our_words_in_it(hass, rig, say):
    hass.states.async_set("light.stage", "on", {"friendly_name": "Stage effect"})
    device_id, _ = speaker_in(hass, "Office")
    timers = []
    async_register_timer_handler(hass, device_id, lambda _, timer: timers.append(timer))
    with patch.object(intent, "async_handle", wraps=intent.async_handle) as handle:
        await say("set the effect to rain in 5 minutes", device_id=device_id)
        await say("set the stage effect to red")
        await say("cancel all timers", device_id=device_id)
    handled = [call.args[2] for call in handle.call_args_list]
    assert handled[:2] == ["HassStartTimer", "HassLightSet"]
    assert await effects(rig) == {}


async def test_a_pipelines_model_gets_what_we_do_not_know(hass, rig, say):
    class Model(conversation.AbstractConversationAgent):
        supported_languages = "*"

        async def async_process(self, heard):
            # Like those that try Home Assistant's own agent first.
            result = await conversation.async_get_agent(hass).internal_async_process(heard)
            said = result.response.speech["plain"]["speech"]
            result.response.async_set_speech(f"Model, after: {said}")
            return result

    (entry := MockConfigEntry(domain="model")).add_to_hass(hass)
    conversation.async_set_agent(hass, entry, Model())
    heard = conversation.ConversationInput("", Context(), None, None, None, "en", entry.entry_id)

    async def through_pipeline(text):
        with (
            chat_session.async_get_chat_session(hass) as session,
            conversation.async_get_chat_log(hass, session, replace(heard, text=text)) as log,
        ):
            return await conversation.async_handle_sentence_triggers(
                hass, replace(heard, text=text), log
            )

    assert await through_pipeline("set the effect to rain") == "Set Hypercolor to Rain."
    assert await through_pipeline("set the effect to something cosy") == (
        "Model, after: I don't know an effect called something cosy."
    )


async def test_the_sentences_come_and_go_with_the_entry(hass, rig, say, caplog):
    rig.entry.runtime_data.async_detach()
    for sentence in ("next effect", "set the effect to rain"):
        assert await say(sentence) == "Hypercolor is not running."
    await rig.stop()
    assert get_agent_manager(hass).trigger_sentences == []
    with patch.object(AgentManager, "register_trigger", side_effect=TypeError):
        async_add_sentences(hass, rig.entry)
    assert "does not take our voice sentences" in caplog.text
