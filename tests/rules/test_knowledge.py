from collections.abc import Mapping

import pytest

from minebrain.rules import load_rules, shipped_versions
from minebrain.rules.knowledge import BLOCKS, DIMENSIONS, FARMING, HOURS, ITEMS, MOBS, Pattern
from minebrain.rules.knowledge.table import Table

RULES = load_rules()
# Tables whose keys or values are words of another kind.
NOT_NAMES = {"made_of", "materials", "potions", "renamed", "wool_colours"}


def leaves(value):
    if isinstance(value, Table):
        for field, entry in vars(value).items():
            if field not in NOT_NAMES:
                yield from leaves(entry)
    elif isinstance(value, Mapping):
        yield from leaves((*value, *value.values()))
    elif isinstance(value, tuple):
        for entry in value:
            yield from leaves(entry)
    elif isinstance(value, Pattern):
        yield from (glob.removeprefix("!") for glob in value.globs)
    elif isinstance(value, str):
        yield value


def test_every_name_and_pattern_means_something_in_the_game():
    known = {"player", "item", "armor_stand", *(f"#{tag}" for tag in RULES.tags)}
    for rules in (RULES, load_rules(shipped_versions()[0])):
        known.update(rules.blocks, rules.items, rules.mobs)
    written = set(leaves((BLOCKS, ITEMS, MOBS, FARMING, *DIMENSIONS.values())))
    assert len(written) > 200
    patterns = {glob: Pattern([glob]) for glob in written - known}
    assert [glob for glob, pattern in patterns.items() if not any(name in pattern for name in known)] == []


@pytest.mark.parametrize("item", FARMING.crops)
def test_a_crop_agrees_with_the_games_data(item):
    crop = FARMING.crops[item]
    assert RULES.items[crop.seed].places == crop.block
    assert item in [drop.item for drop in RULES.drops(crop.block, None)]
    assert crop.wild is None or crop.seed in [drop.item for drop in RULES.drops(crop.wild, None)]


def test_a_bed_works_and_the_bot_is_wary_whenever_monsters_spawn():
    for hours in (HOURS.night, HOURS.bedtime, HOURS.unsafe, HOURS.dusk_to_dawn):
        assert set(HOURS.dark) <= set(hours)


def test_a_pattern_takes_in_a_family_but_for_its_exceptions():
    doors = Pattern(["*_door", "!iron_door", "lever"])
    assert [name in doors for name in ("teak_door", "lever", "iron_door", "oak_trapdoor", None)] == [1, 1, 0, 0, 0]
