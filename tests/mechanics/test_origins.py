"""An item with no route is refused with where it comes from."""

import json

import pytest

from minebrain import solve
from minebrain.rules import load_rules
from minebrain.rules.knowledge import ORIGINS, Pattern
from minebrain.testing import Scene
from tests.reference import generated, reference

RULES = load_rules()
# A word of the reason, and the only loot tables that may then give the item.
TABLES = {
    "suspicious sand": ("archaeology/",),
    "trail ruins": ("archaeology/trail_ruins",),
    "only in trial chambers": ("chests/trial_chambers", "spawners/", "pots/trial_chambers"),
    "ancient cities": ("chests/ancient_city",),
    "buried treasure": ("chests/buried_treasure",),
    "chests of structures": ("chests/",),
}


def origin(item):
    return next((why for why, items in ORIGINS.items() if item in items), "")


def test_it_is_refused_at_once():
    result = Scene().run("get a recovery compass")
    assert (result.status, result.ticks) == ("blocked", 0)
    assert "chests of ancient cities" in result.reason


def test_each_entry_names_something():
    globs = [glob.removeprefix("!") for items in ORIGINS.values() for glob in items.globs]
    assert [glob for glob in map(Pattern, zip(globs)) if not any(item in glob for item in RULES.items)] == []


@pytest.mark.parametrize(("words", "allowed"), TABLES.items())
def test_the_reason_agrees_with_the_loot_tables(words, allowed):
    folder = generated("data/minecraft/loot_table")
    tables = {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.json")}
    items = [item for item in RULES.items if words in origin(item)]
    assert items
    for item in items:
        sources = [name for name, text in tables.items() if f'"minecraft:{item}"' in text and "blocks/" not in name]
        assert all(name.startswith(allowed) for name in sources), (item, sources)


@pytest.mark.slow
def test_no_item_of_survival_is_refused_without_its_origin():
    items = [json.loads(line)["item"] for line in reference("survival_items.jsonl").read_text().splitlines()]
    assert [item for item in items if "nothing that the bot can" in solve({item: 1}).reason] == []
