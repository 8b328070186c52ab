"""What a player reads: orders read back, endings, and causes."""

import ast
import re
from pathlib import Path

import pytest

import minebrain
from minebrain import BadInput
from minebrain.actions import BUILT_IN
from minebrain.actions.registry import Registry
from minebrain.language.wording import for_player, read_back, what_was_done
from minebrain.language.wording.causes import ADVICE, of_failure
from minebrain.planning.manager import PlanManager
from minebrain.planning.trackers import tracker_registry
from minebrain.rules import load_rules
from minebrain.rules.knowledge import ORIGINS
from minebrain.rules.nouns import so_many
from minebrain.testing import Scene
from minebrain.world import Cause
from tests.play import have

TRACKERS, RULES = tracker_registry(), load_rules()
FOR_THE_MODEL = re.compile(
    r"[#_{}\[\]]|\b(trackers?|actions?|tasks?|plans|null|None|the bot)\b|Leave \w+ out|\(-?\d+, "
)
STORE = {"type": "container", "item": "#everything", "mode": "put"}
ORDERS = [
    (have("#logs", 10), "have 10 logs"),
    (have("iron_axe", 1, "collect"), "get an iron axe"),
    ({**have("#planks", 8, "craft"), "using": "birch_log"}, "make 8 planks from birch logs"),
    ({"type": "location", "where": "50 north"}, "go 50 blocks north"),
    ({"type": "location", "where": "in house"}, "go into the house"),
    ({"type": "location", "where": "7 -9"}, "go to 7 -9"),
    ({"type": "location", "block": "crafting_table"}, "go to the crafting table"),
    ({"type": "block", "block": "oak_log", "position": [1, 64, 2]}, "put an oak log at 1 64 2"),
    ({"type": "state", "not_wearing": "#head_armor", "time": "day"}, "take off my helmet and wait for day"),
    ({"type": "kill", "mob": "cave_spider", "count": 2}, "kill 2 cave spiders"),
    ({"type": "delivered", "player": "Kim", "item": "raw_iron", "count": 3}, "give Kim 3 raw iron"),
    ({"type": "container", "item": "torch", "count": 5, "mode": "take"}, "take 5 torches from the chest"),
    ({"type": "lit", "place": "home"}, "light the ground within 12 blocks of home"),
    ({"type": "switch", "block": "#fence_gates", "on": False}, "shut the fence gate"),
    ({"type": "deed", "deed": "sheared", "count": 2}, "shear 2 sheep"),
    ({"type": "waited", "seconds": 5}, "wait for 5 seconds"),
    ({"type": "saved", "place": "camp"}, 'save this place as "camp"'),
    ({"type": "home", "work": "repair", "where": "by house"}, "repair the house"),
    ({"type": "structure", "kind": "house", "material": "#planks"}, "build a house of planks (5 by 5)"),
    ({"type": "broken", "block": "#doors"}, "break a door"),
    ({"type": "placed", "item": "red_bed", "where": "in house"}, "place a red bed in the house"),
    ({"type": "harvested", "item": "potato", "count": 4}, "harvest 4 potatoes"),
    ({"type": "area", "where": "1 64 1 to 3 65 3"}, "clear the box 1 64 1 to 3 65 3"),
    ({"type": "earthwork", "kind": "tunnel", "direction": "west", "length": 9}, "dig a tunnel 9 blocks west"),
    ({"type": "enclosure", "where": "house"}, "build a fence around the house"),
    ({"type": "used", "item": "#raw_meat", "count": 2, "how": "smelted"}, "cook 2 raw meat"),
    ({"type": "portion", "of": [STORE], "keep": ["#tools"]}, "put everything except the tools in the chest"),
    ({"type": "all", "of": [have("stick", 2), have("iron_boots")]}, "have 2 sticks and a pair of iron boots"),
    ({"type": "any", "of": [have("beef"), have("porkchop")]}, "either have 1 beef or have a porkchop"),
    ({"type": "sequence", "of": [have("egg"), have("egg", 2)]}, "have an egg, then have 2 eggs"),
    ({"type": "kept", "of": [have("coal", 9, "container")]}, "keep 9 coal in the chest"),
    ({"type": "at_post", "player": "Kim", "guard": True}, "guard Kim"),
    ({"type": "field", "crop": "carrot", "size": [3, 4]}, "make a 3 by 4 field of carrots"),
    ({"type": "penned", "mob": "pig", "count": 2, "more": True}, "bring 2 pigs into the pen"),
    ({"type": "tended", "how": "bred", "mob": "cow"}, "breed the cows"),
    ({"type": "fertilized", "block": "wheat"}, "use my bone meal on the wheat"),
    ({"type": "potion", "potion": "healing II", "count": 2, "how": "new"}, "brew 2 potions of healing II"),
    ({"type": "portal", "work": "light"}, "light the portal"),
    (
        {"type": "enchanted", "item": "#pickaxes", "enchantment": "fortune", "level": 2},
        "have a pickaxe with Fortune II",
    ),
    ({"type": "repaired", "item": "#swords"}, "repair the sword"),
    ({"type": "traded", "how": "sold", "item": "wheat", "count": 20}, "sell 20 wheat to a villager"),
    ({"type": "confirmed"}, "work at it until I am told that it is done"),
]


def test_every_tracker_has_its_words():
    assert {order["type"] for order, _ in ORDERS} == set(TRACKERS.classes)


@pytest.mark.parametrize(("order", "words"), ORDERS, ids=[words for _, words in ORDERS])
def test_an_order_is_read_back_and_reported_in_plain_words(order, words):
    condition = TRACKERS.read(order, RULES)
    assert read_back(condition) == words
    body = Scene({"oak_log": 1})._body
    manager = PlanManager("", condition, body, planner=None)
    assert not FOR_THE_MODEL.search(what_was_done(manager, body))
    body.ledger.deeds["waited"] += 1
    assert not FOR_THE_MODEL.search(what_was_done(manager, body))


def test_every_item_and_tag_can_be_said():
    names = [*RULES.items, *(f"#{tag}" for tag in RULES.tags)]
    assert not [name for name in names for count in (1, 2) if re.search("[#_]|sss", so_many(count, name))]


def messages(*raisers):
    """Each message that the source gives to these exceptions, with a tag wherever it holds a value."""
    for path in Path(minebrain.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in raisers:
                for text in (arg for arg in call.args[:2] if isinstance(arg, ast.JoinedStr | ast.Constant)):
                    parts = getattr(text, "values", [text])
                    yield "".join(str(p.value) if isinstance(p, ast.Constant) else "#wooden_doors" for p in parts)


def unquoted(text):
    return re.sub('"[^"]*"', "", text)


def test_no_failure_reaches_a_player_as_it_was_told_to_the_model():
    failures, blocks = list(messages("Failure")), list(messages("Blocked"))
    assert len(failures) > 100 and len(blocks) > 5
    told = [of_failure(message, Cause.NOT_FOUND) for message in failures] + [for_player(text) for text in blocks]
    assert [words for words in told if FOR_THE_MODEL.search(unquoted(words))] == []


@pytest.mark.parametrize("cause", Cause)
def test_each_cause_says_what_to_do(cause):
    told = of_failure("you have no #logs at (1, 2, 3). Use mine_block first", cause)
    assert told == f"I have no logs at 1 2 3. {ADVICE[cause]}"


def test_where_an_item_comes_from_is_told_in_the_first_person():
    assert [told for told in map(for_player, ORIGINS) if re.search(r"\bI \w+s\b|the bot", told)] == []


def test_a_players_own_words_and_name_are_left_alone():
    assert for_player('no place is saved as "my_task. two"') == 'no place is saved as "my_task. two"'
    assert for_player("big_al is not in sight") == "big_al is not in sight"


@pytest.mark.parametrize(
    "written",
    [
        {"type": "structure", "kind": "house", "about": "with a porch"},
        {"type": "structure", "kind": "bridge", "width": 1, "height": 3},
        {"type": "location", "biome": "desert", "within": 9},
        {"type": "area", "where": "1 2 3", "block": "dirt", "only": "stone"},
        {"type": "used", "item": "dirt", "how": "dropped", "into": "stone"},
        {"type": "portion", "of": [{**STORE, "count": 5}]},
        {"action_type": "use_chest", "mode": "look", "item": "coal"},
        {"action_type": "use_chest", "mode": "put", "item": "coal", "place": "home", "position": [1, 2, 3]},
        {"action_type": "mine_at", "position": [1, 2, 3], "count": 2},
        {"action_type": "place_block", "item": "dirt", "where": "1 2 3", "fill": True, "count": 2},
    ],
    ids=str,
)
def test_an_argument_that_would_be_ignored_is_refused(written):
    registry = TRACKERS if "type" in written else Registry("action_type", BUILT_IN)
    with pytest.raises(BadInput, match=r"(?i)leave"):
        registry.read(written, RULES)


def test_a_goal_that_an_earlier_release_stored_is_still_read():
    house = {"type": "structure", "kind": "house", "about": "with a porch"}
    assert TRACKERS.read({"type": "all", "of": [house]}, RULES, stored=True).of[0].kind == "house"


@pytest.mark.parametrize(
    "where", ["", "1", "1 2 3 4", "1.5 2 3", "0 0 0 to 99 99 99", "1 2 99999999999", "x" * 200, [1, 2]]
)
def test_a_where_that_says_nothing_or_too_much_is_refused(where):
    with pytest.raises(BadInput, match="where"):
        TRACKERS.read({"type": "area", "where": where}, RULES)
